#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "base/dense.hpp"
#include "base/portable_math.hpp"
#include "fingerprint/paper/checks.hpp"
#include "fingerprint/paper/hong.hpp"

namespace topoprint {
namespace {

constexpr int kAngles = 60;  // Filters in half a turn: one every 3 degrees.
constexpr double kAngleStep = std::numbers::pi / kAngles;
constexpr double kSigmaInWavelengths = 0.65;
constexpr std::uint8_t kUnmasked = kAngles;

/// exp(−(x² + y²) / σ²) · cos(2πfu), with u across the ridge. The cosine of a sum splits it along x and y.
Grid<float> gabor_filter(double frequency, double sigma, int reach, double ridge_angle) {
  const auto wave = [&](double direction) {
    std::vector<Point> samples;
    for (int i = -reach; i <= reach; ++i) {
      const double envelope = portable::exp(-i * i / (sigma * sigma));
      const double phase = 2 * std::numbers::pi * frequency * direction * i;
      samples.push_back({static_cast<float>(envelope * portable::cos(phase)),
                         static_cast<float>(envelope * portable::sin(phase))});
    }
    return samples;
  };
  const auto along_x = wave(-portable::sin(ridge_angle));
  const auto along_y = wave(portable::cos(ridge_angle));
  Grid<float> filter(2 * reach + 1, 2 * reach + 1);
  for (int y = 0; y < filter.height; ++y) {
    for (int x = 0; x < filter.width; ++x)
      filter(x, y) = along_x[x].x * along_y[y].x - along_x[x].y * along_y[y].y;
  }
  return filter;
}

/// Each masked pixel's angle, in whole steps. Neighbouring pixels have nearly the same direction, so climbing
/// from the last answer is much cheaper than an arctangent.
Grid<std::uint8_t> round_angles(const Mask& mask, const HongOrientation& orientation) {
  std::array<Point, kAngles> directions;
  for (int i = 0; i < kAngles; ++i) {
    directions[i] = {static_cast<float>(portable::cos(2 * i * kAngleStep)),
                     static_cast<float>(portable::sin(2 * i * kAngleStep))};
  }
  unsigned angle = 0;
  const auto nearest = [&](std::uint8_t masked, float cosine, float sine) {
    if (masked == 0) return kUnmasked;
    const auto closeness = [&](unsigned i) { return directions[i].x * cosine + directions[i].y * sine; };
    const auto next = [&] { return angle == kAngles - 1 ? 0 : angle + 1; };
    const auto previous = [&] { return angle == 0 ? kAngles - 1 : angle - 1; };
    while (closeness(next()) > closeness(angle)) angle = next();
    while (closeness(previous()) > closeness(angle)) angle = previous();
    return static_cast<std::uint8_t>(angle);
  };
  return map_pixels(nearest, mask, orientation.cosine, orientation.sine);
}

}  // namespace

Grid<float> hong_response(const HongRegion& region, const HongOrientation& orientation, double frequency) {
  require_same_size(region, orientation);
  require(frequency >= 0.02 && frequency <= 0.5, "the frequency must be from 0.02 to 0.5 ridges a pixel");
  const double sigma = kSigmaInWavelengths / frequency;
  const int reach = static_cast<int>(std::nearbyint(3 * sigma));
  std::array<Grid<float>, kAngles> filters;
  // The authors' library picks the filter one step short of the ridge angle. Its results depend on that.
  for (int i = 0; i < kAngles; ++i) filters[i] = gabor_filter(frequency, sigma, reach, (i - 1) * kAngleStep);

  const Grid<float>& image = region.normalized;
  Grid<float> response(image.width, image.height);
  const auto angles = round_angles(region.mask, orientation);
  // In a strip as wide as the filter, each pixel's window is one run of memory, and so one dot product.
  Grid<float> strip(2 * reach + 1, image.height);
  for (int x = reach + 1; x < image.width - reach; ++x) {
    for (int y = 0; y < image.height; ++y) std::copy_n(&image(x - reach, y), strip.width, strip.row(y));
    for (int y = reach + 1; y < image.height - reach; ++y) {
      if (angles(x, y) == kUnmasked) continue;
      const auto& filter = filters[angles(x, y)];
      response(x, y) = dot(filter.values, {strip.row(y - reach), filter.size()});
    }
  }
  return response;
}

}  // namespace topoprint
