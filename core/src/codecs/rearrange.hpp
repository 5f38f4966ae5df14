#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "topoprint/image/grid.hpp"

/// Moves values of 1, 2, 4 or 8 bytes without looking at them.
namespace topoprint::codecs {

/// A rectangle of values somewhere in memory. Steps are counted in values, and may be negative.
struct Strided {
  const std::uint8_t* first = nullptr;
  std::size_t value_bytes = 1;
  int width = 0;
  int height = 0;
  std::ptrdiff_t across = 1;
  std::ptrdiff_t down = width;
};

/// Copies the values into rows that start `row_step` values apart.
void copy_strided(const Strided& from, void* to, std::ptrdiff_t row_step);

/// The upright view of a picture that is stored in a TIFF or EXIF orientation, 1 to 8.
Strided upright(Strided stored, int orientation);

inline constexpr int kBottomUp = 4;  ///< The orientation whose last row comes first.

template <class T>
Grid<T> upright(Grid<T> stored, int orientation) {
  for (int y = 0; orientation == kBottomUp && y < stored.height / 2; ++y)
    std::swap_ranges(stored.row(y), stored.row(y + 1), stored.row(stored.height - 1 - y));
  if (orientation == 1 || orientation == kBottomUp) return stored;
  const auto* first = reinterpret_cast<const std::uint8_t*>(stored.values.data());
  const Strided view = upright(Strided{first, sizeof(T), stored.width, stored.height}, orientation);
  Grid<T> grid(view.width, view.height);
  copy_strided(view, grid.values.data(), grid.width);
  return grid;
}

/// Puts values that were stored in the given byte order into this machine's.
void to_native_order(std::span<std::uint8_t> values, std::size_t value_bytes, bool big_endian);

}  // namespace topoprint::codecs
