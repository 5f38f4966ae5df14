#include "learn/matrix.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "base/dense.hpp"
#include "image/resample.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

constexpr int kPanelColumns = 64;  ///< The widest tile of `multiply_fused`. A panel of 1,000 rows fits in L2.
constexpr int kVectorLanes = 16;

/// Fills one panel of the product's columns, from `first_row` down.
void multiply_panel(const Matrix& left, const Matrix& right, int first_row, int column, Matrix& product) {
  const int columns = std::min(kPanelColumns, right.width - column);
  const int padded = (columns + kVectorLanes - 1) / kVectorLanes * kVectorLanes;
  const Matrix panel = crop(right, {column, 0}, padded, right.height);
  Matrix part(padded, left.height - first_row);
  multiply_fused(left.row(first_row), panel.row(0), part.row(0), part.height, left.width, padded);
  for (int y = 0; y < part.height; ++y) std::copy_n(part.row(y), columns, &product(column, first_row + y));
}

}  // namespace

float extreme_of(std::span<const float> values) {
  if (values.empty()) return 0;
  const Eigen::Map<const Eigen::ArrayXf> array(values.data(), std::ssize(values));
  const float low = array.minCoeff(), high = array.maxCoeff();
  return -low > high ? low : high;
}

Matrix transposed(const Matrix& matrix) {
  Matrix result(matrix.height, matrix.width);
  // Bands of 16 rows, so that each cache line written is filled at once. At 972x896 that halves the time of
  // `transpose`.
  for (int top = 0; top < matrix.height; top += kVectorLanes) {
    const int bottom = std::min(top + kVectorLanes, matrix.height);
    for (int x = 0; x < matrix.width; ++x) {
      for (int y = top; y < bottom; ++y) result(y, x) = matrix(x, y);
    }
  }
  return result;
}

Matrix matrix_product(const Matrix& left, const Matrix& right) {
  Matrix product(right.width, left.height);
  for (int column = 0; column < right.width && left.size() > 0; column += kPanelColumns) {
    multiply_panel(left, right, 0, column, product);
  }
  return product;
}

Matrix gram_matrix(const Matrix& rows) {
  const Matrix columns = transposed(rows);
  Matrix gram(rows.height, rows.height);
  for (int column = 0; column < gram.width; column += kPanelColumns) {
    multiply_panel(rows, columns, column, column, gram);
  }
  for (int y = 0; y < gram.height; ++y) {
    for (int x = 0; x < y; ++x) gram(y, x) = gram(x, y);
  }
  return gram;
}

void require_samples(const Matrix& samples) {
  require(samples.width > 0 && samples.height > 0, "there must be at least one sample and one feature");
  require(std::ranges::all_of(samples.values, [](float value) { return std::isfinite(value); }),
          "every feature must be a finite number");
}

void require_samples(const Matrix& samples, std::size_t features) {
  require_samples(samples);
  require(static_cast<std::size_t>(samples.width) == features,
          "the samples must have as many features as those that the model was fitted on");
}

}  // namespace topoprint
