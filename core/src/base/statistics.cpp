#include "base/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topoprint/base/error.hpp"

namespace topoprint {

MeanAndSd mean_and_sd(std::span<const double> values) {
  if (values.empty()) return {};
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {.mean = mean, .sd = count > 1 ? std::sqrt(squares / (count - 1)) : 0};
}

double quantile(std::vector<double> values, double fraction) {
  require(!values.empty() && fraction >= 0 && fraction <= 1,
          "a quantile needs values and a fraction from 0 to 1");
  const double position = fraction * static_cast<double>(values.size() - 1);
  const auto lower = values.begin() + static_cast<std::ptrdiff_t>(position);
  std::nth_element(values.begin(), lower, values.end());
  if (lower + 1 == values.end()) return *lower;
  return *lower + (position - std::floor(position)) * (*std::min_element(lower + 1, values.end()) - *lower);
}

float order_statistic(std::vector<float> values, float share) {
  if (values.empty()) return 0;
  const auto chosen =
      values.begin() + std::min(std::ssize(values) - 1,
                                static_cast<std::ptrdiff_t>(share * static_cast<float>(values.size())));
  std::ranges::nth_element(values, chosen);
  return *chosen;
}

}  // namespace topoprint
