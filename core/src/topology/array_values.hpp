#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "image/threshold.hpp"
#include "topoprint/image/array.hpp"

// An array's values whatever their type, for the work that is not worth compiling once for each.
namespace topoprint {

/// Converts the values from index `first` on. Whole numbers beyond 2^53 are rounded.
void read_values(const ArrayView& array, std::size_t first, std::span<double> values);

/// Calls `visit(index, value)` for each value, as a double.
void for_each_value(const ArrayView& array, const auto& visit) {
  std::array<double, 512> block;
  for (std::size_t first = 0, size = array.shape.size(); first < size; first += block.size()) {
    const std::size_t count = std::min(block.size(), size - first);
    read_values(array, first, {block.data(), count});
    for (std::size_t i = 0; i < count; ++i) visit(first + i, block[i]);
  }
}

/// 1 for each cell that the mask lets in, and 0 for the rest; empty if there is no mask.
std::vector<std::uint8_t> cells_inside(const std::optional<ArrayView>& mask, const ArrayShape& shape);

/// Of the finite values inside the mask, or 0 to 0 if there are none.
ValueRange finite_range(const ArrayView& array, const std::optional<ArrayView>& mask);

/// Whether the array's type has no value that a float lacks.
bool fits_floats(const ArrayView& array);

[[noreturn]] void refuse_nan(const ArrayShape& shape, std::size_t index);

}  // namespace topoprint
