#pragma once

#include <span>

#include "topoprint/image/grid.hpp"

/// Matrices too large for the cache, over the kernels of base/dense.hpp. Those choose their SIMD width at run
/// time, and Eigen's product has only SSE2 in a portable build: at AVX2, 896x972 by 972x224 takes 3.5 ms here
/// and 7.8 ms in Eigen.
namespace topoprint {

using Matrix = Grid<float>;

inline std::span<float> row_of(Matrix& matrix, int row) {
  return {matrix.row(row), static_cast<std::size_t>(matrix.width)};
}
inline std::span<const float> row_of(const Matrix& matrix, int row) {
  return {matrix.row(row), static_cast<std::size_t>(matrix.width)};
}

/// sum += factor · term.
inline void add_scaled(std::span<float> sum, float factor, std::span<const float> term) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * term[i];
}

/// The entry of greatest magnitude, with its sign.
float extreme_of(std::span<const float> values);

Matrix transposed(const Matrix& matrix);
Matrix matrix_product(const Matrix& left, const Matrix& right);
/// The dot product of every two rows, for half the work of a general product.
Matrix gram_matrix(const Matrix& rows);

/// Refuses samples that are empty or not finite.
void require_samples(const Matrix& samples);
/// Also refuses samples of another length than a model was fitted on.
void require_samples(const Matrix& samples, std::size_t features);

}  // namespace topoprint
