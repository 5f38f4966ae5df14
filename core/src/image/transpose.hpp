#pragma once

#include <cstddef>

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// Exchanges x and y.
Grid<float> transpose(const Grid<float>& grid);

/// The same for a `width` x `height` block whose rows lie a stride of floats apart.
void transpose(const float* from, std::size_t from_stride, int width, int height, float* to,
               std::size_t to_stride);

}  // namespace topoprint
