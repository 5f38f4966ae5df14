#pragma once

#include <span>
#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint {

struct MultinomialLogisticOptions {
  double c = 10;            ///< The weight of the summed loss against ½‖W‖². The iris paper's.
  double tolerance = 1e-4;  ///< On the gradient of the objective over c·samples: scikit-learn's rule.
  int iterations = 1'000;
};

struct MultinomialLogistic {
  Grid<float> weights;  ///< A column a class and a row a feature, then a row of unpenalised biases.
};

/// Softmax regression by L-BFGS. Labels count from 0, as for every classifier here.
MultinomialLogistic fit_multinomial_logistic(const Grid<float>& samples, std::span<const int> labels,
                                             const MultinomialLogisticOptions& options = {});

std::vector<int> classify(const MultinomialLogistic& model, const Grid<float>& samples);

}  // namespace topoprint
