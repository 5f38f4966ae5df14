#pragma once

#include <span>
#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// What a filter sees beyond the edge. `mirror` repeats the edge pixel: c b a | a b c.
enum class Border { zero, mirror, wrap };

/// A filter along one axis: out[i] = Σ weights[k] · in[i + k − origin].
struct Taps {
  std::vector<float> weights;
  int origin = 0;
  Border border = Border::mirror;
};

/// A normalised Gaussian that reaches 3 sigma each way.
Taps gaussian_taps(float sigma, Border border = Border::mirror);

/// Filters along x and y. With a `step` above 1, only pixels (step·x, step·y) are returned.
Grid<float> filter_separable(const Grid<float>& grid, const Taps& along_x, const Taps& along_y, int step = 1);

/// With a mirrored border.
Grid<float> gaussian_blur(const Grid<float>& grid, float sigma, int step = 1);

}  // namespace topoprint
