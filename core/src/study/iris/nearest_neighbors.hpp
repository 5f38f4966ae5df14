#pragma once

#include <span>
#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// The paper's k-NN, whose k is 1: the label of each sample's nearest known one, by Euclidean distance; the
/// lowest, among equals.
std::vector<int> classify_by_nearest(const Grid<float>& known, std::span<const int> labels,
                                     const Grid<float>& samples);

}  // namespace topoprint
