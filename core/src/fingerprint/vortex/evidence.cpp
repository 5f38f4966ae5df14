#include "base/dense.hpp"
#include "fingerprint/vortex/comparison.hpp"
#include "image/resample.hpp"

namespace topoprint::vortex {
namespace {

/// Under the finished warp, partners lie within about this distance and angle.
constexpr float kPairDistance = 3.0F;
constexpr float kPairAngle = 0.3F;
/// In squares of the above.
constexpr float kWorstMisfit = 6.0F;
/// In cells of the phase check. Two fingers are often in phase over a patch of the first size.
constexpr float kInPhasePadding = 110;
constexpr float kIncoherentPadding = 35;
/// Skin stretches less than this as a whole. The cap lets a print match an enlargement of itself.
constexpr float kLargestScaleChange = 0.15F;
/// By the mean cosine of the phase difference around a vortex.
constexpr Ramp kLocked{0.3F, 0.9F};
/// Added to the patches met, so that a few lucky ones say little.
constexpr float kPatchPadding = 5;
/// By the area of the smaller print, in square periods. Whole prints have 500 to 1500, and a patch of 160
/// pixels 300.
constexpr Ramp kSmallness{650, 400};
/// In cells of the phase check.
constexpr float kMiddlePadding = 5;
/// A contradiction, by the incoherent area in square periods and by its share of the middle. Of 3,500 pairs
/// of one finger that match, 99% have less than 30 and 0.05.
constexpr Ramp kLargeConflict{30, 75};
constexpr Ramp kCentralConflict{0.06F, 0.16F};
/// By the shear where they do agree. Shared overlays had at most 0.15, and dragged fingers that disagree 0.15
/// to 0.5.
constexpr Ramp kRigid{0.21F, 0.13F};

/// Like the value near 0, and like its root far from 0, so that no clear match outweighs all doubtful ones.
float soften(float value) { return std::copysign(std::sqrt(1 + std::abs(value)) - 1, value); }

/// The share of the overlap that has a property. `trust` turns a cell's overlap into its weight, and `degree`
/// its value into 0 to 1. The overlap is padded with cells that lack the property, so a small one says
/// little.
float share_of(const Grid<float>& overlap, auto trust, const Grid<float>& values, auto degree,
               float padding) {
  const auto weights = map_pixels(trust, overlap);
  return dot(weights.values, map_pixels(degree, values).values) / (sum_of(weights.values) + padding);
}

/// Whatever two images share besides a finger, such as a form or a leftover print, lies around the fingers.
/// If it is what was aligned, the fingers lie on each other in the middle of the overlap, and disagree. A
/// dragged finger may disagree too, where the warp lost its way, but then the rest is sheared, which an
/// overlay never is.
float measure_contradiction(const PhaseCheck& check) {
  const float conflict =
      kCheckArea * dot(check.overlap.values, map_pixels(kIncoherent, check.coherence).values);
  if (kLargeConflict(conflict) == 0) return 0;
  const auto agreeing = map_pixels([](float weight, float cosine) { return weight * kInPhase(cosine); },
                                   check.overlap, check.in_phase);
  const float shear =
      std::sqrt(dot(agreeing.values, check.squared_shear.values) / (sum_of(agreeing.values) + kTiny));
  if (kRigid(shear) == 0) return 0;
  const float central = share_of(
      map_pixels(std::multiplies(), check.overlap, weigh_middle(check.overlap)),
      [](float weight) { return weight; }, check.coherence, kIncoherent, kMiddlePadding);
  return kLargeConflict(conflict) * kCentralConflict(central) * kRigid(shear);
}

}  // namespace

std::vector<VortexPair> pair_vortices(const Skin& a, const Skin& b, const Warp& warp) {
  std::vector<VortexPair> options;
  for (int i = 0; i < static_cast<int>(a.marks.size()); ++i) {
    const Warp::Local local = warp.near(a.marks[i].place);
    const Point direction = unit(local.stretch(a.marks[i].direction));
    for (int j = 0; j < static_cast<int>(b.marks.size()); ++j) {
      const float distance = squared_length(b.marks[j].place - local.place) * (1 / square(kPairDistance));
      if (distance > kWorstMisfit) continue;
      const float misfit = distance + squared_length(direction - b.marks[j].direction) / square(kPairAngle);
      if (misfit < kWorstMisfit) options.push_back({i, j, portable::exp(-misfit / 2)});
    }
  }
  std::ranges::stable_sort(options, std::greater(), &VortexPair::strength);
  std::vector<VortexPair> pairs;
  for (const VortexPair& option : options) {
    const auto clashes = [&](const VortexPair& pair) { return pair.a == option.a || pair.b == option.b; };
    if (std::ranges::none_of(pairs, clashes)) pairs.push_back(option);
  }
  return pairs;
}

VortexEvidence weigh_evidence(const Skin& a, const Skin& b, const Findings& findings, bool use_phase) {
  const auto& [alignment, pairs, check] = findings;
  float matched = 0;
  float locked = 0;
  for (const VortexPair& pair : pairs) {
    matched += pair.strength * std::sqrt(a.marks[pair.a].weight * b.marks[pair.b].weight);
    const Point cell = 1 / kCheckPixels * a.marks[pair.a].place;
    locked += pair.strength * kLocked(sample_bilinear(check.in_phase, cell.x, cell.y));
  }
  // Agreement is as unlikely by chance in a poor patch as in a clear one, but only a clear one can disagree.
  // Both are shares, because areas would make the scores of impostors depend on the size of the sensor.
  const float in_phase = share_of(
      check.overlap, [](float weight) { return std::sqrt(std::sqrt(weight)); }, check.in_phase, kInPhase,
      kInPhasePadding);
  const float incoherent = share_of(
      check.overlap, [](float weight) { return square(weight); }, check.coherence, kIncoherent,
      kIncoherentPadding);
  const float scale = check.scale * a.unit_of(Ruler::resolution) / b.unit_of(Ruler::resolution);
  const float area =
      kCheckArea * sum_of(map_pixels([](float weight) { return std::sqrt(weight); }, check.overlap).values);
  const auto of_phase = [&](float value) { return use_phase ? value : 0; };
  return {soften(alignment.seed.support),
          soften(matched),
          of_phase(soften(locked)),
          of_phase(soften(alignment.phase_odds)),
          of_phase(in_phase),
          of_phase(incoherent),
          check.flow_disagreement,
          std::min(std::abs(portable::log(scale)), kLargestScaleChange),
          soften(area),
          soften(alignment.vortex_odds),
          of_phase(alignment.phase_odds / (static_cast<float>(alignment.patches) + kPatchPadding)),
          check.flow_error,
          check.shear,
          kSmallness(check.area),
          of_phase(measure_contradiction(check))};
}

}  // namespace topoprint::vortex
