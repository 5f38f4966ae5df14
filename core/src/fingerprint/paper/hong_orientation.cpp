#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/portable_math.hpp"
#include "fingerprint/paper/hong.hpp"
#include "image/filters.hpp"

namespace topoprint {
namespace {

constexpr float kGradientSigma = 1;  // Pixels.
constexpr float kPoolingSigma = 7;   // Pixels: about one ridge spacing.
constexpr float kFlat = 1e-12F;      // A squared gradient this small is rounding noise, and has no direction.

/// Central differences of the taps, and one-sided ones at both ends.
Taps differentiate(const Taps& taps) {
  Taps slope = taps;
  const int last = static_cast<int>(taps.weights.size()) - 1;
  for (int i = 0; i <= last; ++i) {
    const int before = std::max(i - 1, 0);
    const int after = std::min(i + 1, last);
    slope.weights[i] = (taps.weights[after] - taps.weights[before]) / static_cast<float>(after - before);
  }
  return slope;
}

/// The authors' Gaussian of even length: it is centred half a pixel forward, and has a flat top.
Taps even_gaussian(float sigma) {
  const int half = static_cast<int>(3 * sigma);
  Taps taps{.origin = half - 1};
  for (int i = -half; i < half; ++i) {
    const double offset = i == -1 || i == 0 ? 0 : i + 0.5;
    taps.weights.push_back(static_cast<float>(portable::exp(-0.5 * offset * offset / (sigma * sigma))));
  }
  const double sum = std::accumulate(taps.weights.begin(), taps.weights.end(), 0.0);
  for (float& weight : taps.weights) weight = static_cast<float>(weight / sum);
  return taps;
}

/// Squaring the gradient doubles its angle, and the sign turns it a quarter turn, to lie along the ridge.
HongOrientation squared_gradient(const Grid<float>& image) {
  const Taps smooth = gaussian_taps(kGradientSigma, Border::zero);
  const Taps slope = differentiate(smooth);
  const auto along_x = filter_separable(image, slope, smooth);
  const auto along_y = filter_separable(image, smooth, slope);
  return {.cosine = map_pixels([](float x, float y) { return y * y - x * x; }, along_x, along_y),
          .sine = map_pixels([](float x, float y) { return -2 * x * y; }, along_x, along_y)};
}

HongOrientation pool_to_unit_length(HongOrientation field, const Taps& taps) {
  field.cosine = filter_separable(field.cosine, taps, taps);
  field.sine = filter_separable(field.sine, taps, taps);
  for (std::size_t i = 0; i < field.cosine.size(); ++i) {
    float& cosine = field.cosine.values[i];
    float& sine = field.sine.values[i];
    const float scale = 1 / (std::sqrt(cosine * cosine + sine * sine) + kFlat);
    cosine *= scale;
    sine *= scale;
  }
  return field;
}

}  // namespace

HongOrientation hong_orientation(const Grid<float>& normalized) {
  auto by_energy = pool_to_unit_length(squared_gradient(normalized), even_gaussian(kPoolingSigma));
  return pool_to_unit_length(std::move(by_energy), gaussian_taps(kPoolingSigma));
}

}  // namespace topoprint
