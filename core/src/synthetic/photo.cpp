#include "synthetic/photo.hpp"

#include <cmath>

#include "image/check_grid.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"
#include "synthetic/photo_stages.hpp"

namespace topoprint {
namespace {

using namespace photo_stages;

void check(const SyntheticPhotoOptions& options) {
  check_image_size(options.width, options.height);
  const auto within = [](std::optional<float> value, float low) {
    return !value || (*value >= low && *value <= 1);
  };
  require(within(options.skin, 0), "the skin tone must be from 0 to 1");
  require(within(options.quality, 0), "the quality must be from 0 to 1");
  require(within(options.size, 0.02F), "the finger's size must be from 0.02 to 1");
  print_stages::check_pose(options.pose.value_or(PrintPose{}));
}

Grid<float> blend(const Grid<float>& first, const Grid<float>& second, const Grid<float>& share) {
  return map_pixels([](float a, float b, float part) { return a + part * (b - a); }, first, second, share);
}

/// The background, out of focus or not, with the finger's shadow on it.
Grid<float> paint_backdrop(const SyntheticPhotoOptions& options, const PaintedFinger& finger,
                           Random& random) {
  constexpr int kShadowStep = 8;
  Random scene(options.scene.value_or(random.next()));
  const auto kind =
      options.background.value_or(kPhotoBackgrounds[scene.below(kPhotoBackgrounds.size())].value);
  Grid<float> backdrop = paint_background(kind, options.width, options.height, scene);
  const float defocus =
      draw(scene, -3, 5) * static_cast<float>(std::min(options.width, options.height)) / 1000;
  if (defocus > 0.3F) backdrop = gaussian_blur(backdrop, defocus);
  const float darkness = std::max(0.0F, draw(random, -0.4, 0.5));
  const auto shadow = gaussian_blur(subsample(finger.cover, kShadowStep), 2.5F * finger.zoom);
  for (int y = 0; y < backdrop.height; ++y) {
    for (int x = 0; x < backdrop.width; ++x) {
      backdrop(x, y) *=
          1 - darkness * sample_bilinear(shadow, (static_cast<float>(x) - finger.shadow.x) / kShadowStep,
                                         (static_cast<float>(y) - finger.shadow.y) / kShadowStep);
    }
  }
  return backdrop;
}

}  // namespace

Grid<std::uint8_t> render_photo(const GrayImage& print, const SyntheticPhotoOptions& options) {
  check_finite_grid(print);
  check(options);
  Random random(options.seed);
  const PaintedFinger finger = paint_finger(print, options, random);
  const auto sharp = blend(paint_backdrop(options, finger, random), finger.tone, finger.cover);
  // In pixels of the print, whose ridges are about 9 apart. Away from the plane in focus it doubles.
  const float blur = by_quality(options, 1.3F, 0.5F, random) * finger.zoom;
  auto picture = blend(gaussian_blur(sharp, blur), gaussian_blur(sharp, 2 * blur), finger.distance);
  const float exposure = draw(random, 0.85, 1.1);
  const float noise = by_quality(options, 3.5F, 0.8F, random);
  for (float& value : picture.values) {
    // The sum of three even draws is near enough to a bell curve, and much quicker.
    const std::uint64_t bits = random.next();
    const float bell =
        static_cast<float>((bits & 1023) + (bits >> 10 & 1023) + (bits >> 20 & 1023)) / 512 - 3;
    value = std::clamp(exposure * value + noise * bell, 0.0F, 255.0F);
  }
  compress(picture, by_quality(options, 72, 95, random));
  return map_pixels([](float value) { return to_byte(value); }, picture);
}

Grid<std::uint8_t> synthesize_photo(const SyntheticPrintOptions& finger, SyntheticPhotoOptions options) {
  const auto print = synthesize_print({.seed = finger.seed,
                                       .finger = finger.finger,
                                       .impression = finger.impression,
                                       .pattern = finger.pattern,
                                       .width = print_stages::kSkinWidth,
                                       .height = print_stages::kSkinHeight,
                                       .pose = PrintPose{},
                                       .quality = 1});
  Random person(Random(finger.seed, finger.finger).next() + 1);
  options.seed = Random(person.next(), finger.impression).next();
  options.skin = options.skin.value_or(draw(person, 0, 1));
  return render_photo(to_gray(print), options);
}

}  // namespace topoprint
