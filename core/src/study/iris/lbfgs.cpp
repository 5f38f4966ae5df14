#include "study/iris/lbfgs.hpp"

#include <cmath>
#include <deque>

#include "base/dense.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kMemory = 10;       ///< Steps remembered: SciPy's default.
constexpr double kSufficientFall = 1e-4;  ///< Armijo's constant.
constexpr int kHalvings = 20;

struct Step {
  Matrix move;
  Matrix gradient_change;
  float curvature = 0;  ///< Their dot product.
};

/// The two-loop recursion: the remembered steps' estimate of the inverse Hessian, times the gradient.
Matrix apply_inverse_hessian(const std::deque<Step>& steps, Matrix gradient) {
  auto& vector = gradient.values;
  std::vector<float> amounts(steps.size());
  for (std::size_t i = steps.size(); i-- > 0;) {
    amounts[i] = dot(steps[i].move.values, vector) / steps[i].curvature;
    add_scaled(vector, -amounts[i], steps[i].gradient_change.values);
  }
  const auto squared = [](const Matrix& matrix) { return dot(matrix.values, matrix.values); };
  const float scale = steps.empty() ? 1 / std::sqrt(squared(gradient))
                                    : steps.back().curvature / squared(steps.back().gradient_change);
  for (float& value : vector) value *= scale;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const float correction = dot(steps[i].gradient_change.values, vector) / steps[i].curvature;
    add_scaled(vector, amounts[i] - correction, steps[i].move.values);
  }
  return gradient;
}

}  // namespace

Matrix minimize_lbfgs(const std::function<ValueAndGradient(const Matrix&)>& objective, Matrix start,
                      double tolerance, int iterations) {
  Matrix point = std::move(start);
  ValueAndGradient here = objective(point);
  std::deque<Step> steps;
  for (int i = 0; i < iterations && std::abs(extreme_of(here.gradient.values)) > tolerance; ++i) {
    const Matrix uphill = apply_inverse_hessian(steps, here.gradient);
    const double slope = dot(uphill.values, here.gradient.values);
    // Convexity keeps the curvature positive, so backtracking is all the line search that is needed.
    Matrix next;
    ValueAndGradient there;
    for (int halvings = 0;; ++halvings) {
      if (halvings == kHalvings) return point;
      const float length = std::ldexp(1.0F, -halvings);
      next = map_pixels([length](float from, float up) { return from - length * up; }, point, uphill);
      there = objective(next);
      if (there.value < here.value - kSufficientFall * length * slope) break;
    }
    Step step{map_pixels(std::minus(), next, point), map_pixels(std::minus(), there.gradient, here.gradient)};
    step.curvature = dot(step.move.values, step.gradient_change.values);
    if (step.curvature > 0) steps.push_back(std::move(step));
    if (steps.size() > kMemory) steps.pop_front();
    point = std::move(next);
    here = std::move(there);
  }
  return point;
}

}  // namespace topoprint
