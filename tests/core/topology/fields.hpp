#pragma once

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "topoprint/topology/persistence.hpp"

namespace topoprint::test {

inline constexpr float kNever = std::numeric_limits<float>::infinity();

/// Births and deaths, sorted, so that diagrams compare as multisets.
using Bars = std::vector<std::pair<double, double>>;

inline Bars bars_of(const Diagram& diagram) {
  Bars bars;
  for (const auto& pair : diagram) bars.emplace_back(pair.birth, pair.death);
  std::ranges::sort(bars);
  return bars;
}

/// Whole numbers below `levels`: few levels make many ties.
template <class T>
Grid<T> random_field(Random& random, int width, int height, std::size_t levels) {
  Grid<T> grid(width, height);
  for (T& value : grid.values) value = static_cast<T>(random.below(levels));
  return grid;
}

/// Whole numbers below `levels`, as doubles.
inline Array random_array(Random& random, const ArrayShape& shape, std::size_t levels) {
  std::vector<double> values(shape.size());
  for (double& value : values) value = static_cast<double>(random.below(levels));
  return {shape, std::move(values)};
}

/// Each complex, sublevel and superlevel.
inline std::vector<PersistenceOptions> every_filtration() {
  std::vector<PersistenceOptions> all;
  for (const auto& complex : kComplexes) {
    for (const bool superlevel : {false, true}) all.push_back({complex.value, superlevel});
  }
  return all;
}

}  // namespace topoprint::test
