#include "base/statistics.hpp"
#include "fingerprint/photo/stages.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"

namespace topoprint::photo {
namespace {

/// Contrast and flow are judged over this many ridge periods.
constexpr float kNeighbourhood = 1.5F;
/// In ridge periods. So narrow a mean also takes off the mottle of skin, which is nearly as fine as ridges.
constexpr float kShading = 0.2F;
/// Likewise. More smoothing would make noise look like ridges to the matcher.
constexpr float kGrain = 0.11F;
/// Smooth quantities are held at every fourth pixel.
constexpr int kCoarse = 4;
/// Ridges fade out between these shares of the strength of the clearest, which lie at this quantile.
constexpr float kLostStrength = 0.33F;
constexpr float kFullStrength = 0.63F;
constexpr float kClearestQuantile = 0.85F;
/// In grey levels: the mean of the ridged area below white, and the swing of its ridges.
constexpr float kInk = 115;
constexpr float kSwing = 75;

/// The size of the part of the gradients that keeps to one direction. Noise and glints have none, and blur
/// takes it away.
Grid<float> ridge_strength(const Grid<float>& ripple, float sigma) {
  Grid<float> real(ripple.width, ripple.height);
  Grid<float> imaginary = real;
  for (int y = 1; y + 1 < ripple.height; ++y) {
    for (int x = 1; x + 1 < ripple.width; ++x) {
      const Point gradient{ripple(x + 1, y) - ripple(x - 1, y), ripple(x, y + 1) - ripple(x, y - 1)};
      const Point doubled = turned(gradient, gradient);
      real(x, y) = doubled.x;
      imaginary(x, y) = doubled.y;
    }
  }
  const auto strength =
      map_pixels([](float a, float b) { return std::sqrt(length({a, b})); },
                 gaussian_blur(real, sigma, kCoarse), gaussian_blur(imaginary, sigma, kCoarse));
  // Flow has no one direction at a core or a delta, which this bridges.
  return gaussian_blur(strength, sigma / kCoarse);
}

}  // namespace

GrayImage even_out(const Skin& skin, float period) {
  const auto ripple = relative_ripple(skin, {kGrain * period, kShading * period});
  const auto energy = gaussian_blur(map_pixels([](float value) { return value * value; }, ripple),
                                    kNeighbourhood * period, kCoarse);
  const auto strength = ridge_strength(ripple, kNeighbourhood * period);
  const float clearest = order_statistic(strength.values, kClearestQuantile) + kTiny;
  const auto trust =
      map_pixels([=](float value) { return ramp(value / clearest, kLostStrength, kFullStrength); }, strength);
  const auto gain = map_pixels([](float value) { return 1 / (std::sqrt(value) + 1e-4F); }, energy);

  GrayImage print(ripple.width, ripple.height);
  for (int y = 0; y < print.height; ++y) {
    for (int x = 0; x < print.width; ++x) {
      const Point cell = 1.0F / kCoarse * point_at(x, y);
      const float wave =
          std::clamp(ripple(x, y) * sample_bilinear(gain, cell.x, cell.y), -kInk / kSwing, kInk / kSwing);
      const float weight = skin.inside(x, y) * sample_bilinear(trust, cell.x, cell.y);
      // Ridges catch the light, and in a scan they are dark.
      print(x, y) = std::floor(255.5F - weight * (kInk + kSwing * wave));
    }
  }
  return print;
}

}  // namespace topoprint::photo
