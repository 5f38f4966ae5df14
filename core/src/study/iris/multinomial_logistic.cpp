#include "study/iris/multinomial_logistic.hpp"

#include <cmath>

#include "base/dense.hpp"
#include "study/iris/classes.hpp"
#include "study/iris/lbfgs.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {

MultinomialLogistic fit_multinomial_logistic(const Grid<float>& samples, std::span<const int> labels,
                                             const MultinomialLogisticOptions& options) {
  const int classes = count_classes(samples, labels);
  require(options.c > 0 && std::isfinite(options.c), "c must be a positive number");
  require(options.tolerance >= 0 && options.iterations > 0,
          "the tolerance cannot be negative, and there must be at least one iteration");
  const Matrix inputs = with_bias_column(samples);
  const Matrix inputs_by_feature = transposed(inputs);

  const auto objective = [&](const Matrix& weights) {
    Matrix errors = matrix_product(inputs, weights);
    ValueAndGradient result{.value = options.c * softmax_loss(errors, labels, static_cast<float>(options.c))};
    result.gradient = matrix_product(inputs_by_feature, errors);
    for (int feature = 0; feature < samples.width; ++feature) {
      const auto row = row_of(weights, feature);
      result.value += 0.5 * dot(row, row);
      add_scaled(row_of(result.gradient, feature), 1, row);
    }
    return result;
  };
  return {minimize_lbfgs(objective, Matrix(classes, inputs.width),
                         options.tolerance * options.c * samples.height, options.iterations)};
}

std::vector<int> classify(const MultinomialLogistic& model, const Grid<float>& samples) {
  require_samples(samples, model.weights.height - 1);
  return best_classes(matrix_product(with_bias_column(samples), model.weights));
}

}  // namespace topoprint
