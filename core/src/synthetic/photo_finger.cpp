#include <algorithm>
#include <cmath>
#include <numbers>

#include "image/filters.hpp"
#include "image/resample.hpp"
#include "synthetic/photo_stages.hpp"

namespace topoprint::photo_stages {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
/// Grey values of fully lit skin.
constexpr float kPalestSkin = 215;
constexpr float kDarkestSkin = 60;

/// The height of the skin that left a print: about 1 on ridges, -1 in valleys, and 0 where nothing printed.
struct Relief {
  Grid<float> height;
  Point centre;
};

Relief relief_of(const GrayImage& print) {
  const auto ink = map_pixels(std::minus(), gaussian_blur(print, 5), print);
  const auto spread =
      map_pixels([](float energy) { return std::sqrt(energy); },
                 gaussian_blur(map_pixels([](float value) { return value * value; }, ink), 8));
  const float faint = 0.2F * std::ranges::max(spread.values) + 1e-3F;
  const auto printed =
      map_pixels([=](float local) { return std::clamp(2 * local / faint - 1, 0.0F, 1.0F); }, spread);
  Relief relief{map_pixels([](float value, float local,
                              float share) { return share * std::clamp(value / (local + 1), -1.3F, 1.3F); },
                           ink, spread, printed)};
  double mass = 1e-9;
  double sum_x = 0;
  double sum_y = 0;
  for (int y = 0; y < print.height; ++y) {
    for (int x = 0; x < print.width; ++x) {
      if (!print.contains(x - 2, y - 2) || !print.contains(x + 2, y + 2)) relief.height(x, y) = 0;
      mass += printed(x, y);
      sum_x += printed(x, y) * static_cast<float>(x);
      sum_y += printed(x, y) * static_cast<float>(y);
    }
  }
  relief.centre = {static_cast<float>(sum_x / mass), static_cast<float>(sum_y / mass)};
  return relief;
}

/// Lengths are in radii, from the middle of the pad, with the tip towards negative v.
struct Shape {
  float radius;  ///< In pixels of the print: a finger is 14 to 19 mm wide.
  float tip;
  float cap;
  float taper;
  float end;    ///< Far off, if the finger runs on to the frame.
  float curve;  ///< The share of a half cylinder that the pad's curve makes.

  explicit Shape(Random& random)
      : radius(draw(random, 138, 187)),
        tip(draw(random, 1.25, 1.7)),
        cap(draw(random, 1, 1.5)),
        taper(draw(random, -0.02, 0.08)),
        end(random.below(4) == 0 ? draw(random, 1.6, 2.6) : 1e3F),
        curve(draw(random, 0.7, 1)) {}

  /// The surface's slope at a place: a vector of length 0 on its crest and 1 on its rim.
  [[nodiscard]] Point slope(float u, float v) const {
    return {u / (1 + taper * std::clamp(v, -2.0F, 5.0F)),
            std::min(0.0F, (v + tip) / cap - 1) + std::max(0.0F, v - end + 1)};
  }
};

struct Light {
  Point side;  ///< Where it comes from, as a slope.
  float ambient;
  float gloss;    ///< The grey levels that a highlight adds.
  float pigment;  ///< How much lighter ridges are than valleys, either way of the mean.
  float relief;   ///< How much their flanks catch the side light.

  Light(const SyntheticPhotoOptions& options, Random& random)
      : side{draw(random, -0.7, 0.7), draw(random, -0.7, 0.7)},
        ambient(draw(random, 0.35, 0.75)),
        gloss(draw(random, 0, 70)),
        pigment(by_quality(options, 0.04F, 0.14F, random)),
        relief(pigment * draw(random, 0, 1.5)) {}
};

PrintPose draw_pose(const SyntheticPhotoOptions& options, float radius, Random& random) {
  const auto within = [&](int side) {
    return draw(random, -1, 1) * std::max(0.0F, static_cast<float>(side) / 2 - 1.5F * radius);
  };
  return options.pose.value_or(
      PrintPose{within(options.width), within(options.height), draw(random, -180, 180)});
}

}  // namespace

PaintedFinger paint_finger(const GrayImage& print, const SyntheticPhotoOptions& options, Random& random) {
  const int width = options.width;
  const int height = options.height;
  const Relief relief = relief_of(print);
  const Shape shape(random);
  const Light light(options, random);
  const float radius =
      options.size.value_or(draw(random, 0.3, 0.62)) * static_cast<float>(std::min(width, height)) / 2;
  const PrintPose pose = draw_pose(options, radius, random);
  const float skin = kPalestSkin + (kDarkestSkin - kPalestSkin) * options.skin.value_or(draw(random, 0, 1));
  // A scan shows the skin from behind, so a plain camera sees its mirror image.
  const float handedness = options.front_camera.value_or(random.below(4) == 0) ? 1 : -1;
  const Point tilt{draw(random, -0.25, 0.25), draw(random, -0.35, 0.35)};
  const float roll = draw(random, -0.15, 0.15);
  const auto mottle = smooth_noise(width, height, std::max(1.0F, radius / 6), random);
  const Point along{std::cos(pose.degrees * kPi / 180), std::sin(pose.degrees * kPi / 180)};

  PaintedFinger finger{.tone = {width, height},
                       .cover = {width, height},
                       .distance = {width, height, 1},
                       .shadow = {0.4F * radius * (light.side.y * along.y - light.side.x * along.x),
                                  -0.4F * radius * (light.side.x * along.y + light.side.y * along.x)},
                       .zoom = radius / shape.radius};
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      const float x = (static_cast<float>(2 * column - width) / 2 - pose.x) / radius;
      const float y = (static_cast<float>(2 * row - height) / 2 - pose.y) / radius;
      const float u = x * along.x + y * along.y;
      const float v = y * along.x - x * along.y;
      const Point slope = shape.slope(u, v);
      const float outward = slope.x * slope.x + slope.y * slope.y;
      if (outward >= 1) continue;
      const float arc = std::asin(shape.curve * slope.x) / shape.curve + roll;
      const Point place{relief.centre.x + handedness * arc * shape.radius,
                        relief.centre.y + v * shape.radius};
      const float ridge = sample_bilinear(relief.height, place.x, place.y);
      const float flank =
          ridge - sample_bilinear(relief.height, place.x + handedness * light.side.x, place.y + light.side.y);
      const float facing = (std::sqrt(1 - outward) + light.side.x * slope.x + light.side.y * slope.y) /
                           std::sqrt(1 + light.side.x * light.side.x + light.side.y * light.side.y);
      const float shade = light.ambient + (1 - light.ambient) * std::max(0.0F, facing);
      const float highlight = std::exp(40 * (facing - 1)) * (1 + 0.3F * ridge);
      finger.tone(column, row) =
          light.gloss * highlight +
          skin * shade * (1 + 0.04F * mottle(column, row) + light.pigment * ridge + light.relief * flank);
      finger.cover(column, row) = std::min(1.0F, (1 - outward) * radius / 3);
      finger.distance(column, row) =
          std::min(1.0F, std::abs(1 - std::sqrt(1 - outward) + tilt.x * u + tilt.y * v));
    }
  }
  return finger;
}

}  // namespace topoprint::photo_stages
