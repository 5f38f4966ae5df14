#include "study/iris/lbfgs.hpp"

#include <cmath>
#include <deque>

#include "base/dense.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kMemory = 10;  ///< Steps remembered: SciPy's default.

struct Step {
  Matrix move;
  Matrix gradient_change;
  float curvature = 0;  ///< Their dot product.
};

/// The two-loop recursion: the remembered steps' estimate of the inverse Hessian, times the gradient.
Matrix apply_inverse_hessian(const std::deque<Step>& steps, const std::vector<float>& preconditioner,
                             Matrix gradient) {
  auto& vector = gradient.values;
  std::vector<float> amounts(steps.size());
  for (std::size_t i = steps.size(); i-- > 0;) {
    amounts[i] = dot(steps[i].move.values, vector) / steps[i].curvature;
    add_scaled(vector, -amounts[i], steps[i].gradient_change.values);
  }
  float scale = 1;
  if (!steps.empty()) {
    const Matrix& change = steps.back().gradient_change;
    float squares = 0;
    for (int y = 0; y < change.height; ++y)
      squares += preconditioner[y] * dot(row_of(change, y), row_of(change, y));
    scale = steps.back().curvature / squares;
  }
  for (int y = 0; y < gradient.height; ++y) {
    const float factor = scale * preconditioner[y];
    for (float& value : row_of(gradient, y)) value *= factor;
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const float correction = dot(steps[i].gradient_change.values, vector) / steps[i].curvature;
    add_scaled(vector, amounts[i] - correction, steps[i].move.values);
  }
  return gradient;
}

}  // namespace

Matrix minimize_lbfgs(const ConvexProblem& problem, double tolerance, int iterations) {
  Matrix gradient = problem.gradient;
  Matrix point(gradient.width, gradient.height);
  std::deque<Step> steps;
  for (int i = 0; i < iterations && std::abs(extreme_of(gradient.values)) > tolerance; ++i) {
    Step step{.move = apply_inverse_hessian(steps, problem.preconditioner, gradient)};
    const float slope = dot(step.move.values, gradient.values);
    if (!std::isfinite(slope) || slope <= 0) break;
    Descent descent = problem.descend(point, step.move, slope);
    for (float& value : step.move.values) value *= -descent.length;
    add_scaled(point.values, 1, step.move.values);
    step.gradient_change = map_pixels(std::minus(), descent.gradient, gradient);
    step.curvature = dot(step.move.values, step.gradient_change.values);
    if (step.curvature <= 0) break;
    steps.push_back(std::move(step));
    if (steps.size() > kMemory) steps.pop_front();
    gradient = std::move(descent.gradient);
  }
  return point;
}

}  // namespace topoprint
