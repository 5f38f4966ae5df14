#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "iris/strip.hpp"
#include "iris/texture.hpp"
#include "topoprint/image/grid.hpp"

/// What the Euler matcher measures of an iris: a local Euler characteristic curve at each place.
namespace topoprint {

/// The sublevel sets are cut at these values of the texture, in units of its local RMS.
inline constexpr std::array kEulerLevels{-1.0F, -0.5F, 0.0F, 0.5F, 1.0F};

/// A map keeps every second column and fourth row of an `IrisTexture`.
inline constexpr int kEulerColumns = kIrisStripWidth / 2;
inline constexpr int kEulerRows = kIrisStripHeight / 4;

/// Each 2x2 block's share of χ of the 8-connected set {value ≤ level}, by its top-left pixel. Columns wrap.
/// The shares add up to χ if the set touches neither the top row nor the bottom one.
/// With a `band`, they are the exact mean over all levels within half of it.
Grid<float> euler_shares(const Grid<float>& texture, float level, float band = 0);

struct EulerMaps {
  /// For each of `kEulerLevels`, the density of χ of the texture's sublevel sets, averaged about that level.
  std::vector<Grid<float>> levels;
  /// How far each place can be trusted, from 0 to 1.
  Grid<float> weight;
};

EulerMaps euler_maps(const IrisTexture& iris);

/// Only the mean and the slope of each local curve repeat from one picture of an eye to the next. These are
/// their orthonormal weights on the levels.
inline constexpr int kCurveModes = 2;
inline constexpr std::array<std::array<float, kEulerLevels.size()>, kCurveModes> kCurveModeWeights{
    {{0.4472F, 0.4472F, 0.4472F, 0.4472F, 0.4472F}, {-0.6325F, -0.3162F, 0, 0.3162F, 0.6325F}}};

/// What a template keeps of the maps. No model has a part in it.
struct EulerCurves {
  static constexpr float kModeUnit = 1.0F / 2048;  ///< χ a pixel.
  static constexpr float kWeightUnit = 1.0F / 255;

  std::array<Grid<std::int8_t>, kCurveModes> modes;
  Grid<std::uint8_t> weight;
  bool operator==(const EulerCurves&) const = default;
};

EulerCurves euler_curves(const EulerMaps& maps);

}  // namespace topoprint
