#pragma once

#include <array>
#include <span>
#include <tuple>
#include <vector>

#include "iris/texture.hpp"
#include "topoprint/image/grid.hpp"

/// Compares any two iris strips, with no training on their owners, by local Euler characteristic curves.
namespace topoprint {

/// The sublevel sets are cut at these values of the texture, in units of its local RMS.
inline constexpr std::array kEulerLevels{-1.0F, -0.5F, 0.0F, 0.5F, 1.0F};

/// Each grid is 216x12: every second column and fourth row of an `IrisTexture`.
struct EulerMaps {
  /// For each of `kEulerLevels`, the density of χ of the texture's sublevel sets, averaged about that level.
  std::vector<Grid<float>> levels;
  /// How far each place can be trusted, from 0 to 1.
  Grid<float> weight;
  static auto fields(auto& self) { return std::tie(self.levels, self.weight); }
};

/// Takes a strip of any size. Throws `not_an_iris_strip` for anything else.
EulerMaps euler_maps(const GrayImage& strip);
EulerMaps euler_maps(const IrisTexture& iris);

/// Each 2x2 block's share of χ of the 8-connected set {value ≤ level}, by its top-left pixel. Columns wrap.
/// The shares add up to χ if the set touches neither the top row nor the bottom one.
/// With a `band`, they are the exact mean over all levels within half of it.
Grid<float> euler_shares(const Grid<float>& texture, float level, float band = 0);

/// What all irises share: the mean of each row of each level's map.
std::vector<float> fit_population_mean(std::span<const EulerMaps> population);

/// What sets one iris apart, laid out for comparison.
struct EulerCode {
  Grid<float> values;
  Grid<float> energy;  ///< Each coarse cell's share of the sum of the squared values.
  static auto fields(auto& self) { return std::tie(self.values, self.energy); }
};

EulerCode euler_code(const EulerMaps& maps, std::span<const float> population_mean);

/// A cosine similarity, from −1 to 1, at the best turn of the eye within ±20°, and discounted where it rests
/// on a small part of the iris. Exactly symmetric.
float compare_euler_codes(const EulerCode& a, const EulerCode& b);

}  // namespace topoprint
