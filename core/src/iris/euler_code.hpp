#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "iris/euler_maps.hpp"

namespace topoprint {

/// What all irises share: for each of the five levels, the mean of each of its map's twelve rows.
std::vector<float> fit_population_mean(std::span<const EulerCurves> population);

/// What sets one iris apart, laid out for comparison. Whole numbers add up alike on every processor.
struct EulerCode {
  /// Columns of a map, which are 1⅔°: two pictures may each be tilted by 15°, and the eye turns a little too.
  static constexpr int kGreatestTurn = 22;
  static constexpr int kGreatestRise = 2;  ///< Rows. The outer circle of an unwrapping can be this far out.

  /// A code holds two rings, of the even and of the odd columns. The maps are smooth enough for either to
  /// stand for the whole, which halves the cost of a comparison. Each column runs by row, then mode, and ends
  /// in rows of zeros, and a ring runs on past both its ends, so that a shift in any direction is an offset
  /// into it.
  static constexpr int kRingColumns = kEulerColumns / 2;
  static constexpr int kOverrun = kGreatestTurn / 2 + 1;
  static constexpr int kDepth = 32;
  static_assert(kDepth >= (kEulerRows + kGreatestRise) * kCurveModes);
  static constexpr int kRingLength = 1 << 14;  ///< The Euclidean length of one turn of a ring.
  static constexpr int kZones = 4;             ///< Along the radius.

  Grid<std::int16_t> rings;
  /// For each column of a ring (a row here) and each zone: its share of the sum of the squared values.
  Grid<float> energy;
  Grid<float> weight;  ///< For each column of a ring (a row here) and each row of the maps.

  /// The values of a column of the map, which may lie up to `kGreatestTurn` beyond either end.
  [[nodiscard]] const std::int16_t* column(int x) const {
    return &rings((x + 2 * kOverrun) / 2 * kDepth, (x + 2 * kOverrun) % 2);
  }
};

EulerCode euler_code(const EulerCurves& curves, std::span<const float> population_mean);

}  // namespace topoprint
