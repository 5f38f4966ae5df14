#include "study/iris/min_max.hpp"

#include <algorithm>

#include "learn/matrix.hpp"

namespace topoprint {

MinMaxScaler fit_min_max(const Grid<float>& samples) {
  require_samples(samples);
  MinMaxScaler scaler{.low = {samples.row(0), samples.row(1)}};
  std::vector<float> high = scaler.low;
  for (int y = 1; y < samples.height; ++y) {
    for (int x = 0; x < samples.width; ++x) {
      scaler.low[x] = std::min(scaler.low[x], samples(x, y));
      high[x] = std::max(high[x], samples(x, y));
    }
  }
  for (int x = 0; x < samples.width; ++x) {
    scaler.range.push_back(high[x] > scaler.low[x] ? high[x] - scaler.low[x] : 1);
  }
  return scaler;
}

Grid<float> scale_features(const MinMaxScaler& scaler, Grid<float> samples) {
  require_samples(samples, scaler.low.size());
  for (int y = 0; y < samples.height; ++y) {
    for (int x = 0; x < samples.width; ++x) samples(x, y) = (samples(x, y) - scaler.low[x]) / scaler.range[x];
  }
  return samples;
}

}  // namespace topoprint
