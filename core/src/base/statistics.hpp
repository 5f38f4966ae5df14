#pragma once

#include <span>
#include <vector>

namespace topoprint {

struct MeanAndSd {
  double mean = 0;
  double sd = 0;  ///< With n − 1; 0 for a single value.
};

MeanAndSd mean_and_sd(std::span<const double> values);

/// Interpolates linearly between the two nearest order statistics. `values` must not be empty.
double quantile(std::vector<double> values, double fraction);

}  // namespace topoprint
