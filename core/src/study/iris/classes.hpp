#pragma once

#include <span>
#include <vector>

#include "learn/matrix.hpp"

/// What the classifiers share.
namespace topoprint {

/// The number of classes. Refuses bad samples, and labels that are not one a sample or that skip a number.
int count_classes(const Matrix& samples, std::span<const int> labels);

/// With a last column of ones, so that the last row of the weights that multiply it is a bias.
Matrix with_bias_column(const Matrix& samples);

/// The summed softmax cross-entropy of the rows. Replaces the logits by `weight` times its gradient.
double softmax_loss(Matrix& logits, std::span<const int> labels, float weight);

/// The column of each row's greatest value; the first, among equals.
std::vector<int> best_classes(const Matrix& scores);

}  // namespace topoprint
