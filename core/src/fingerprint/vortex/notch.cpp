// A printed pattern has its power in few frequencies, which the bare paper around a finger reveals. Damping
// those leaves the finger, whose power is spread over a whole ring of them.
#include "base/dense.hpp"
#include "base/statistics.hpp"
#include "fingerprint/vortex/regions.hpp"
#include "image/resample.hpp"

namespace topoprint::vortex {
namespace {

/// Anything smoother than this is shading, and is left alone.
constexpr float kShadingSigma = 3;
/// In grey levels. Keeps the noise in black ink from being raised.
constexpr float kLightFloor = 8;
/// In pixels.
constexpr float kFadeWidth = 10;
/// A frequency is halved where the pattern has this many times the median power of the ring of ridges.
constexpr float kHalvingPower = 2;
/// That ring, in cycles a pixel.
constexpr float kSlowestRidges = 0.75F / kWorkingPeriod;
constexpr float kFastestRidges = 1.25F / kWorkingPeriod;

/// The two-dimensional Hartley transform: the real part of the Fourier transform less the imaginary. It is
/// its own inverse. Windows are small and patterns rare, so it is done by plain matrix products.
class Hartley {
 public:
  Hartley(int width, int height) : across_(basis(width)), down_(basis(height)) {}

  Grid<float> operator()(const Grid<float>& grid) const {
    const int width = grid.width;
    const int height = grid.height;
    Grid<float> half(width, height);
    Grid<float> both(width, height);
    multiply(grid.row(0), across_.row(0), half.row(0), height, width, width);
    multiply(down_.row(0), half.row(0), both.row(0), height, height, width);
    // The product of two one-dimensional kernels mixes the frequencies (u, v) and (−u, v).
    for (int v = 0; v < height; ++v) {
      for (int u = 0; u < width; ++u) {
        const Pixel minus{(width - u) % width, (height - v) % height};
        half(u, v) = (both(u, v) + both(minus.x, v) + both(u, minus.y) - both(minus.x, minus.y)) / 2;
      }
    }
    return half;
  }

 private:
  static Grid<float> basis(int size) {
    std::vector<float> wave(size);
    for (int i = 0; i < size; ++i) {
      const Point point = heading(kTurn * static_cast<float>(i) / static_cast<float>(size));
      wave[i] = (point.x + point.y) / std::sqrt(static_cast<float>(size));
    }
    Grid<float> matrix(size, size);
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) matrix(column, row) = wave[row * column % size];
    }
    return matrix;
  }

  Grid<float> across_;
  Grid<float> down_;
};

float power_at(const Grid<float>& spectrum, int u, int v) {
  return square(spectrum(u, v)) +
         square(spectrum((spectrum.width - u) % spectrum.width, (spectrum.height - v) % spectrum.height));
}

float median_ridge_power(const Grid<float>& spectrum) {
  const auto cycles = [](int index, int size) {
    return static_cast<float>(std::min(index, size - index)) / static_cast<float>(size);
  };
  std::vector<float> powers{0};
  for (int v = 0; v < spectrum.height / 2; ++v) {
    for (int u = 0; u < spectrum.width; ++u) {
      const float frequency = length({cycles(u, spectrum.width), cycles(v, spectrum.height)});
      if (frequency > kSlowestRidges && frequency < kFastestRidges)
        powers.push_back(power_at(spectrum, u, v));
    }
  }
  return median_of(std::move(powers));
}

/// The transform joins opposite edges, and the step between them would leave the pattern there.
void fade_edges(Grid<float>& detail) {
  const auto fade = [](int place, int size) {
    const float part = ramp(static_cast<float>(std::min(place + 1, size - place)), 0, kFadeWidth);
    return part * part * (3 - 2 * part);
  };
  for (int y = 0; y < detail.height; ++y) {
    for (int x = 0; x < detail.width; ++x) detail(x, y) *= fade(x, detail.width) * fade(y, detail.height);
  }
}

}  // namespace

GrayImage remove_pattern(const GrayImage& window, const Mask& printed) {
  const auto shading = gaussian_blur(window, kShadingSigma);
  // Ink takes a share of the light, so a pattern is fainter where the finger is dark.
  const auto light = map_pixels([](float shade) { return std::max(shade, 0.0F) + kLightFloor; }, shading);
  auto detail = map_pixels([](float value, float shade, float unit) { return (value - shade) / unit; },
                           window, shading, light);
  fade_edges(detail);
  const auto bare = resize(pooled(printed, kWorkingPeriod), window.width, window.height);
  const Hartley transform(window.width, window.height);
  const auto pattern = transform(map_pixels(std::multiplies(), detail, bare));
  auto spectrum = transform(detail);
  const float halving = kHalvingPower * median_ridge_power(spectrum) + kTiny;
  for (int v = 0; v < spectrum.height; ++v) {
    for (int u = 0; u < spectrum.width; ++u) spectrum(u, v) *= halving / (halving + power_at(pattern, u, v));
  }
  return map_pixels([](float value, float shade, float unit) { return shade + value * unit; },
                    transform(spectrum), shading, light);
}

}  // namespace topoprint::vortex
