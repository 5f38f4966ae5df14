#pragma once

#include <span>
#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// The commonest label among each sample's `k` nearest known samples, by Euclidean distance.
/// Of labels with equal votes, the one with the nearest sample wins.
std::vector<int> classify_by_neighbors(const Grid<float>& known, std::span<const int> labels,
                                       const Grid<float>& samples, int k = 1);

}  // namespace topoprint
