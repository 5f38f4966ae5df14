#pragma once

#include <span>

#include "learn/matrix.hpp"

/// One stage of the CNN on one square image: an unpadded 3x3 convolution, ReLU and 2x2 max-pooling.
/// Images run by row, column, then channel.
namespace topoprint {

inline constexpr int kKernelSide = 3;

constexpr int pooled_side(int side) { return (side - kKernelSide + 1) / 2; }

struct Pooled {
  Matrix values;     ///< A row a place, and a column a filter.
  Grid<int> winner;  ///< For each value, which of its four convolutions was greatest: x + 2y.
};

/// `filters` has a column a filter, with its bias last.
Pooled convolve_and_pool(std::span<const float> image, int side, const Matrix& filters);

/// Given the gradient at the output, adds to that of the filters and, unless it is empty, that of the image.
/// Here the filters and their gradient are transposed: a row a filter.
void backpropagate_pooled(std::span<const float> image, int side, const Matrix& filters, const Pooled& output,
                          std::span<const float> output_gradient, Matrix& filter_gradient,
                          std::span<float> image_gradient);

}  // namespace topoprint
