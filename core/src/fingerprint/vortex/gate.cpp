#include <string>

#include "fingerprint/vortex/regions.hpp"
#include "fingerprint/vortex/signs.hpp"
#include "image/resample.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint::vortex {
namespace {

/// The range of mean ridge periods at 500 dpi, in pixels.
constexpr float kFinestPeriod = 5.5F;
constexpr float kCoarsestPeriod = 15.0F;

/// Finer ridges, in image pixels, are partly aliased.
constexpr float kResolvedPeriod = 3.2F;

// Areas are in square ridge periods. The figures for real prints are from the 1,000 of the seven training
// sets.

/// Regularity of the heart above which a refused region has clear ridges, and so some other flaw.
constexpr float kClearHeart = 0.7F;
/// Whole real prints reach a squareness of 0.76, a part of one that covers half its image the second, and
/// only ruled lines the last.
constexpr float kRatherStraight = 0.83F;
constexpr float kStraight = 0.9F;
constexpr float kRuled = 0.995F;
constexpr float kSmallImage = 600;
/// The share of the area where one wave explains most of the image. Real prints have 0.09 or more, and
/// lattices and lines of text about 0.03.
constexpr float kLeastGoodShare = 0.045F;
/// The summed weight of the vortices, in all and for each unit of area. Real prints have 5 and 0.011 or more.
constexpr float kLeastVortices = 1.5F;
constexpr float kLeastVortexDensity = 0.004F;
/// What is left of a pattern can look much like skin, so there a region must reach the real prints' density
/// and smoothness.
constexpr float kLeastDensityOnPattern = 0.011F;
constexpr float kLeastSmoothnessOnPattern = 0.85F;

/// A patch from a small sensor may be straight and nearly plain, but then it covers this share of a small
/// image, at a usual period in pixels. Photographs are full of small, straight stripes that do not.
constexpr float kPatchFill = 0.2F;
constexpr float kLargestPatchImage = 450;
constexpr float kFinestPatchPeriod = 4.5F;
constexpr float kCoarsestPatchPeriod = 16;
/// The least regularity of its heart, if it curves and if it is straight; and its least smoothness,
/// strength and relief.
constexpr float kLeastPatchHeart = 0.5F;
constexpr float kLeastStraightPatchHeart = 0.6F;
constexpr float kLeastPatchSmoothness = 0.68F;
constexpr float kLeastPatchStrength = 0.6F;
constexpr float kLeastPatchRelief = 0.2F;
constexpr float kLeastPatchVortexDensity = 0.002F;

/// A refused region that is clear, this small and this dominant may well be a scrap of a finger.
constexpr float kLargestScrap = 170;
constexpr float kScrapDominance = 0.5F;
constexpr float kLoneDominance = 0.8F;
/// In image pixels. A smaller image cannot hold enough ridges, unless they are too fine to see.
constexpr int kSmallestImage = 72;
/// A strip that is longer than this, such as an unwrapped iris, is narrow by design.
constexpr int kLongestSmallImage = 300;

struct Texture {
  float area = 0;
  float good_area = 0;   ///< Where one wave explains most of the image, which it never does in a lattice.
  float smoothness = 0;  ///< The mean cosine of twice the turn of the flow over two periods.
  float relief = 0;      ///< The contrast of its ridges, over the standard deviation of the image there.
  float unevenness = 0;  ///< The standard deviation of their frequency, over its mean.
  float vortices = 0;    ///< Their summed weight.
};

struct Spread {
  float mean;
  float deviation;
};

/// Of a value at each node of the wave, weighted by its quality.
Spread spread_of(const Grid<WaveSample>& wave, auto value_at) {
  double mass = kTiny;
  double sum = 0;
  double squares = 0;
  for (int y = 0; y < wave.height; y += 2) {
    for (int x = 0; x < wave.width; x += 2) {
      const double weight = wave(x, y).quality;
      const double value = weight > 0 ? value_at(x, y) : 0;
      mass += weight;
      sum += weight * value;
      squares += weight * value * value;
    }
  }
  return {static_cast<float>(sum / mass),
          static_cast<float>(std::sqrt(std::max(squares - sum * sum / mass, 0.0) / mass))};
}

Texture measure_texture(const Region& region, const VortexPrint& print, const GrayImage& image) {
  constexpr int kTwoPeriods = 5;
  constexpr Ramp kGood{0.5F, 0.8F};
  const Grid<WaveSample>& wave = print.wave;
  const Compass& points = compass();
  const Spread shade = spread_of(wave, [&](int x, int y) {
    const Point place = print.wave_placement.to_image(point_at(x, y));
    return sample_bilinear(image, place.x, place.y);
  });
  const Spread frequency = spread_of(wave, [&](int x, int y) { return wave(x, y).frequency; });
  // The image still shows the pattern that was filtered from the region.
  Texture texture{.relief = region.on_pattern ? 1 : region.contrast / (shade.deviation + kTiny),
                  .unevenness = frequency.deviation / (frequency.mean + kTiny)};
  float pair_mass = kTiny;
  for (int y = 0; y < wave.height; ++y) {
    for (int x = 0; x < wave.width; ++x) {
      const WaveSample sample = wave(x, y);
      if (sample.quality == 0) continue;
      const float quality = quality_of(sample);
      texture.area += kCellArea;
      texture.good_area += kCellArea * kGood(quality);
      for (const Pixel other : {Pixel{x + kTwoPeriods, y}, Pixel{x, y + kTwoPeriods}}) {
        if (!wave.contains(other.x, other.y)) continue;
        const float weight = quality * quality_of(wave(other.x, other.y));
        texture.smoothness += weight * points[2 * std::abs(sample.normal - wave(other.x, other.y).normal)].x;
        pair_mass += weight;
      }
    }
  }
  texture.smoothness /= pair_mass;
  for (const Vortex& vortex : print.vortices) texture.vortices += vortex.weight;
  return texture;
}

/// Points for each sign of a finger: most of them the rounded weights of a logistic regression of the real
/// prints, clean and spoilt, against the regions of 609 pictures and 400 eyes. The median real print has 80
/// points, and the poorest 71.
constexpr float kLeastPoints = 70.3F;
float count_points(const Region& region, const Texture& texture, float period, float image_area) {
  const auto signs = std::to_array<Sign>({
      {region.heart, {0, 1}, 7.1F},                               // It is regular at its best,
      {region.skin_area / region.body_area, {0, 1}, 10.5F},       // and elsewhere too,
      {region.skin_area, {30, 100}, 2.5F},                        // over more than an iris's furrows cover.
      {texture.vortices, {0, 8}, 8.3F},                           // Its ridges end and fork,
      {texture.vortices / texture.area, {0.004F, 0.011F}, 6.0F},  // and do so all over.
      {texture.unevenness, {0.16F, 0.12F}, 8.0F},     // Unlike wood grain, they are evenly spaced.
      {region.squareness, {1, 0.5F}, 6.1F},           // They run in many directions,
      {texture.smoothness, {0.995F, 0.96F}, 2.0F},    // and keep turning,
      {texture.smoothness, {0.73F, 0.81F}, 10.0F},    // but not in a rosette's zigzags.
      {region.dominance, {0, 0.6F}, 6.8F},            // It is the main texture around,
      {texture.area / image_area, {0, 0.35F}, 1.2F},  // and fills its image.
      {region.contrast, {0, 8}, 4.5F},                // It is no faint ripple,
      {texture.relief, {0.11F, 0.25F}, 6.0F},         // nor the grain of a shaded thing,
      {period, {kResolvedPeriod, 6.5F}, 4.8F},        // nor the weave of a canvas.
  });
  return points_of(signs);
}

bool is_patch(const Region& region, const Texture& texture, float period, float image_area) {
  return image_area < kLargestPatchImage && region.body_area > kPatchFill * image_area &&
         period > kFinestPatchPeriod && period < kCoarsestPatchPeriod &&
         region.heart > (region.squareness > kStraight ? kLeastStraightPatchHeart : kLeastPatchHeart) &&
         texture.relief > kLeastPatchRelief && region.squareness < kRuled &&
         region.strength > kLeastPatchStrength && texture.smoothness > kLeastPatchSmoothness &&
         texture.vortices > kLeastPatchVortexDensity * texture.area;
}

bool is_rest_of_pattern(const Region& region, const Texture& texture) {
  return region.on_pattern && (texture.vortices < kLeastDensityOnPattern * texture.area ||
                               texture.smoothness < kLeastSmoothnessOnPattern);
}

[[noreturn]] void throw_no_fingerprint(const char* cause) {
  throw Error(ErrorCode::no_fingerprint, std::string("no fingerprint found: ") + cause);
}

}  // namespace

