#include "study/iris/multinomial_logistic.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <functional>

#include "base/dense.hpp"
#include "study/iris/classes.hpp"
#include "study/iris/lbfgs.hpp"

namespace topoprint {
namespace {

/// The mean of p(1 − p) on the way to the optimum, over its value at the start. Chosen for the fewest steps
/// on the IIT Delhi strips, among the values that end close to the optimum.
constexpr float kUsualDoubt = 0.05F;
constexpr float kFlatSlope = 0.02F;  ///< Of the first, where a line search stops.
constexpr int kNewtonSteps = 30;

/// The objective, c · loss + ½‖W‖². Logits are linear in the weights, so a line search takes one matrix
/// product however many lengths it tries, and the gradient where it ends takes another.
class Objective {
 public:
  Objective(const Matrix& inputs, std::span<const int> labels, int classes, float c)
      : inputs_(inputs),
        by_feature_(transposed(inputs)),
        labels_(labels),
        c_(c),
        logits_(classes, inputs.height),
        errors_(logits_) {
    try_length(logits_, 0);
  }

  [[nodiscard]] Matrix gradient_of_loss() const { return matrix_product(by_feature_, errors_); }

  [[nodiscard]] std::vector<float> preconditioner() const {
    std::vector<float> inverses(by_feature_.height);
    for (int y = 0; y < by_feature_.height; ++y) {
      const float squares = dot(row_of(by_feature_, y), row_of(by_feature_, y));
      inverses[y] = 1 / ((y + 1 < by_feature_.height ? 1.0F : 0.0F) +
                         kUsualDoubt * c_ * squares / static_cast<float>(logits_.width));
    }
    return inverses;
  }

  /// By Newton's method, kept within what is known to bracket the least value.
  Descent descend(const Matrix& weights, const Matrix& uphill, float first_slope) {
    const auto penalised = [](const Matrix& all) {
      return std::span(all.values).first(all.size() - all.width);
    };
    const Matrix change = matrix_product(inputs_, uphill);
    const float along = dot(penalised(weights), penalised(uphill)),
                squares = dot(penalised(uphill), penalised(uphill));
    float length = 1, low = 0, high = INFINITY;
    for (int step = 1;; ++step) {
      const auto [loss_slope, loss_curvature] = try_length(change, length);
      const double slope = loss_slope + along - length * squares;
      if (std::abs(slope) < kFlatSlope * first_slope || step == kNewtonSteps) break;
      (slope > 0 ? low : high) = length;
      const auto next = static_cast<float>(length + slope / (loss_curvature + squares));
      length = next > low && next < high ? next : std::min((low + high) / 2, 2 * length);
    }
    add_scaled(logits_.values, -length, change.values);
    Descent descent{length, gradient_of_loss()};
    const auto gradient = std::span(descent.gradient.values).first(penalised(weights).size());
    add_scaled(gradient, 1, penalised(weights));
    add_scaled(gradient, -length, penalised(uphill));
    return descent;
  }

 private:
  /// Sets the errors to those of logits − length · change. Gives the loss's slope and curvature along
  /// `change`.
  std::pair<double, double> try_length(const Matrix& change, float length) {
    using Row = Eigen::Map<const Eigen::ArrayXf>;
    double slope = 0, curvature = 0;
    for (int y = 0; y < logits_.height; ++y) {
      const Row own(change.row(y), change.width);
      Eigen::Map<Eigen::ArrayXf> errors(errors_.row(y), errors_.width);
      errors = Row(logits_.row(y), logits_.width) - length * own;
      errors = (errors - errors.maxCoeff()).max(kLeastLogit);
      exponentiate(row_of(errors_, y));
      errors *= c_ / errors.sum();
      const float mean = (errors * own).sum() / c_;
      slope += c_ * (mean - own[labels_[y]]);
      curvature += (errors * (own - mean).square()).sum();
      errors[labels_[y]] -= c_;
    }
    return {slope, curvature};
  }

  Matrix inputs_;
  Matrix by_feature_;
  std::span<const int> labels_;
  float c_;
  Matrix logits_;
  Matrix errors_;  ///< The gradient of c · loss by the logits.
};

}  // namespace

MultinomialLogistic fit_multinomial_logistic(const Grid<float>& samples, std::span<const int> labels,
                                             const MultinomialLogisticOptions& options) {
  const int classes = count_classes(samples, labels);
  Objective objective(with_bias_column(samples), labels, classes, static_cast<float>(options.c));
  const ConvexProblem problem{objective.gradient_of_loss(), objective.preconditioner(),
                              std::bind_front(&Objective::descend, &objective)};
  return {minimize_lbfgs(problem, options.tolerance * options.c * samples.height, options.iterations)};
}

std::vector<int> classify(const MultinomialLogistic& model, const Grid<float>& samples) {
  require_samples(samples, model.weights.height - 1);
  return best_classes(matrix_product(with_bias_column(samples), model.weights));
}

}  // namespace topoprint
