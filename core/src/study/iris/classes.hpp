#pragma once

#include <span>
#include <vector>

#include "learn/matrix.hpp"

/// What the classifiers share.
namespace topoprint {

/// The number of classes. Refuses bad samples, and labels that are not one a sample or that skip a number.
int count_classes(const Matrix& samples, std::span<const int> labels);

/// Below the greatest of a row. It keeps denormal numbers, which are slow, out of a softmax's gradient.
inline constexpr float kLeastLogit = -40;

/// With a last column of ones, so that the last row of the weights that multiply it is a bias.
Matrix with_bias_column(const Matrix& samples);

/// The column of each row's greatest value; the first, among equals.
std::vector<int> best_classes(const Matrix& scores);

}  // namespace topoprint
