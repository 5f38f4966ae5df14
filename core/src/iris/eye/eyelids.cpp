#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "image/filters.hpp"
#include "iris/eye/stages.hpp"
#include "iris/stages.hpp"

// A lid is the parabola that runs along an edge and cuts off most of what does not look like this iris. The
// search is at half the frame's size.
namespace topoprint {
namespace {

constexpr int kHalving = 2;
constexpr int kSide = EyeFrame::kSide / kHalving;
constexpr int kMiddle = kSide / 2;
constexpr int kRings = 8;

constexpr std::array kBends{0.0005F, 0.0015F, 0.0025F, 0.0037F, 0.005F};  ///< Per pixel of the frame.
constexpr float kSlopeStep = 0.07F;
constexpr int kSlopeSteps = 10;  ///< Each way: a tilt of 35°.

/// From 0 at the pupil's edge to 1 at the limbus, and beyond those outside the iris.
Grid<float> depths_in_iris(const EyeCircles& circles) {
  Grid<float> depths(kSide, kSide);
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const Point place{static_cast<float>(kHalving * x), static_cast<float>(kHalving * y)};
      const float inner = distance_between(place, circles.pupil.centre) - circles.pupil.radius;
      const float outer = circles.limbus.radius - distance_between(place, circles.limbus.centre);
      depths(x, y) = inner / std::max(1.0F, inner + outer);
    }
  }
  return depths;
}

/// −1 off the iris, and on its two edges.
int ring_at(float depth) { return depth > 0.06F && depth < 0.96F ? static_cast<int>(depth * kRings) : -1; }

/// What each ring of the iris looks like beside the pupil and a little below, where lids seldom reach.
struct ClearIris {
  std::array<std::array<float, kRings>, 2> grays{};  ///< Left, then right.
  std::array<float, kRings> spreads{};               ///< A robust standard deviation.
  std::array<float, kRings> rises{};                 ///< Likewise, of the vertical gradient.
};

float rise_at(const GrayImage& image, int x, int y) { return image(x, y + 1) - image(x, y - 1); }

/// The grey of the inner part of the iris, below the pupil's middle and below a row.
float inner_gray(const GrayImage& image, const Grid<float>& depths, float row) {
  std::vector<float> grays;
  for (int y = std::max(kMiddle, static_cast<int>(row) + 1); y < kSide; y += 2) {
    for (int x = 0; x < kSide; x += 2) {
      if (depths(x, y) > 0.1F && depths(x, y) < 0.4F) grays.push_back(image(x, y));
    }
  }
  return median_of(grays);
}

/// `lid_row` is the lowest that the upper lid may be, at the middle.
ClearIris sample_clear_iris(const GrayImage& image, const Grid<float>& depths, float lid_row) {
  constexpr float kUsualBend = 0.002F;  // As `kBends`.
  constexpr float kLeastDepth = 6;      // Rows of the band that is sampled.
  const float lash_gray = kLashGray * inner_gray(image, depths, lid_row);
  std::array<std::array<std::vector<float>, kRings>, 2> grays;
  std::array<std::vector<float>, kRings> rises;
  for (int x = 0; x < kSide; ++x) {
    // A wedge on each side, from 10° above the level to 34° below it, moved down clear of the lid.
    const auto across = static_cast<float>(std::abs(x - kMiddle));
    const float top = std::max(kMiddle - across / 6, lid_row + kUsualBend * kHalving * across * across);
    const float bottom = std::min<float>(kSide - 1, top + std::max(kLeastDepth, 5 * across / 6));
    for (int y = static_cast<int>(top) + 1; y < bottom; ++y) {
      const int ring = ring_at(depths(x, y));
      if ((x + y) % 2 != 0 || ring < 0 || image(x, y) < lash_gray) continue;
      grays[x < kMiddle ? 0 : 1][ring].push_back(image(x, y));
      rises[ring].push_back(std::abs(rise_at(image, x, y)));
    }
  }
  constexpr float kSigmasPerDeviation = 1.5F;
  ClearIris clear;
  for (int ring = 0; ring < kRings; ++ring) {
    std::vector<float> misses;
    for (const int side : {0, 1}) {
      clear.grays[side][ring] = median_of(grays[side][ring]);
      for (const float gray : grays[side][ring]) misses.push_back(std::abs(gray - clear.grays[side][ring]));
    }
    // Light falls off towards the lids by a few percent, however smooth the iris.
    const float percent = std::abs(clear.grays[0][ring] + clear.grays[1][ring]) / 200 + 0.1F;
    clear.spreads[ring] = kSigmasPerDeviation * median_of(misses) + 4 * percent;
    clear.rises[ring] = kSigmasPerDeviation * median_of(rises[ring]) + percent;
  }
  return clear;
}

/// What a margin would gain at each height (along a row here, from −kSide) in each column (a row here).
struct Gains {
  Grid<float> region{3 * kSide, kSide};  ///< By all that it cuts off.
  Grid<float> edge{3 * kSide, kSide};    ///< Signed: a lid may be brighter or darker than the iris.
};

