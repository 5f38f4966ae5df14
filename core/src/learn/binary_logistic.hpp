#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// The logit is bias + weights · x, in the features' own units.
struct BinaryLogistic {
  std::vector<float> weights;
  float bias = 0;
};

/// Logistic regression on a few features, one sample a row, by Newton's method. The two classes count
/// equally, and `penalty` is the L2 strength on standardised weights, against the mean loss.
BinaryLogistic fit_binary_logistic(const Grid<float>& samples, std::span<const std::uint8_t> positive,
                                   double penalty);

}  // namespace topoprint
