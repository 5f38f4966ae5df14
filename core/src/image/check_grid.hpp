#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "topoprint/base/error.hpp"
#include "topoprint/image/grid.hpp"

namespace topoprint {

/// Refuses a size that is empty or beyond `limits::kPixels`.
void check_image_size(std::int64_t width, std::int64_t height);

/// Refuses a grid that is empty, too large, at odds with its own size, or not finite.
template <class T>
void check_finite_grid(const Grid<T>& grid) {
  require(grid.width > 0 && grid.height > 0, "the image is empty; it needs at least one pixel");
  check_image_size(grid.width, grid.height);
  require(grid.size() == static_cast<std::size_t>(grid.width) * grid.height,
          "an image must hold width x height values");
  if constexpr (std::is_floating_point_v<T>) {
    unsigned faults = 0;  // No early exit, so that the loop vectorises.
    for (const T value : grid.values) faults |= static_cast<unsigned>(!std::isfinite(value));
    require(faults == 0, "the image holds NaN or infinity; every value must be finite");
  }
}

}  // namespace topoprint