Gains gains_of(int side, const GrayImage& image, const Grid<float>& depths, const ClearIris& clear) {
  constexpr float kStrangeSigmas = 2.5F;
  constexpr float kClearLoss = 0.5F;   // For cutting off clear iris, where a strange pixel gains 1.
  constexpr float kRiseWeight = 0.7F;  // The thin dark line of a margin shows in the gradient alone.
  Gains gains;
  for (int x = 0; x < kSide; x += 2) {
    const float rightness = std::clamp(0.5F + static_cast<float>(x - kMiddle) / kMiddle, 0.0F, 1.0F);
    float sum = 0;
    for (int height = kMiddle - 2; height > 2 - kMiddle; --height) {
      const int y = kMiddle + side * height, ring = ring_at(depths(x, y));
      const float rise = static_cast<float>(side) * rise_at(image, x, y);
      if (ring >= 0) {
        const float gray = clear.grays[0][ring] + rightness * (clear.grays[1][ring] - clear.grays[0][ring]);
        const float sigmas = std::max(std::abs(image(x, y) - gray) / clear.spreads[ring],
                                      kRiseWeight * std::abs(rise) / clear.rises[ring]);
        sum += std::clamp(sigmas - kStrangeSigmas, -kClearLoss, 1.0F);
      }
      gains.region(kSide + height, x) = sum;
      // The pupil's edge and the limbus are not lids, and beside the iris a lid is darker than the white.
      if ((depths(x, y) > 0.1F && depths(x, y) < 0.9F) || (depths(x, y) > 1.1F && rise < 0))
        gains.edge(kSide + height, x) = rise / (std::abs(rise) + 2 * clear.spreads[kRings / 2]);
    }
    std::fill_n(gains.region.row(x), kSide + 3 - kMiddle, sum);
  }
  return gains;
}

/// A lid that has a `farthest` height is known to be there, however little it gains.
Eyelid best_parabola(int side, const Gains& gains, float nearest, std::optional<float> farthest) {
  constexpr int kLowest = -kMiddle / 2;  // Of the heights.
  constexpr int kHeights = kMiddle - kLowest;
  constexpr float kEdgeWeight = 4;
  constexpr float kClearance = 1;  // Pixels of the frame.
  const auto index_of = [](float height) {
    return std::clamp(static_cast<int>(height) / kHalving - kLowest, 0, kHeights - 1);
  };
  const int first_height = index_of(nearest), last_height = index_of(farthest.value_or(EyeFrame::kSide));
  Eyelid best{static_cast<float>(side), EyeFrame::kSide};
  float best_gain = farthest ? std::numeric_limits<float>::lowest() : 0;
  for (const float bend : kBends) {
    for (int step = -kSlopeSteps; step <= kSlopeSteps; ++step) {
      const float slope = kSlopeStep * static_cast<float>(step);
      std::array<float, kHeights> regions{}, edges{};  // By the height at the middle.
      for (int x = 4; x < kSide - 3; x += 2) {
        const auto offset = static_cast<float>(x - kMiddle);
        const auto first = static_cast<int>(kSide + kLowest + 0.5F + side * slope * offset -
                                            kHalving * bend * offset * offset);
        for (int i = first_height; i <= last_height; ++i) {
          regions[i] += gains.region(first + i, x);
          edges[i] += gains.edge(first + i, x);
        }
      }
      for (int i = first_height; i <= last_height; ++i) {
        const float gain = regions[i] + kEdgeWeight * std::abs(edges[i]);
        if (gain <= best_gain) continue;
        best_gain = gain;
        best = {best.side, static_cast<float>(kHalving * (i + kLowest)) - kClearance, slope, bend};
      }
    }
  }
  return best;
}

}  // namespace

std::array<Eyelid, 2> find_eyelids(const EyeFrame& frame, float highest_pupil_row) {
  constexpr float kSigma = 1.5F;
  const GrayImage image = gaussian_blur(frame.image, kSigma, kHalving);
  Grid<float> depths = depths_in_iris(frame.circles);
  // Pixels of the frame, by which a lid may lie below and above the last that shows of the pupil's edge.
  constexpr float kBelow = 5, kAbove = 10;
  constexpr float kMiddleRow = EyeFrame::kSide / 2.0F;
  const auto pupil_row = [&](float radii) {
    return frame.circles.pupil.centre.y + radii * frame.circles.pupil.radius;
  };
  const ClearIris clear = sample_clear_iris(image, depths, (highest_pupil_row + kBelow) / kHalving);
  // The pupil was found, so its bottom shows. It is the upper lid that droops over it.
  const float lowest_row = std::clamp(highest_pupil_row + kBelow, pupil_row(0.3F), pupil_row(0.95F));
  const bool is_hooded = highest_pupil_row > pupil_row(-0.7F);
  const Eyelid upper =
      best_parabola(-1, gains_of(-1, image, depths, clear), kMiddleRow - lowest_row,
                    is_hooded ? std::optional(kMiddleRow - highest_pupil_row + kAbove) : std::nullopt);
  // The lower lid gains nothing from what the upper one hides already.
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      if (upper.covers({static_cast<float>(kHalving * x), static_cast<float>(kHalving * y)}))
        depths(x, y) = -1;
    }
  }
  return {upper,
          best_parabola(1, gains_of(1, image, depths, clear), pupil_row(1.1F) - kMiddleRow, std::nullopt)};
}

}  // namespace topoprint
