#include "iris/eye/pyramid.hpp"

#include <algorithm>

#include "image/resample.hpp"

namespace topoprint {
namespace {

constexpr int kLeastSide = 6;  ///< Pixels: room for a pupil with some iris around it.

}  // namespace

GrayImage halve(const GrayImage& image) {
  GrayImage half(image.width / 2, image.height / 2);
  for (int y = 0; y < half.height; ++y) {
    const float* upper = image.row(2 * y);
    const float* lower = image.row(2 * y + 1);
    float* out = half.row(y);
    for (int x = 0; x < half.width; ++x, upper += 2, lower += 2)
      out[x] = (upper[0] + upper[1] + lower[0] + lower[1]) / 4;
  }
  return half;
}

Pyramid::Pyramid(const GrayImage& photo) : photo_(&photo) {
  while (std::min(level(size() - 1).width, level(size() - 1).height) >= 2 * kLeastSide)
    halvings_.push_back(halve(level(size() - 1)));
}

int Pyramid::level_for(float pixel_width) const {
  int n = 0;
  while (n + 1 < size() && static_cast<float>(2 << n) <= pixel_width) ++n;
  return n;
}

bool Pyramid::contains(Point place) const {
  return place.x >= 0 && place.y >= 0 && place.x <= photo_->width - 1 && place.y <= photo_->height - 1;
}

float Pyramid::sample(int n, Point place) const {
  const float scale = 1.0F / static_cast<float>(1 << n);
  return sample_bilinear(level(n), (place.x + 0.5F) * scale - 0.5F, (place.y + 0.5F) * scale - 0.5F);
}

Point Pyramid::place_of(int n, Point place) {
  const auto scale = static_cast<float>(1 << n);
  return {(place.x + 0.5F) * scale - 0.5F, (place.y + 0.5F) * scale - 0.5F};
}

}  // namespace topoprint
