// Asks whether the inside of an outline is a finger's skin, from the spectra of tiles across it.
#include "fingerprint/photo/stages.hpp"
#include "fingerprint/vortex/extraction.hpp"

namespace topoprint::photo {
namespace {

/// The radius in pixels at which the skin is surveyed, and the fewest ridges across the finger that count.
/// Slower waves are edges, or shading.
struct Scale {
  float radius;
  float fewest_ridges;
};
/// A finger is 25 to 70 ridges wide, and a tile measures periods of 4 to 9 pixels best.
constexpr Scale kCoarseRidges{104, 20};
constexpr Scale kFineRidges{160, 40};
/// In square ridge periods. With this much at the first scale, the second is not tried.
constexpr float kAmpleArea = 650;
constexpr Band kBand{.grain = 0.8F, .shading = 2.2F};
constexpr int kStride = 24;
/// The share of a tile's power in its strongest wave. Faint ridges on dark skin are near the foot of this.
constexpr Ramp kWaveShare{0.06F, 0.25F};
/// How many of its eight neighbours share a tile's wave. In noise, up to two do.
constexpr Ramp kAgreement{2, 5};
/// The tiles of one finger agree on the period within this ratio.
constexpr float kPeriodSpread = 1.4F;
/// And neighbours agree on the amplitude within this one. The tiles on and beside a plain edge do not.
constexpr float kAmplitudeSpread = 2.5F;
/// In grey levels. Anything fainter is rounding.
constexpr float kFaintestAmplitude = 0.3F;

/// In pixels of the photo. Anything finer is grain, or the blocks of a JPEG file.
constexpr float kFinestPeriod = 3.3F;

struct Tile {
  Point place;
  float cycles = 0;
  float weight = 0;
  float amplitude = 0;
  Point flow;  ///< A unit vector at twice the angle of the normal.
};

/// How much of a wave is left between the two filters.
float band_gain(float cycles) {
  constexpr float kLeastGain = 0.4F;  // Waves further from the band are no ridges.
  const auto kept_by = [=](float sigma) {
    return portable::exp(-square(kTurn * cycles / kTileSide * sigma) / 2);
  };
  return std::max(kept_by(kBand.grain) * (1 - kept_by(kBand.shading)), kLeastGain);
}

/// Ridges run on from tile to tile. The chance waves of noise do not.
void discount_loners(std::vector<Tile>& tiles) {
  for (Tile& tile : tiles) {
    float agreement = 0;
    for (const Tile& other : tiles) {
      if (&other != &tile && within_ratio(tile.cycles, other.cycles, kPeriodSpread) &&
          within_ratio(tile.amplitude, other.amplitude, kAmplitudeSpread) &&
          squared_length(other.place - tile.place) < square(1.5F * kStride))
        agreement += inner(tile.flow, other.flow);
    }
    tile.weight *= kAgreement(agreement);
  }
}

/// The value below which lies this share of the tiles' weight.
float weighted_quantile(std::vector<Tile>& tiles, float Tile::* value, float share) {
  std::ranges::stable_sort(tiles, {}, value);
  float left = 0;
  for (const Tile& tile : tiles) left += share * tile.weight;
  for (const Tile& tile : tiles) {
    left -= tile.weight;
    if (left <= 0) return tile.*value;
  }
  return tiles.back().*value;
}

RidgeSurvey survey_at(Pyramid& pyramid, const FingerOutline& outline, Scale scale) {
  const float step = outline.radius / scale.radius;
  const Skin skin = unroll(pyramid, outline, step);
  const Grid<float> ripple = relative_ripple(skin, kBand);
  RidgeSurvey survey;
  std::vector<Tile> tiles;
  for (int y = 0; y + kTileSide <= ripple.height; y += kStride) {
    for (int x = (ripple.width - kTileSide) % kStride / 2; x + kTileSide <= ripple.width; x += kStride) {
      const Pixel middle{x + kTileSide / 2, y + kTileSide / 2};
      if (skin.inside(middle.x, middle.y) < 1) continue;
      const float tone = skin.tone(middle.x, middle.y);
      survey.brightness += tone;
      const TilePeak peak = find_tile_peak(ripple, {x, y});
      const float amplitude = peak.amplitude / band_gain(peak.cycles) * (tone + kBlackLevel);
      survey.samples.push_back({roll_up(outline, step, point_at(middle.x, middle.y)), amplitude});
      if (peak.share <= kWaveShare.none || amplitude < kFaintestAmplitude) continue;
      if (2 * scale.radius * peak.cycles < scale.fewest_ridges * kTileSide ||
          step * kTileSide < kFinestPeriod * peak.cycles)
        continue;
      tiles.push_back({point_at(x, y), peak.cycles, kWaveShare(peak.share), amplitude,
                       turned(peak.direction, peak.direction)});
    }
  }
  const auto count = static_cast<float>(survey.samples.size());
  survey.brightness /= std::max(count, 1.0F);
  if (tiles.empty()) return survey;

  discount_loners(tiles);
  const float median = weighted_quantile(tiles, &Tile::cycles, 0.5F);
  std::erase_if(tiles, [&](const Tile& tile) { return !within_ratio(tile.cycles, median, kPeriodSpread); });

  float mass = 0;
  float cycles = 0;
  Point doubled;
  Point quadrupled;
  for (const Tile& tile : tiles) {
    mass += tile.weight;
    cycles += tile.weight * tile.cycles;
    doubled += tile.weight * tile.flow;
    quadrupled += tile.weight * turned(tile.flow, tile.flow);
  }
  if (mass == 0) return survey;
  // An outline that is mostly off the photo must not pass on a few tiles.
  constexpr float kTilesOfHalfAPad = 45;
  survey.clarity = mass / std::max(count, kTilesOfHalfAPad);
  survey.area = mass * square(kStride * cycles / (kTileSide * mass));
  survey.turning = 1 - std::max(length(doubled), length(quadrupled)) / mass;
  survey.period = step * kTileSide * mass / cycles;
  survey.amplitude = weighted_quantile(tiles, &Tile::amplitude, 0.7F);
  return survey;
}

}  // namespace

RidgeSurvey survey_ridges(Pyramid& pyramid, const FingerOutline& outline, bool thorough) {
  RidgeSurvey coarse = survey_at(pyramid, outline, kCoarseRidges);
  if (!thorough || coarse.area >= kAmpleArea ||
      2 * outline.radius < kFinestPeriod * kFineRidges.fewest_ridges)
    return coarse;
  RidgeSurvey fine = survey_at(pyramid, outline, kFineRidges);
  return std::move(fine.area > coarse.area ? fine : coarse);
}

}  // namespace topoprint::photo
