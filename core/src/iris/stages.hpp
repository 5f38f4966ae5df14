#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "base/statistics.hpp"
#include "image/filters.hpp"
#include "topoprint/image/grid.hpp"

/// What the steps of this module share, and the stages of `iris_texture`. Those take 432x48 strips.
/// Their constants were chosen on subjects 1 to 112 of the IIT Delhi strips.
namespace topoprint {

/// A Gaussian blur that wraps around the ring of the iris.
inline Grid<float> blur_iris(const Grid<float>& grid, Point sigma, int step = 1) {
  return filter_separable(grid, gaussian_taps(sigma.x, Border::wrap), gaussian_taps(sigma.y), step);
}
inline Grid<float> blur_iris(const Grid<float>& grid, float sigma, int step = 1) {
  return blur_iris(grid, {sigma, sigma}, step);
}

/// One pixel in this many is enough for a median. It shares no factor with the width.
inline constexpr std::size_t kSampleStride = 13;

/// A sample of the values where `known` is above 0.
std::vector<float> known_values(const Grid<float>& grid, const Grid<float>& known);

Mask either(const Mask& a, const Mask& b);
Mask inverted(const Mask& mask);

/// The greatest value in a window of odd sides about each pixel. Columns wrap, and rows repeat.
template <class T>
Grid<T> window_maximum(const Grid<T>& grid, int width, int height) {
  Grid<T> greatest(grid.width, grid.height);
  std::vector<T> line(grid.width + width - 1);
  const auto raise = [count = grid.width](T* to, const T* from) {
    for (int x = 0; x < count; ++x) to[x] = std::max(to[x], from[x]);
  };
  for (int y = 0; y < grid.height; ++y) {
    T* const middle = line.data() + width / 2;
    std::copy_n(grid.row(y), grid.width, middle);
    for (int row = std::max(0, y - height / 2); row <= std::min(grid.height - 1, y + height / 2); ++row)
      raise(middle, grid.row(row));
    std::copy_n(middle + grid.width - width / 2, width / 2, line.data());
    std::copy_n(middle, width / 2, middle + grid.width);
    std::copy_n(middle, grid.width, greatest.row(y));
    for (int shift = 0; shift < width; ++shift) raise(greatest.row(y), line.data() + shift);
  }
  return greatest;
}

inline Grid<float> window_minimum(const Grid<float>& grid, int width, int height) {
  return map_pixels(std::negate(), window_maximum(map_pixels(std::negate(), grid), width, height));
}

/// A strip, and which of its pixels are measurements: 1 where they are, and 0 where they are not.
struct MaskedStrip {
  GrayImage gray;
  Grid<float> known;
};

/// Brings a strip of any size to 432x48, and finds what is painted over, flat or saturated.
MaskedStrip find_blanks(const GrayImage& strip);

/// Where the circles that unwrapped an iris missed its pupil, a dark wave runs along the top of the strip
/// and the texture is displaced by many pixels. This undoes the displacement.
MaskedStrip recentre_on_pupil(const MaskedStrip& strip);

/// For a strip that came without a mask. It must have no edge where it is blank.
Grid<float> weigh_eyelids(const GrayImage& strip);

/// In squared grey levels. Detail weaker than this is rounding, not texture.
inline constexpr float kFlatIrisEnergy = 0.01F;

}  // namespace topoprint
