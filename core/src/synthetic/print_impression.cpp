#include <algorithm>
#include <cmath>
#include <numbers>

#include "image/filters.hpp"
#include "image/resample.hpp"
#include "synthetic/print_stages.hpp"

namespace topoprint::print_stages {
namespace {

/// How the finger meets the sensor.
struct Touch {
  float flaws = 0;     ///< One minus the quality.
  float pressure = 0;  ///< Above zero, ridges print wider than valleys.
  Point half_size;     ///< Of the area in contact.
  Point roll;          ///< From the middle of the skin to the middle of that area.
  Point stretch;       ///< Relative, along each axis.
  Point drag;          ///< How far the rim slips while the middle sticks.
  float twist = 0;     ///< How far the rim turns while the middle sticks, in radians.
};

Touch draw_touch(float quality, Random& random) {
  const float flaws = 1 - quality;
  const auto within = [&](float clean, float worst) {
    return std::lerp(clean, worst, flaws) * draw(random, -1, 1);
  };
  const float pressure = within(0.2F, 0.5F);
  const float size = 1 + 0.08F * pressure - 0.2F * flaws * flaws;
  return {.flaws = flaws,
          .pressure = pressure,
          .half_size = {size * draw(random, 110, 124), size * draw(random, 138, 150)},
          .roll = {within(10, 26), within(10, 26)},
          .stretch = {within(0.015F, 0.06F), within(0.015F, 0.06F)},
          .drag = {within(2, 9), within(2, 9)},
          .twist = within(0.015F, 0.08F)};
}

/// 0 in the middle of the contact and 1 on its rim: a rounded oval that narrows towards the fingertip.
float rim_distance(const Touch& touch, Point place) {
  const float v = place.y / touch.half_size.y;
  const float u = place.x / touch.half_size.x * (1 - 0.07F * std::clamp(v, -1.0F, 1.0F));
  const float squareness = v > 0 ? 0.55F : 0.3F;
  return std::sqrt(u * u + v * v - squareness * std::min(u * u, 1.0F) * std::min(v * v, 1.0F));
}

/// The place on the skin that lands at `place`, which is measured from the middle of the contact.
Point skin_under(const Touch& touch, Point place, float rim) {
  const float slip = std::min(rim * rim, 1.0F);
  return {kSkinWidth / 2.0F + touch.roll.x + place.x * (1 + touch.stretch.x) +
              slip * (touch.drag.x - touch.twist * place.y),
          kSkinHeight / 2.0F + touch.roll.y + place.y * (1 + touch.stretch.y) +
              slip * (touch.drag.y + touch.twist * place.x)};
}

float rise(float low, float high, float value) { return smoothstep((value - low) / (high - low)); }

/// How firmly the skin touches each pixel, from 0 to 1.
Grid<float> contact(const Grid<float>& skin, const Touch& touch, const PrintPose& pose,
                    const SyntheticPrintOptions& options, Random& random) {
  const float scale = options.dpi / 500;
  const auto noise = [&](float grain) {
    return smooth_noise(options.width, options.height, grain * scale, random);
  };
  const auto blotches = noise(42);
  const auto flecks = noise(7);
  const auto grit = noise(2.2F);
  const float radians = pose.degrees * std::numbers::pi_v<float> / 180;
  const float cosine = std::cos(radians) / scale;
  const float sine = std::sin(radians) / scale;

  Grid<float> firmness(options.width, options.height);
  for (int y = 0; y < options.height; ++y) {
    for (int x = 0; x < options.width; ++x) {
      const float right = static_cast<float>(x) - static_cast<float>(options.width - 1) / 2 - pose.x;
      const float down = static_cast<float>(y) - static_cast<float>(options.height - 1) / 2 - pose.y;
      const Point place{cosine * right + sine * down, cosine * down - sine * right};
      const float rim = rim_distance(touch, place) + 0.03F * blotches(x, y);
      if (rim > 1.1F) continue;
      const Point source = skin_under(touch, place, rim);
      const float load = 0.26F + touch.pressure - 0.35F * rim * rim - 1.7F * rise(0.86F, 1.1F, rim) +
                         (0.1F + 0.6F * touch.flaws) * blotches(x, y);
      const float roughness =
          (0.1F + 0.55F * touch.flaws) * flecks(x, y) + (0.2F + 0.45F * touch.flaws) * grit(x, y);
      const float height = sample_bilinear(skin, source.x, source.y) + load + roughness;
      firmness(x, y) =
          rise(-0.45F, 0.7F, height) * (0.88F + 0.2F * std::min(load, 0.6F)) * (1 - rise(1, 1.1F, rim));
    }
  }
  return gaussian_blur(firmness, (0.45F + 0.35F * touch.flaws) * scale);
}

Grid<std::uint8_t> expose(const Grid<float>& firmness, float flaws, Random& random) {
  const float ground = 252 - 22 * flaws;
  const float ink = draw(random, 0, 20) + 50 * flaws;
  const float noise = 1.5F + 12 * flaws * flaws;
  return map_pixels(
      [&](float value) { return to_byte(ground + (ink - ground) * value + noise * draw(random, -1, 1)); },
      firmness);
}

}  // namespace

Grid<std::uint8_t> press_skin(const Grid<float>& skin, const SyntheticPrintOptions& options, Random& random) {
  // Both are drawn even when they are given, so that giving one changes nothing else.
  const float scale = options.dpi / 500;
  const PrintPose pose = options.pose.value_or(
      PrintPose{scale * draw(random, -15, 15), scale * draw(random, -8, 8), draw(random, -15, 15)});
  const Touch touch = draw_touch(options.quality.value_or(draw(random, 0.55, 1)), random);
  return expose(contact(skin, touch, pose, options, random), touch.flaws, random);
}

}  // namespace topoprint::print_stages
