#include <algorithm>
#include <vector>

#include "iris/eye/stages.hpp"
#include "iris/stages.hpp"

namespace topoprint {
namespace {

constexpr float kHighlightGray = 0.75F;  ///< Of the way from the iris's to white.
constexpr int kRuffRows = 5;             ///< The dark rim of the pupil would lead a lash all the way round.
constexpr float kSharpBlur = 3;          ///< As `UnwrappedEye::blur`.
constexpr float kRowsPerBlur = 0.7F;

/// The dark pixels that are joined to a lid or to the limbus. Crypts are as dark, but are not.
Mask find_lashes(const GrayImage& strip, const Mask& visible, float threshold) {
  Mask lashes(strip.width, strip.height);
  std::vector<Pixel> frontier;
  for (int y = 0; y < strip.height; ++y) {
    for (int x = 0; x < strip.width; ++x) {
      if (visible(x, y) == 0 || y == strip.height - 1) frontier.push_back({x, y});
    }
  }
  while (!frontier.empty()) {
    const Pixel from = frontier.back();
    frontier.pop_back();
    for (int y = std::max(kRuffRows, from.y - 1); y <= std::min(strip.height - 1, from.y + 1); ++y) {
      for (int x = std::max(0, from.x - 1); x <= std::min(strip.width - 1, from.x + 1); ++x) {
        if (visible(x, y) == 0 || lashes(x, y) != 0 || strip(x, y) >= threshold) continue;
        lashes(x, y) = 1;
        frontier.push_back({x, y});
      }
    }
  }
  return lashes;
}

/// Where each pixel of a frame at half size lies.
enum class Region : std::uint8_t { upper_lid, pupil, iris, other };

Grid<Region> regions_of(const EyeCircles& circles, const std::array<Eyelid, 2>& lids) {
  constexpr float kRuff = 2;  // Pixels of the frame.
  Grid<Region> regions(EyeFrame::kSide / 2, EyeFrame::kSide / 2, Region::other);
  for (int y = 0; y < regions.height; ++y) {
    for (int x = 0; x < regions.width; ++x) {
      const Point place{2.0F * x, 2.0F * y};
      if (lids[0].covers(place)) {
        regions(x, y) = Region::upper_lid;
      } else if (distance_between(place, circles.pupil.centre) < circles.pupil.radius + kRuff) {
        regions(x, y) = Region::pupil;
      } else if (!lids[1].covers(place) &&
                 distance_between(place, circles.limbus.centre) < circles.limbus.radius) {
        regions(x, y) = Region::iris;
      }
    }
  }
  return regions;
}

float median_on_iris(const Grid<float>& grid, const Grid<Region>& regions) {
  std::vector<float> values;
  for (std::size_t i = 0; i < grid.size(); i += 3) {
    if (regions.values[i] == Region::iris) values.push_back(grid.values[i]);
  }
  return median_of(values);
}

}  // namespace

GrayImage without_lashes(const GrayImage& image, int window) {
  return window_minimum(window_maximum(image, window, 1), window, 1);
}

Mask find_hanging_lashes(const EyeFrame& frame, const std::array<Eyelid, 2>& lids) {
  // A lash fades towards its tip, the more so out of focus, until it is no darker than a furrow. So each is
  // followed down from the lid, and the darker it has been, the further it may go on.
  constexpr int kWidestClump = 11;
  constexpr float kSureContrast = 0.2F;
  constexpr float kRowsPerContrast = 60;
  constexpr float kLossInPupil = 0.25F;  // Rows for each row, since nothing shows there.
  constexpr float kIrisShading = 0.25F;  // The contrast of its own dark parts.
  const GrayImage image = filter_separable(frame.image, gaussian_taps(1.2F), gaussian_taps(2.5F), 2);
  const auto strokes = map_pixels(contrast_of, image, without_lashes(image, kWidestClump));
  const auto regions = regions_of(frame.circles, lids);
  const float least_contrast = std::clamp(4 * median_on_iris(strokes, regions), 0.07F, kSureContrast);
  const float iris = median_on_iris(image, regions);
  Grid<float> rows_left(image.width, image.height);
  Mask lashes(image.width, image.height);
  for (int y = 1; y < image.height; ++y) {
    for (int x = 1; x + 1 < image.width; ++x) {
      const float above = std::max({rows_left(x - 1, y - 1), rows_left(x, y - 1), rows_left(x + 1, y - 1)});
      if (regions(x, y) == Region::upper_lid) {
        rows_left(x, y) = 1;
      } else if (regions(x, y) == Region::pupil) {
        rows_left(x, y) = rows_left(x, y - 1) - kLossInPupil;
      } else if (above > 0) {
        const float contrast = std::max(strokes(x, y), contrast_of(image(x, y), iris) - kIrisShading);
        if (contrast > least_contrast)
          rows_left(x, y) = std::max(above - 1, kRowsPerContrast * (contrast - kSureContrast));
        lashes(x, y) = rows_left(x, y) > 0 ? 1 : 0;
      }
    }
  }
  return lashes;
}

void hide_lashes_and_highlights(UnwrappedEye& eye) {
  std::vector<float> grays;
  for (std::size_t i = 0; i < eye.strip.size(); i += kSampleStride) {
    if (eye.visible.values[i] != 0) grays.push_back(eye.strip.values[i]);
  }
  const float iris = median_of(grays);
  // In a dark photo a highlight is far from white.
  const float highlight = std::min(iris + kHighlightGray * (255 - iris), 2.5F * iris + 30);
  const Mask highlights = map_pixels([=](float gray) -> std::uint8_t { return gray > highlight; }, eye.strip);
  const Mask spots =
      window_maximum(either(highlights, find_lashes(eye.strip, eye.visible, kLashGray * iris)), 3, 3);

  const auto smear = static_cast<int>(std::clamp(kRowsPerBlur * (eye.blur - kSharpBlur), 0.0F, 8.0F));
  Mask hidden = window_maximum(either(spots, inverted(eye.visible)), 2 * smear + 1, 2 * smear + 1);
  std::fill_n(hidden.row(0), smear * hidden.width, 1);
  eye.visible = inverted(hidden);
}

}  // namespace topoprint
