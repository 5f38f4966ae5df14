#pragma once

#include "topoprint/image/array.hpp"

namespace topoprint {

/// The exact Euclidean distance from each pixel to the nearest pixel of the set, so 0 on the set.
/// The border is not part of the set. An empty set gives infinity everywhere.
Grid<float> distance_transform(const Mask& set);

/// The same for a set of voxels of this shape.
std::vector<float> volume_distance_transform(std::span<const std::uint8_t> set, const ArrayShape& shape);

}  // namespace topoprint
