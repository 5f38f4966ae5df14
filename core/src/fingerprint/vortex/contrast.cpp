#include "base/statistics.hpp"
#include "fingerprint/vortex/extraction.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"

namespace topoprint::vortex {
namespace {

/// Anything finer than this is grain, or an overtone of thin ridges.
constexpr float kGrainSigma = 0.75F;
/// Anything smoother than this is shading.
constexpr float kShadingSigma = 1.6F;
/// Contrast is evened out over about two ridges.
constexpr float kContrastSigma = 4.5F;
/// Contrast below this share of the clearest ridges' is not raised to full strength.
constexpr float kContrastFloor = 0.05F;
/// A square that reaches this far from its centre is wider than any ridge or valley.
constexpr int kSquareReach = 3;
/// Band-passed ridges reach about this share of their relief. Anything more comes from a step.
constexpr float kReliefShare = 0.3F;
/// The clearest ridges are at this quantile of the local contrast, and have at least these grey levels.
constexpr float kClearestQuantile = 0.95F;
constexpr float kLeastContrast = 0.1F;

/// The extreme value in the square around each pixel.
template <class Pick>
Grid<float> sweep_square(const Grid<float>& grid, Pick pick) {
  Grid<float> swept(grid.width, grid.height);
  std::vector<float> line(grid.width + 2 * kSquareReach);
  for (int y = 0; y < grid.height; ++y) {
    float* middle = line.data() + kSquareReach;
    std::copy_n(grid.row(y), grid.width, middle);
    for (int other = std::max(y - kSquareReach, 0); other <= std::min(y + kSquareReach, grid.height - 1);
         ++other) {
      std::transform(middle, middle + grid.width, grid.row(other), middle, pick);
    }
    std::fill_n(line.begin(), kSquareReach, middle[0]);
    std::fill_n(line.rbegin(), kSquareReach, middle[grid.width - 1]);
    float* out = swept.row(y);
    for (int x = 0; x < grid.width; ++x) {
      float extreme = line[x];
      for (int i = 1; i <= 2 * kSquareReach; ++i) extreme = pick(extreme, line[x + i]);
      out[x] = extreme;
    }
  }
  return swept;
}

/// The height of ridges over valleys: closing minus opening. It is 0 at a plain step, such as the outline
/// of a wet finger or of the sensor, which any linear filter would turn into a ridge and a valley.
Grid<float> measure_relief(const GrayImage& image) {
  const auto higher = [](float a, float b) { return std::max(a, b); };
  const auto lower = [](float a, float b) { return std::min(a, b); };
  return map_pixels(std::minus(), sweep_square(sweep_square(image, higher), lower),
                    sweep_square(sweep_square(image, lower), higher));
}

}  // namespace

Grid<float> local_energy(const Grid<float>& grid, float sigma) {
  return gaussian_blur(map_pixels([](float value) { return value * value; }, grid), sigma, kCoarseStep);
}

Contrast normalize_contrast(const GrayImage& image) {
  const auto smooth = gaussian_blur(image, kGrainSigma);
  const auto detail = map_pixels(
      [](float value, float shading, float relief) {
        return std::min(std::max(value - shading, -kReliefShare * relief), kReliefShare * relief);
      },
      smooth, gaussian_blur(image, kShadingSigma), measure_relief(smooth));
  const auto spread =
      map_pixels([](float energy) { return std::sqrt(energy); }, local_energy(detail, kContrastSigma));
  const float clearest = order_statistic(subsample(spread, 2).values, kClearestQuantile) + kLeastContrast;
  return {.ridges = map_pixels(
              [&](float value, float local) { return value / (local + kContrastFloor * clearest); }, detail,
              refine(spread, image.width, image.height)),
          .strength = map_pixels([&](float value) { return value / clearest; }, spread),
          .clearest = clearest};
}

}  // namespace topoprint::vortex
