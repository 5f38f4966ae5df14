#include "synthetic/eye.hpp"

#include <algorithm>
#include <cmath>

#include "base/portable_math.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"
#include "synthetic/drawing.hpp"
#include "synthetic/iris_strip.hpp"
#include "topoprint/base/error.hpp"

// Lengths are in pixels and tones in grey levels. The eye is drawn about the centre of its iris, before its
// tilt.
namespace topoprint {
namespace {

using namespace drawing;

constexpr int kWidth = 320;
constexpr int kHeight = 240;
constexpr float kCorner = 175;  ///< From the middle of the eye to each corner.
constexpr float kPupilTone = 14;
constexpr float kWhiteTone = 196;
constexpr float kSkinTone = 176;
constexpr float kLashTone = 24;

float mix(float from, float to, float share) { return from + share * (to - from); }
float length_of(float x, float y) { return std::sqrt(x * x + y * y); }

struct Pose {
  Point centre;
  Point axis;  ///< The unit vector towards the right corner.
  float iris_radius = 0;
  Point pupil;
  float pupil_radius = 0;
  float upper = 0;  ///< The row of each lid's margin, in the middle of the eye.
  float lower = 0;

  [[nodiscard]] Point in_eye(int x, int y) const {
    const Point offset{x - centre.x, y - centre.y};
    return {offset.x * axis.x + offset.y * axis.y, offset.y * axis.x - offset.x * axis.y};
  }
  [[nodiscard]] Point in_photo(Point place) const {
    return {centre.x + place.x * axis.x - place.y * axis.y, centre.y + place.x * axis.y + place.y * axis.x};
  }
  /// Both margins meet at the corners, a little below the pupil.
  static float margin(float middle, float x) { return mix(middle, 18, x * x / (kCorner * kCorner)); }
};

Pose draw_pose(Random& person, Random& sitting, float openness) {
  const float tilt = draw(sitting, -0.12, 0.12);
  const float radius = draw(person, 86, 98) * draw(sitting, 0.94, 1.06);
  const float lower = radius * draw(person, 0.85, 1) * draw(sitting, 0.92, 1.05);
  const float upper = -radius * draw(person, 0.68, 0.92) * draw(sitting, 0.88, 1.08);
  const float shut = radius / 2;
  return {.centre = {kWidth / 2.0F + draw(sitting, -24, 24), kHeight / 2.0F + draw(sitting, -10, 10)},
          .axis = {portable::cos(tilt), portable::sin(tilt)},
          .iris_radius = radius,
          .pupil = {draw(person, -4, 4), draw(person, -3, 2)},
          .pupil_radius = radius * draw(person, 0.32, 0.42) * draw(sitting, 0.88, 1.12),
          .upper = mix(shut, upper, openness),
          .lower = mix(shut, lower, openness)};
}

float eyeball_tone(const Grid<float>& iris, const Pose& pose, Point place) {
  const Point from_pupil{place.x - pose.pupil.x, place.y - pose.pupil.y};
  const float inner = length_of(from_pupil.x, from_pupil.y) - pose.pupil_radius;
  const float outer = pose.iris_radius - length_of(place.x, place.y);
  const float turns = portable::atan2(from_pupil.y, from_pupil.x) / kTurn;
  const float depth = inner / (inner + outer);
  const float stroma = sample_bilinear(iris, (turns - std::floor(turns)) * iris.width, depth * iris.height);
  const float white = kWhiteTone - 40 * place.x * place.x / (kCorner * kCorner);
  const float within = mix(kPupilTone, mix(0.85F * stroma, 84, soft_step((7 - outer) / 6)), soft_step(inner));
  return mix(within, white, soft_step(-outer / 4));
}

float tone_at(const Grid<float>& iris, const Pose& pose, Point place) {
  const float above = Pose::margin(pose.upper, place.x) - place.y,
              below = place.y - Pose::margin(pose.lower, place.x);
  const auto dip = [](float distance, float width) { return 1 - soft_step(std::abs(distance) / width - 1); };
  const float lids = soft_step(std::max(above, below) / 1.5F);
  const float eyeball = lids < 1 ? eyeball_tone(iris, pose, place) * (1 - 0.25F * dip(above, 8)) : 0;
  const float crease = 0.16F * dip(above - 44, 4);
  const float skin = kSkinTone * (1 - crease - 0.7F * dip(above - 3, 3) - 0.35F * dip(below - 1, 1.5F));
  return mix(eyeball, std::max(skin, kLashTone), lids);
}

void paint_dot(Grid<float>& photo, Point centre, float radius, float tone, float opacity) {
  const auto reach = static_cast<int>(radius) + 2;
  for (int y = static_cast<int>(centre.y) - reach; y <= static_cast<int>(centre.y) + reach; ++y) {
    for (int x = static_cast<int>(centre.x) - reach; x <= static_cast<int>(centre.x) + reach; ++x) {
      if (!photo.contains(x, y)) continue;
      photo(x, y) =
          mix(photo(x, y), tone, opacity * soft_step(radius - length_of(x - centre.x, y - centre.y)));
    }
  }
}

/// `down` is −1 for lashes that point up from their lid.
void paint_lashes(Grid<float>& photo, const Pose& pose, float margin, int count, float down, Random& random) {
  for (int lash = 0; lash < count; ++lash) {
    const float x = draw(random, -0.85 * kCorner, 0.85 * kCorner);
    Point tip{x, Pose::margin(margin, x) + down * draw(random, 2, 7)};
    float lean = x / kCorner + draw(random, -0.3, 0.3);
    const float curl = draw(random, -0.01, 0.01) + x / kCorner / 50;
    for (auto left = static_cast<int>(draw(random, 14, 34)); left > 0; --left, lean += curl) {
      paint_dot(photo, pose.in_photo(tip), 0.8F, kLashTone, std::min(0.8F, static_cast<float>(left) / 14));
      tip = {tip.x + portable::sin(lean), tip.y + down * portable::cos(lean)};
    }
  }
}

Grid<std::uint8_t> expose(const Grid<float>& scene, Random& random) {
  const Grid<float> focused = gaussian_blur(scene, draw(random, 0.5, 0.9));
  const float exposure = draw(random, 0.9, 1.1);
  const Point lit{draw(random, 100, 220), draw(random, 80, 160)};
  Grid<std::uint8_t> photo(kWidth, kHeight);
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      const float distance = length_of(x - lit.x, y - lit.y) / kWidth;
      const float gray = exposure * (1 - distance * distance / 2) * focused(x, y) + draw(random, -3, 3);
      photo(x, y) = to_byte(gray);
    }
  }
  return photo;
}

}  // namespace

