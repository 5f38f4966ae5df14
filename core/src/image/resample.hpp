#pragma once

#include <algorithm>

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// Bilinear interpolation. Places beyond the edge take the nearest edge value.
inline float sample_bilinear(const Grid<float>& grid, float x, float y) {
  x = std::clamp(x, 0.0F, static_cast<float>(grid.width - 1));
  y = std::clamp(y, 0.0F, static_cast<float>(grid.height - 1));
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const int right = std::min(left + 1, grid.width - 1);
  const auto along = [&](const float* row) {
    return row[left] + (x - static_cast<float>(left)) * (row[right] - row[left]);
  };
  const float upper = along(grid.row(top));
  return upper +
         (y - static_cast<float>(top)) * (along(grid.row(std::min(top + 1, grid.height - 1))) - upper);
}

/// Cubic when enlarging, and anti-aliased when shrinking.
Grid<float> resize(const Grid<float>& grid, int width, int height);

/// Both sides times `factor`, rounded, and at least one pixel. Refuses a result beyond the pixel limit.
Grid<float> rescale(const Grid<float>& grid, double factor);

/// Turns the picture clockwise about its centre, on a canvas large enough to hold all of it.
Grid<float> rotate(const Grid<float>& grid, double radians, float fill);

/// The window whose top-left pixel is `corner`, with `fill` where it leaves the grid.
template <class T>
Grid<T> crop(const Grid<T>& grid, Pixel corner, int width, int height, T fill = T{}) {
  Grid<T> window(width, height, fill);
  const int first = std::max(0, -corner.x);
  const int count = std::min(width, grid.width - corner.x) - first;
  for (int y = std::max(0, -corner.y); count > 0 && y < std::min(height, grid.height - corner.y); ++y) {
    std::copy_n(&grid(corner.x + first, corner.y + y), count, &window(first, y));
  }
  return window;
}

/// Pixels (step·x, step·y).
template <class T>
Grid<T> subsample(const Grid<T>& grid, int step) {
  Grid<T> kept((grid.width + step - 1) / step, (grid.height + step - 1) / step);
  for (int y = 0; y < kept.height; ++y) {
    for (int x = 0; x < kept.width; ++x) kept(x, y) = grid(step * x, step * y);
  }
  return kept;
}

}  // namespace topoprint
