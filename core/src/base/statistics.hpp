#pragma once

#include <span>
#include <utility>
#include <vector>

namespace topoprint {

struct MeanAndSd {
  double mean = 0;
  double sd = 0;  ///< With n − 1; 0 for a single value.
};

MeanAndSd mean_and_sd(std::span<const double> values);

/// Interpolates linearly between the two nearest order statistics. `values` must not be empty.
double quantile(std::vector<double> values, double fraction);

/// The value that has this share of the others below it, or 0 if there are none.
float order_statistic(std::vector<float> values, float share);
inline float median_of(std::vector<float> values) { return order_statistic(std::move(values), 0.5F); }

}  // namespace topoprint
