#include "base/portable_math.hpp"
#include "fingerprint/photo/stages.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"

namespace topoprint::photo {
namespace {

/// A pad is flatter than the finger is round: it is unrolled as a cylinder of this many radii.
constexpr float kCurve = 1.2F;
/// The unrolled skin reaches this many radii to each side.
constexpr float kReach = 1.08F;
/// Skin counts fully this many radii inside the outline, and not at all nearer than the second. Nearer lie
/// the error of the outline, the background's blur, and ridges too foreshortened to use.
constexpr float kFullInset = 0.14F;
constexpr float kLeastInset = 0.07F;

float across_of(const FingerOutline& outline, float step, float column) {
  const float curve = kCurve * outline.radius;
  return curve * portable::sin((column * step - kReach * outline.radius) / curve);
}

}  // namespace

Point roll_up(const FingerOutline& outline, float step, Point pixel) {
  return outline.place(across_of(outline, step, pixel.x), pixel.y * step);
}

Skin unroll(Pyramid& pyramid, const FingerOutline& outline, float step) {
  // The level nearest to the step, so that the noise of a large photo averages out.
  int depth = 0;
  while (static_cast<float>(2 << depth) < 1.3F * step) ++depth;
  const GrayImage& level = pyramid.level(depth);
  const float zoom = 1 / static_cast<float>(1 << depth);
  const Point last = point_at(level.width - 1, level.height - 1);
  const float radius = outline.radius;
  const int width = nearest(2 * kReach * radius / step) + 1;
  const int height = nearest(outline.pad_length() / step);
  std::vector<float> acrosses(width);
  for (int x = 0; x < width; ++x) acrosses[x] = across_of(outline, step, static_cast<float>(x));

  Skin skin{.tone = {width, height}, .inside = {width, height}};
  for (int y = 0; y < height; ++y) {
    const float down = static_cast<float>(y) * step;
    const float margin = kLeastInset * radius;
    const float half_width = std::min(outline.half_width(down - margin), outline.half_width(down + margin));
    const float to_bottom = static_cast<float>(height - 1 - y) * step + margin;
    for (int x = 0; x < width; ++x) {
      // Beyond the outline the last of the skin is repeated, so that no filter sees the background.
      const float limit = std::max(0.0F, half_width - margin);
      const Point place =
          zoom * outline.place(std::clamp(acrosses[x], -limit, limit), std::max(down, margin));
      skin.tone(x, y) = std::max(0.0F, sample_bilinear(level, place.x, place.y));
      const float to_frame = std::min({place.x, place.y, last.x - place.x, last.y - place.y}) / zoom + margin;
      const float inset = std::min({half_width - std::abs(acrosses[x]), down, to_bottom, to_frame});
      skin.inside(x, y) = ramp(inset, margin, kFullInset * radius);
    }
  }
  return skin;
}

Grid<float> relative_ripple(const Skin& skin, Band band) {
  const auto ripple = map_pixels(
      [](float tone, float mean, float inside) { return inside * (tone - mean) / (mean + kBlackLevel); },
      skin.tone, gaussian_blur(skin.tone, band.shading), skin.inside);
  return gaussian_blur(ripple, band.grain);
}

}  // namespace topoprint::photo
