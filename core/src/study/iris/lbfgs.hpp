#pragma once

#include <functional>

#include "learn/matrix.hpp"

namespace topoprint {

struct ValueAndGradient {
  double value = 0;
  Matrix gradient;
};

/// Minimises a smooth, strictly convex function. Stops when no entry of the gradient exceeds `tolerance`,
/// when rounding hides any further descent, or after `iterations`.
Matrix minimize_lbfgs(const std::function<ValueAndGradient(const Matrix&)>& objective, Matrix start,
                      double tolerance, int iterations);

}  // namespace topoprint
