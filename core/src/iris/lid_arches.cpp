#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "iris/stages.hpp"
#include "iris/strip.hpp"

namespace topoprint {
namespace {

constexpr int kStride = 4;  ///< Eyelids are sought at every fourth column.
constexpr int kCentres = kIrisStripWidth / kStride;
constexpr int kEdgeRows = 4;  ///< No lid's apex is sought this near the top or the bottom.
constexpr std::array kLidSpreads{110.0F, 170.0F, 260.0F};
constexpr float kLeastLidEvidence = 6;         ///< Arches through clear iris seldom reach this.
constexpr int kOppositeSlack = kCentres / 12;  ///< The second lid is within 30° of opposite the first.
constexpr float kLidClearance = 2;             ///< Rows above the margin that its shadow covers.
constexpr float kLidWeight = 0.25F;            ///< Not 0, because the arch can be wrong.

/// Unwrapped, a lid's margin is an arch that rises from the outer edge of the strip.
struct Arch {
  int centre = 0;  ///< In strides.
  int apex = 0;
  float spread = 1;
  float evidence = 0;  ///< The radial gradient summed along it, over the root of its length.

  [[nodiscard]] float row_at(int offset) const { return apex + static_cast<float>(offset * offset) / spread; }
};

int distance_around(int a, int b, int period) { return std::min(std::abs(a - b), period - std::abs(a - b)); }

/// In units of its RMS and clipped, so that no single lash makes an arch. Three turns wide, to spare
/// wrapping.
Grid<float> radial_gradient(const GrayImage& strip) {
  const auto smooth = blur_iris(strip, {2, 1.25F});
  Grid<float> gradient(3 * kCentres, strip.height);
  for (int y = kEdgeRows; y + 1 < strip.height; ++y) {
    for (int i = 0; i < gradient.width; ++i) {
      const int x = i % kCentres * kStride;
      gradient(i, y) = smooth(x, y + 1) - smooth(x, y - 1);
    }
  }
  const float squares =
      std::inner_product(gradient.values.begin(), gradient.values.end(), gradient.values.begin(), 0.0F);
  const float rms =
      std::sqrt(kFlatIrisEnergy + squares / static_cast<float>(gradient.width * (strip.height - kEdgeRows)));
  return map_pixels([rms](float value) { return std::clamp(value / rms, -3.0F, 3.0F); }, gradient);
}

/// The strongest arch about each centre.
std::array<Arch, kCentres> best_arches(const Grid<float>& gradient) {
  std::array<Arch, kCentres> best{};
  for (const float spread : kLidSpreads) {
    for (int apex = kEdgeRows; apex < gradient.height - kEdgeRows; ++apex) {
      std::array<float, kCentres> sums{};
      int length = 0;
      for (int step = -kCentres / 2; step < kCentres / 2; ++step) {
        const auto y = static_cast<int>(std::round(Arch{0, apex, spread}.row_at(step * kStride)));
        if (y >= gradient.height) continue;
        for (int centre = 0; centre < kCentres; ++centre)
          sums[centre] += gradient(kCentres + centre + step, y);
        ++length;
      }
      for (int centre = 0; centre < kCentres; ++centre) {
        const float evidence = std::abs(sums[centre]) / std::sqrt(static_cast<float>(length));
        if (evidence > best[centre].evidence) best[centre] = {centre, apex, spread, evidence};
      }
    }
  }
  return best;
}

}  // namespace

Grid<float> weigh_eyelids(const GrayImage& strip) {
  const auto arches = best_arches(radial_gradient(strip));
  const Arch first = std::ranges::max(arches, {}, &Arch::evidence);
  const Arch second = std::ranges::max(arches, {}, [&](const Arch& arch) {
    const bool opposite =
        distance_around(arch.centre, first.centre, kCentres) >= kCentres / 2 - kOppositeSlack;
    return opposite ? arch.evidence : -1;
  });
  Grid<float> weight(strip.width, strip.height, 1);
  for (const Arch& lid : {first, second}) {
    if (lid.evidence < kLeastLidEvidence) continue;
    for (int x = 0; x < strip.width; ++x) {
      const float margin = lid.row_at(distance_around(x, lid.centre * kStride, strip.width)) - kLidClearance;
      for (auto y = static_cast<int>(std::ceil(margin)); y < strip.height; ++y) weight(x, y) = kLidWeight;
    }
  }
  return weight;
}

}  // namespace topoprint
