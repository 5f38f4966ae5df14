#pragma once

#include <functional>

#include "learn/matrix.hpp"

namespace topoprint {

struct Descent {
  float length = 0;  ///< In units of the direction.
  Matrix gradient;   ///< At the new point.
};

/// A smooth, strictly convex function of a matrix, which starts at 0.
struct ConvexProblem {
  Matrix gradient;
  /// For each row, about the inverse of the function's curvature, up to one factor for all.
  std::vector<float> preconditioner;
  /// Goes from `point` against `uphill`, along which the gradient is `slope`, to near the least value.
  std::function<Descent(const Matrix& point, const Matrix& uphill, float slope)> descend;
};

/// Stops when no entry of the gradient exceeds `tolerance`, when rounding hides any further descent, or after
/// `iterations`.
Matrix minimize_lbfgs(const ConvexProblem& problem, double tolerance, int iterations);

}  // namespace topoprint
