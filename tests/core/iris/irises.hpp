#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "base/random.hpp"
#include "image/filters.hpp"
#include "iris/capture.hpp"
#include "iris/euler_matcher.hpp"
#include "support/data.hpp"
#include "synthetic/eye.hpp"
#include "synthetic/iris_strip.hpp"

namespace topoprint::test {

inline GrayImage strip_for(int subject, int impression = 0) {
  return to_gray(synthesize_iris_strip(1, subject, impression));
}

inline GrayImage eye_for(int subject, int impression = 0, float openness = 1) {
  return to_gray(synthesize_eye({1, subject, impression, openness}));
}

inline EulerCurves curves_of(const GrayImage& image) { return record_of(capture_iris(image)).curves; }

inline const std::vector<float>& population_mean() {
  static const auto mean =
      fit_population_mean(std::array{curves_of(strip_for(90)), curves_of(strip_for(91))});
  return mean;
}

inline EulerCode code_of(const GrayImage& image) { return euler_code(curves_of(image), population_mean()); }

inline float score(const GrayImage& a, const GrayImage& b) {
  return compare_euler_codes(code_of(a), code_of(b)).score;
}

/// One stranger in 10,000 scores about this.
inline constexpr float kStrangerScore = 0.19F;

GrayImage painted(GrayImage image, float gray, const auto& where) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (where(x, y)) image(x, y) = gray;
    }
  }
  return image;
}

/// An open eye with a lid drawn over it, down to `radii` of its pupil below the pupil's centre, and lashes
/// that hang from that by up to `lash_radii`.
inline GrayImage hooded(const GrayImage& photo, float radii, float lash_radii) {
  const auto pupil = find_eye(photo).outlines.pupil;
  const auto [top, bottom] = std::ranges::minmax(pupil, {}, &Point::y);
  const float radius = (bottom.y - top.y) / 2, middle = (top.x + bottom.x) / 2;
  const auto margin = [&, level = top.y + radius](float x) {
    return level + radii * radius + (x - middle) * (x - middle) / 500;
  };
  GrayImage cover(photo.width, photo.height);
  Random random(hash_values(photo.values));
  for (float root = 0; root < photo.width; root += static_cast<float>(random.uniform(3, 12))) {
    const auto lean = static_cast<float>((root - middle) / 260 + random.uniform(-0.15, 0.15));
    const auto length = static_cast<int>(lash_radii * radius * random.uniform(0.4, 1));
    for (int down = -5; down < length; ++down) {
      const Pixel place{static_cast<int>(root + lean * down), static_cast<int>(margin(root) + down)};
      for (int x = place.x; x < place.x + (2 * down < length ? 3 : 2); ++x) {
        if (cover.contains(x, place.y)) cover(x, place.y) = 0.95F;
      }
    }
  }
  const GrayImage lidded = painted(photo, 170, [&](int x, int y) { return y < margin(x); });
  return map_pixels([](float gray, float share) { return gray * (1 - share); }, lidded,
                    gaussian_blur(cover, 0.8F));
}

/// Masks that hide about half of a strip: sectors, lids, the outer half and a chequer.
inline constexpr std::array<bool (*)(int x, int y), 4> kStripMasks{
    [](int x, int) { return (x > 38 && x < 190) || (x > 260 && x < 330); },
    [](int x, int y) { return y > 4 + (x - 324) * (x - 324) / 220 || y > 12 + (x - 108) * (x - 108) / 220; },
    [](int, int y) { return y >= 24; }, [](int x, int y) { return (x / 24 + y / 24) % 2 == 0; }};

}  // namespace topoprint::test
