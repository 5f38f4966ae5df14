#pragma once

#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint {

struct MinMaxScaler {
  std::vector<float> low;
  std::vector<float> range;  ///< 1 for a feature that never varied.
};

MinMaxScaler fit_min_max(const Grid<float>& samples);

/// Maps each feature's fitted range to 0 to 1. Values beyond that range are not clipped.
Grid<float> scale_features(const MinMaxScaler& scaler, Grid<float> samples);

}  // namespace topoprint