std::optional<Flaw> flaw_of(const Region& region, const VortexPrint& print, const GrayImage& image) {
  if (print.wave.size() == 0) return Flaw::no_skin;
  const Texture texture = measure_texture(region, print, image);
  const float image_area = static_cast<float>(image.size()) / square(print.period);
  const float points = count_points(region, texture, print.period, image_area);
  if (is_patch(region, texture, print.period, image_area)) return std::nullopt;
  if (texture.good_area <= kLeastGoodShare * texture.area) return Flaw::no_skin;
  // Little of a small image is far enough from its edge to be body, so there the mask counts.
  const float covered = image_area < kSmallImage ? texture.area : std::min(texture.area, region.body_area);
  const bool plain = region.squareness > (2 * covered > image_area ? kStraight : kRatherStraight) ||
                     texture.vortices < std::max(kLeastVortices, kLeastVortexDensity * texture.area) ||
                     is_rest_of_pattern(region, texture);
  if (!plain && points >= kLeastPoints)
    return print.period < kResolvedPeriod ? std::optional(Flaw::too_fine) : std::nullopt;
  // The heart of a very small scrap reaches beyond its ridges, and so is less regular.
  const bool alone = region.dominance > kLoneDominance && region.body_area < kLargestScrap / 2 &&
                     region.heart > kLeastPatchHeart;
  if (region.heart < kClearHeart) return alone ? Flaw::too_small : Flaw::no_skin;
  if (print.period < kResolvedPeriod && !plain && region.dominance > kScrapDominance) return Flaw::too_fine;
  if (region.body_area < kLargestScrap && region.dominance > kScrapDominance && region.squareness < kRuled)
    return Flaw::too_small;
  return plain ? Flaw::too_regular : Flaw::no_skin;
}

