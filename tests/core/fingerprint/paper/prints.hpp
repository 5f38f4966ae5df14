#pragma once

#include <cmath>
#include <numbers>
#include <string>

#include "base/random.hpp"
#include "fingerprint/paper/enhancement.hpp"
#include "support/data.hpp"

namespace topoprint::test {

/// The authors' enhancement of an FVC2000 DB1_B print, such as "101_1".
inline Mask authors_ridge_map(const std::string& name) {
  return enhance_ridges(read_gray(reference_path("golden/db1b_enhanced/" + name + "_bin.png")));
}

/// Noisy dark rings, `wavelength` pixels apart, about a seeded place near the middle.
inline GrayImage ring_print(std::uint64_t seed, int width = 300, int height = 300, double wavelength = 9) {
  Random random(seed);
  const double centre_x = width * random.uniform(0.4, 0.6);
  const double centre_y = height * random.uniform(0.4, 0.6);
  GrayImage image(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const double phase = 2 * std::numbers::pi * std::hypot(x - centre_x, y - centre_y) / wavelength;
      image(x, y) = static_cast<float>(128 + 80 * std::cos(phase) + random.uniform(-30, 30));
    }
  }
  return image;
}

/// A ridge map with loops at every scale, made without enhancement.
inline Mask speckled_ridge_map(std::uint64_t seed) {
  return map_pixels([](float gray) -> std::uint8_t { return gray < 60 ? 1 : 0; }, ring_print(seed));
}

}  // namespace topoprint::test
