#include <string>

#include "fingerprint/vortex/extraction.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint::vortex {
namespace {

/// The range of mean ridge periods at 500 dpi, in pixels.
constexpr float kFinestPeriod = 5.5F;
constexpr float kCoarsestPeriod = 15.0F;

/// Finer ridges, in image pixels, are partly aliased.
constexpr float kResolvedPeriod = 3.2F;

// Areas are in square ridge periods. A whole finger, laid flat, has 400 to 1800.
constexpr float kCellArea = kCoarseStep * kCoarseStep / (kWorkingPeriod * kWorkingPeriod);
constexpr float kLeastGoodArea = 4;
constexpr float kLeastClearArea = 50;
/// A scrap up to this size may well have straight ridges and no vortex.
constexpr float kScrapArea = 170;
/// A print larger than this curves through every direction, and is more periodic than roofs and fences.
constexpr float kLargeArea = 1400;
constexpr float kBuiltPeriodicity = 0.4F;
/// Clear prints have a likeness near 0.6 and the poorest near 0.2. Most photographs stay below this.
constexpr float kLeastLikeness = 0.095F;
/// Squareness that only ruled lines reach, that no more than a scrap reaches, and that a large print seldom
/// does.
constexpr float kRuled = 0.995F;
constexpr float kStraight = 0.95F;
constexpr float kBuilt = 0.5F;
/// In summed weight: in all, and for each unit of clear area. Prints have ten times the density.
constexpr float kLeastVortices = 2.0F;
constexpr float kLeastVortexDensity = 0.004F;

struct Texture {
  float area = 0;
  float clear_area = 0;  ///< Weighted by quality.
  float good_area = 0;   ///< Where one wave explains most of the image, which it never does in a lattice.
  float squareness = 0;  ///< 1 if the flow keeps to one direction and its perpendicular, as made things do.
  float smoothness = 0;  ///< The mean cosine of twice the turn of the flow over two periods.
};

Texture measure_texture(const Grid<WaveSample>& wave) {
  constexpr int kTwoPeriods = 5;
  const Compass& points = compass();
  Texture texture;
  Point quadrupled;
  float mass = kTiny;
  float pair_mass = kTiny;
  for (int y = 0; y < wave.height; ++y) {
    for (int x = 0; x < wave.width; ++x) {
      const WaveSample sample = wave(x, y);
      if (sample.quality == 0) continue;
      const float quality = quality_of(sample);
      texture.area += kCellArea;
      texture.clear_area += kCellArea * quality;
      texture.good_area += kCellArea * ramp(quality, 0.5F, 0.8F);
      quadrupled += square(quality) * points[4 * sample.normal % 512];
      mass += square(quality);
      for (const Pixel other : {Pixel{x + kTwoPeriods, y}, Pixel{x, y + kTwoPeriods}}) {
        if (!wave.contains(other.x, other.y)) continue;
        const float weight = quality * quality_of(wave(other.x, other.y));
        texture.smoothness += weight * points[2 * std::abs(sample.normal - wave(other.x, other.y).normal)].x;
        pair_mass += weight;
      }
    }
  }
  texture.squareness = length(quadrupled) / mass;
  texture.smoothness /= pair_mass;
  return texture;
}

/// The mean share of a tile's power that is one wave of about the working period. The edges in a photograph
/// pass for one or two ridges, but not for the six that cross a tile.
float measure_periodicity(const RidgeField& field, const Foreground& foreground) {
  constexpr int kStride = kTileSide / 2;
  float sum = 0;
  float count = kTiny;
  for (int y = 0; y + kTileSide <= field.contrast.height; y += kStride) {
    for (int x = 0; x + kTileSide <= field.contrast.width; x += kStride) {
      if (foreground.depth((x + kStride) / kCoarseStep, (y + kStride) / kCoarseStep) < kWorkingPeriod)
        continue;
      const TilePeak peak = find_tile_peak(field.contrast, {x, y});
      const float ratio = peak.cycles * kWorkingPeriod / kTileSide;
      sum += ratio > 0.62F && ratio < 1.6F ? peak.share : 0;
      ++count;
    }
  }
  return sum / count;
}

}  // namespace

void refuse_as_no_fingerprint(const char* cause) {
  throw Error(ErrorCode::no_fingerprint, std::string("no fingerprint found: ") + cause);
}

void require_fingerprint(const RidgeField& field, const Foreground& foreground, const VortexPrint& print) {
  const Texture texture = measure_texture(print.wave);
  const float periodicity = measure_periodicity(field, foreground);
  // All three count for a print: it is periodic, its flow is smooth (0.87 at the worst), and it is not
  // square.
  const float likeness = periodicity + (texture.smoothness - 0.87F) - texture.squareness / 4;
  const bool built =
      texture.area > kLargeArea && texture.squareness > kBuilt && periodicity < kBuiltPeriodicity;
  if (likeness < kLeastLikeness || texture.good_area < kLeastGoodArea || built) {
    refuse_as_no_fingerprint("the image has no smoothly flowing ridges");
  }
  float vortices = 0;
  for (const Vortex& vortex : print.vortices) vortices += vortex.weight;
  const bool plain = texture.squareness > kStraight ||
                     vortices < std::max(kLeastVortices, kLeastVortexDensity * texture.clear_area);
  if (plain && (texture.area > kScrapArea || texture.squareness > kRuled)) {
    refuse_as_no_fingerprint("the pattern is too regular; a finger's ridges curve, end and fork");
  }
  if (plain || texture.clear_area < kLeastClearArea) {
    throw Error(
        ErrorCode::too_little_ridge_area,
        "no fingerprint found, or too little ridge area to compare; use an image of more of the finger");
  }
}

float settle_resolution(float period, std::optional<double> dpi) {
  if (period < kResolvedPeriod) {
    throw Error(ErrorCode::wrong_resolution,
                "the resolution is too low to show ridges; use an image of 250 dpi or more");
  }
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
