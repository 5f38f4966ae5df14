#pragma once

#include <functional>
#include <span>
#include <vector>

#include "learn/matrix.hpp"

namespace topoprint {

struct Eigenpairs {
  std::vector<double> values;  ///< All of them, largest first.
  Matrix vectors;              ///< One unit row for each of the values that are kept.
};

/// Of a symmetric matrix. `count_kept` is given the values, and says how many of their vectors are wanted.
Eigenpairs leading_eigenpairs(const Matrix& symmetric,
                              const std::function<int(std::span<const double>)>& count_kept);

}  // namespace topoprint
