#pragma once

#include <cmath>
#include <span>

#include "base/dense.hpp"

namespace topoprint {

/// Gives a vector this Euclidean length. Leaves a vector of zeros as it is, and then returns false.
inline bool scale_to_length(std::span<float> vector, double length) {
  const double squares = dot(vector, vector);
  if (squares == 0) return false;
  const auto scale = static_cast<float>(length / std::sqrt(squares));
  for (float& value : vector) value *= scale;
  return true;
}

}  // namespace topoprint
