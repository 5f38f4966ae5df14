#include "iris/euler_maps.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "iris/stages.hpp"
#include "iris/strip.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

constexpr float kMapSigma = 2;  ///< Pixels: how far a component or a hole may move and still be recognised.
/// The bands about the levels meet, so noise cannot carry a spot from being counted to being missed.
constexpr float kLevelBand = kEulerLevels[1] - kEulerLevels[0];

/// Smooths, and keeps every second column and the rows 2, 6, 10 and so on.
Grid<float> pool(const Grid<float>& grid) {
  require(grid.width == kIrisStripWidth && grid.height == kIrisStripHeight, "an iris texture must be 432x48");
  const auto halved = blur_iris(grid, kMapSigma, 2);
  Grid<float> pooled(halved.width, halved.height / 2);
  for (int y = 0; y < pooled.height; ++y) std::copy_n(halved.row(2 * y + 1), halved.width, pooled.row(y));
  return pooled;
}

/// For each pixel, the share of the band's thresholds at which it belongs to the sublevel set.
Grid<float> membership(const Grid<float>& texture, float level, float band) {
  if (band == 0) return map_pixels([=](float value) { return value <= level ? 1.0F : 0.0F; }, texture);
  return map_pixels([=](float value) { return std::clamp(0.5F + (level - value) / band, 0.0F, 1.0F); },
                    texture);
}

/// Vertices − edges + faces, of the pixels as closed squares. A block holds one vertex, four half edges and
/// four quarter faces. Sublevel sets are nested, so each is present as often as its most present pixel.
float share_of_block(float a, float b, float c, float d) {
  const float upper = std::max(a, b);
  const float lower = std::max(c, d);
  return std::max(upper, lower) - (upper + lower + std::max(a, c) + std::max(b, d)) / 2 + (a + b + c + d) / 4;
}

}  // namespace

Grid<float> euler_shares(const Grid<float>& texture, float level, float band) {
  require(std::isfinite(level) && std::isfinite(band) && band >= 0,
          "a level must be finite, and its band finite and not negative");
  const auto present = membership(texture, level, band);
  Grid<float> shares(texture.width, texture.height);
  for (int y = 0; y + 1 < texture.height && texture.width > 0; ++y) {
    const auto share = [upper = present.row(y), lower = present.row(y + 1)](int left, int right) {
      return share_of_block(upper[left], upper[right], lower[left], lower[right]);
    };
    const int last = texture.width - 1;
    for (int x = 0; x < last; ++x) shares(x, y) = share(x, x + 1);
    shares(last, y) = share(last, 0);
  }
  return shares;
}

EulerMaps euler_maps(const IrisTexture& iris) {
  EulerMaps maps{.weight = pool(iris.weight)};
  const auto per_weight = [](float sum, float weight) { return weight > 0 ? sum / weight : 0; };
  for (const float level : kEulerLevels) {
    const auto weighted =
        map_pixels(std::multiplies(), euler_shares(iris.texture, level, kLevelBand), iris.weight);
    maps.levels.push_back(map_pixels(per_weight, pool(weighted), maps.weight));
  }
  return maps;
}

EulerCurves euler_curves(const EulerMaps& maps) {
  const auto in_weight_units = [](float weight) {
    return static_cast<std::uint8_t>(std::round(weight / EulerCurves::kWeightUnit));
  };
  const auto in_mode_units = [](float value, std::uint8_t weight) {
    const float units = std::clamp(value / EulerCurves::kModeUnit, -127.0F, 127.0F);
    return static_cast<std::int8_t>(weight == 0 ? 0 : units + std::copysign(0.5F, units));
  };
  EulerCurves curves{.weight = map_pixels(in_weight_units, maps.weight)};
  for (int mode = 0; mode < kCurveModes; ++mode) {
    Grid<float> sum(kEulerColumns, kEulerRows);
    for (std::size_t level = 0; level < kEulerLevels.size(); ++level) {
      const float share = kCurveModeWeights[mode][level];
      sum = map_pixels([share](float total, float value) { return total + share * value; }, sum,
                       maps.levels[level]);
    }
    curves.modes[mode] = map_pixels(in_mode_units, sum, curves.weight);
  }
  return curves;
}

}  // namespace topoprint