void refuse(Flaw flaw, const GrayImage& image) {
  const auto [darkest, brightest] = std::ranges::minmax(image.values);
  if (darkest == brightest) throw_no_fingerprint("the image is one flat shade");
  if (std::min(image.width, image.height) < kSmallestImage &&
      std::max(image.width, image.height) < kLongestSmallImage) {
    throw Error(ErrorCode::too_little_ridge_area,
                "no fingerprint found: the image is too small; use one of more of the finger, at least 96 "
                "pixels each way");
  }
  if (flaw == Flaw::too_fine) {
    throw Error(ErrorCode::wrong_resolution,
                "the resolution is too low to show ridges; use an image of 250 dpi or more");
  }
  if (flaw == Flaw::too_small) {
    throw Error(
        ErrorCode::too_little_ridge_area,
        "no fingerprint found, or too little ridge area to compare; use an image of more of the finger");
  }
  if (flaw == Flaw::too_regular)
    throw_no_fingerprint("the pattern is too regular; a finger's ridges curve, end and fork");
  throw_no_fingerprint(flaw == Flaw::no_skin ? "the image has no smoothly flowing ridges"
                                             : "the image has no ridges");
}

float settle_resolution(float period, std::optional<double> dpi) {
  const auto believed = static_cast<float>(dpi.value_or(kAssumedDpi));
  const float standard_period = period * kAssumedDpi / believed;
  if (standard_period >= kFinestPeriod && standard_period <= kCoarsestPeriod) return believed;
  const float guess = kAssumedDpi * period / kTypicalPeriod;
  if (!dpi) return kAssumedDpi * portable::exp2(std::round(portable::log2(guess / kAssumedDpi)));
  throw Error(ErrorCode::wrong_resolution,
              "the ridges do not fit a resolution of " + std::to_string(std::lround(*dpi)) +
                  " dpi; they suggest about " + std::to_string(std::lround(guess / 50) * 50) +
                  ", so correct the dpi or leave it unset");
}

}  // namespace topoprint::vortex