Grid<std::uint8_t> synthesize_eye(const SyntheticEyeOptions& options) {
  require(options.subject >= 0 && options.impression >= 0,
          "the subject and the impression cannot be negative");
  require(options.openness >= 0 && options.openness <= 1, "openness must be from 0 to 1");
  Random person(options.seed, options.subject);
  Random sitting(person.next(), options.impression);
  person.next();  // A strip draws its lids' droop here, and the same iris must follow.
  const Grid<float> iris = draw_iris(person);
  const Pose pose = draw_pose(person, sitting, options.openness);

  Grid<float> scene(kWidth, kHeight);
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) scene(x, y) = tone_at(iris, pose, pose.in_eye(x, y));
  }
  for (std::size_t highlights = 1 + sitting.below(2); highlights > 0; --highlights) {
    const Point place{draw(sitting, -30, 30), draw(sitting, -10, 34)};
    const float radius = draw(sitting, 3, 5);
    if (place.y > pose.upper + radius) paint_dot(scene, pose.in_photo(place), radius, 320, 1);
  }
  // The upper lashes turn down as the lid closes.
  paint_lashes(scene, pose, pose.upper, 110, options.openness > 0.3F ? -1 : 1, sitting);
  paint_lashes(scene, pose, pose.lower + 5, 30, 1, sitting);
  return expose(scene, sitting);
}

}  // namespace topoprint
