#pragma once

#include <span>
#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint {

struct LinearSvmOptions {
  double c = 1;             ///< The weight of the hinge loss against ½‖w‖². The iris paper's.
  double tolerance = 1e-3;  ///< On the optimality conditions, in units of the margin: LIBSVM's default.
};

/// One machine for every two classes, in dual form: 224 classes would otherwise need 24,976 weight vectors.
/// That of classes a and b decides for a when  bias(b, a) + Σ_{i in a} multipliers(b, i) x_i·x
///                                                       − Σ_{i in b} multipliers(a, i) x_i·x  is positive.
struct LinearSvm {
  Grid<float> samples;
  std::vector<int> labels;
  Grid<float> multipliers;  ///< A row a sample, and a column for each class that it stands against.
  Grid<float> bias;         ///< Antisymmetric.
};

/// By sequential minimal optimisation.
LinearSvm fit_linear_svm(const Grid<float>& samples, std::span<const int> labels,
                         const LinearSvmOptions& options = {});

/// The class that wins most of its contests; the lowest, among equals.
std::vector<int> classify(const LinearSvm& model, const Grid<float>& samples);

}  // namespace topoprint
