#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "image/resample.hpp"
#include "iris/stages.hpp"
#include "iris/strip.hpp"

// A strip from another program has its mask painted into it, in any grey and of any shape. The difficulty is
// that the IIT Delhi strips are 45% black from clipping, and that black is their texture.
namespace topoprint {
namespace {

constexpr int kGrays = 256;

/// The union of the windows that lie wholly in the mask: a morphological opening.
Mask windows_within(const Mask& mask, Pixel window) {
  return window_maximum(inverted(window_maximum(inverted(mask), window.x, window.y)), window.x, window.y);
}

Mask without(const Mask& whole, const Mask& part) { return inverted(either(inverted(whole), part)); }

/// The greys that are far commoner than any near them.
std::vector<int> spikes_in(const Grid<std::uint8_t>& levels) {
  constexpr int kNearGrays = 18;             // More than the step of a 4-bit image.
  constexpr std::size_t kRarestSpike = 200;  // One pixel in this many.
  std::array<std::size_t, kGrays> counts{};
  for (const std::uint8_t level : levels.values) ++counts[level];
  std::vector<int> spikes;
  for (int level = 0; level < kGrays; ++level) {
    if (counts[level] < levels.size() / kRarestSpike) continue;
    std::size_t rival = 0;
    for (int near = std::max(0, level - kNearGrays); near <= std::min(kGrays - 1, level + kNearGrays); ++near)
      rival = std::max(rival, near == level ? 0 : counts[near]);
    if (counts[level] > 3 * rival) spikes.push_back(level);
  }
  return spikes;
}

Mask pixels_at(const Grid<std::uint8_t>& levels, int level) {
  return map_pixels([level](std::uint8_t own) -> std::uint8_t { return own == level; }, levels);
}

/// The ordinary pixels just right of a set of pixels of one grey.
struct Neighbours {
  double share = 0;  ///< Of all ordinary pixels.
  /// How much nearer they are to that grey than the rest, in standard deviations. Clipping cuts a texture
  /// where it is dark anyway, and paint falls anywhere.
  double lean = 0;
};

Neighbours neighbours_of(const Mask& set, int level, const Grid<std::uint8_t>& levels, const Mask& ordinary) {
  int sum = 0, squares = 0, count = 0, beside_sum = 0, beside = 0;  // 432x48 squared greys fit.
  for (std::size_t i = 1; i < levels.size(); ++i) {
    const int distance = ordinary.values[i] * std::abs(levels.values[i] - level);
    sum += distance;
    squares += distance * distance;
    count += ordinary.values[i];
    beside_sum += set.values[i - 1] * distance;
    beside += set.values[i - 1] * ordinary.values[i];
  }
  if (beside == 0) return {};
  const double mean = 1.0 * sum / count, variance = 1.0 * squares / count - mean * mean;
  return {1.0 * beside / count, (mean - 1.0 * beside_sum / beside) / std::sqrt(std::max(1.0, variance))};
}

/// Which pixels of a spike are blank: all, if it was painted on. Clipping leaves specks and blots that are
/// texture, so in its grey it takes more room to be blank. Those are added to `clipped`.
Mask blanks_of_spike(int level, const Grid<std::uint8_t>& levels, const Mask& ordinary, Mask& clipped) {
  constexpr double kLeastSpecks = 0.004;
  constexpr double kLeastSpeckLean = 0.1;
  constexpr double kLeastBlotLean = 0.55;  // Over their share, both relative to the specks. Typically 2.
  constexpr std::array<Pixel, 5> kWindows{{{11, 11}, {1, 41}, {101, 1}, {5, 21}, {41, 5}}};
  const Mask own = pixels_at(levels, level);
  const Mask blots = windows_within(own, {3, 3});
  const Neighbours of_specks = neighbours_of(without(own, blots), level, levels, ordinary);
  if (of_specks.share < kLeastSpecks || of_specks.lean < kLeastSpeckLean) {
    // A lone pixel may have that grey by chance, and has no soft edge to hide.
    return either(own,
                  window_maximum(either(windows_within(own, {3, 1}), windows_within(own, {1, 3})), 3, 3));
  }
  clipped = either(clipped, own);
  Mask roomy(own.width, own.height);
  for (const Pixel window : kWindows) roomy = either(roomy, windows_within(own, window));
  const Neighbours of_blots = neighbours_of(without(blots, roomy), level, levels, ordinary);
  // Many blots that do not lean are a fine mask, which cannot be told from the blots among it.
  const bool has_fine_mask =
      of_blots.lean * of_specks.share < kLeastBlotLean * of_specks.lean * of_blots.share;
  return has_fine_mask ? window_maximum(either(blots, roomy), 3, 3) : roomy;
}

Mask find_highlights(const Grid<std::uint8_t>& levels, const Mask& blank) {
  constexpr int kHighlightGray = 248;
  const Mask white =
      map_pixels([](std::uint8_t level) -> std::uint8_t { return level >= kHighlightGray; }, levels);
  return window_maximum(windows_within(without(white, blank), {3, 3}), 5, 5);
}

/// Every window over which the strip hardly varies but for noise, and its soft edge.
Mask find_flats(const GrayImage& strip, const Mask& clipped, const Mask& blank) {
  constexpr int kWindow = 5;
  constexpr int kSoftEdge = 3;  // Pixels, of which the smoothing takes two.
  constexpr float kNoiseSigma = 0.8F;
  constexpr float kFlatRange = 0.035F;  // Of the range in a window that has more than 85% of them.
  const GrayImage smooth = blur_iris(strip, kNoiseSigma);
  const auto range = map_pixels(std::plus(), window_maximum(smooth, kWindow, kWindow),
                                window_maximum(map_pixels(std::negate(), smooth), kWindow, kWindow));
  const Mask near_blank = window_maximum(blank, kWindow + 4, kWindow + 4);
  std::vector<float> ranges;
  for (std::size_t i = 0; i < range.size(); i += kSampleStride) {
    if (near_blank.values[i] == 0) ranges.push_back(range.values[i]);
  }
  const float tolerance = kFlatRange * order_statistic(ranges, 0.85F) + 0.01F;
  const auto is_flat = [=](float spread, std::uint8_t is_clipped) -> std::uint8_t {
    return spread <= tolerance && is_clipped == 0;
  };
  return window_maximum(map_pixels(is_flat, range, clipped), kWindow + 2 * kSoftEdge,
                        kWindow + 2 * kSoftEdge);
}

}  // namespace

MaskedStrip find_blanks(const GrayImage& strip) {
  // Enlarging would smear a blank's outline, so a small strip is searched as it is. Shrinking smears it too,
  // and so a large strip's greys are picked from it, not averaged.
  const auto small =
      resize(strip, std::min(strip.width, kIrisStripWidth), std::min(strip.height, kIrisStripHeight));
  Grid<std::uint8_t> levels(small.width, small.height);
  for (int y = 0; y < small.height; ++y) {
    const float* row = strip.row(static_cast<int>((y + 0.5) * strip.height / small.height));
    const double step = static_cast<double>(strip.width) / small.width;
    for (int x = 0; x < small.width; ++x)
      levels(x, y) =
          static_cast<std::uint8_t>(std::clamp(row[static_cast<int>((x + 0.5) * step)] + 0.5F, 0.0F, 255.0F));
  }
  const auto spikes = spikes_in(levels);
  Mask ordinary(small.width, small.height, 1), clipped(small.width, small.height), blank = clipped;
  for (const int level : spikes) ordinary = without(ordinary, pixels_at(levels, level));
  for (const int level : spikes) blank = either(blank, blanks_of_spike(level, levels, ordinary, clipped));
  blank = either(either(blank, find_highlights(levels, blank)), find_flats(small, clipped, blank));
  const auto standard = [](const Grid<float>& grid) {
    return resize(grid, kIrisStripWidth, kIrisStripHeight);
  };
  const auto blank_share = standard(map_pixels([](std::uint8_t set) -> float { return set; }, blank));
  return {standard(small),
          map_pixels([](float share) { return std::abs(share) < 0.02F ? 1.0F : 0.0F; }, blank_share)};
}

}  // namespace topoprint
