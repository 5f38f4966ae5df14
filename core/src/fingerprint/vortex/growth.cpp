#include "fingerprint/vortex/growth.hpp"

#include <tuple>

namespace topoprint::vortex {
namespace {

/// Where a patch is sampled, in cells from its centre.
constexpr std::array<Pixel, 9> kPatchSamples{
    {{0, 0}, {-2, -1}, {1, -2}, {2, 1}, {-1, 2}, {-1, -2}, {2, -1}, {1, 2}, {-2, 1}}};

/// Measurement noise: the standard deviations of a clear patch under the true warp, in radians.
constexpr float kFlowNoise = 0.09F;
constexpr float kPhaseNoise = 0.4F;
/// A measurement is not worth an update if the prediction's variance is below this share of its noise.
constexpr float kFlowWorth = 0.3F;
constexpr float kPhaseWorth = 0.15F;
/// Beyond this standard deviation of the prediction, in radians, a patch could lock on to any of several
/// ridges.
constexpr float kMostPhaseSigma = 4.0F;
/// The mean cosine of the phase error, and the length of its mean, that speak neither for nor against.
constexpr float kNeutralPhase = 0.6F;
constexpr float kNeutralSteadiness = 0.85F;
/// The odds, before looking at its error, that a steady patch shows the true phase.
constexpr float kPatchOdds = 2.5F;
/// Steadiness is the length of a patch's mean phase difference: that of noise, the least that can steer the
/// warp, and that of a clear patch under the true warp.
constexpr float kNoiseSteadiness = 0.5F;
constexpr float kLeastSteadiness = 0.55F;
constexpr float kFullSteadiness = 0.95F;
/// Validation gates: the largest squared innovation, over its variance, that is no outlier.
constexpr float kFlowGate = 6;
constexpr float kVortexGate = 14;
/// The least probability of being the true partner at which a measurement updates the warp.
constexpr float kLeastPhaseBelief = 0.3F;
constexpr float kLeastVortexBelief = 0.5F;

/// How far a vortex strays between impressions, in pixels, and turns, in radians. Pressure makes an ending
/// into a fork beside it.
constexpr float kVortexNoise = 1.6F;
constexpr float kDirectionNoise = 0.2F;
/// Vortices of about the right direction that another finger has in a square pixel.
constexpr float kChanceDensity = 0.0009F;
/// The chance that a fully trusted vortex is found again in a clear impression.
constexpr float kRepeatability = 0.85F;

}  // namespace

Growth::Growth(const Skin& a, const Skin& b, const Seed& seed, const GrowthPlan& plan)
    : filter_(a.extent(), a.marks[seed.a].place, b.marks[seed.b].place, seed.turn, plan.suppleness),
      a_(a),
      b_(b),
      plan_(plan),
      frontier_(a, seed.a),
      result_{.seed = seed, .inverted = plan.inverted} {
  taken_[seed.b] = true;
}

const Alignment& Growth::grow(float patience, int patches) {
  while (result_.patches < patches && result_.odds() > result_.peak_odds / 2 - patience &&
         frontier_.advance()) {
    frontier_.for_each_mark([&](int mark) { meet_vortex(a_.marks[mark]); });
    frontier_.spread(meet_patch(frontier_.centre()));
    result_.peak_odds = std::max(result_.peak_odds, result_.odds());
  }
  result_.warp = filter_.warp();
  return result_;
}

/// Returns how well the patch agreed, from 0 to 1, or -1 if either print is missing there.
float Growth::meet_patch(Pixel centre) {
  const Grid<WaveSample>& wave = a_.print.wave;
  if (!wave.contains(centre.x, centre.y) || wave(centre.x, centre.y).quality == 0) return -1;
  const Point place = kCoarseStep * point_at(centre.x, centre.y);
  Warp::Local local = filter_.warp().near(place);
  const WaveSample there = b_.sample_at(local.place);
  if (there.quality == 0) return -1;
  ++result_.patches;
  if (meet_flow(place, local, wave(centre.x, centre.y), there)) local = filter_.warp().near(place);
  if (!plan_.use_phase) return 1;
  const Patch patch = compare_patch(centre, local, there);
  meet_phase(place, there, patch);
  return ramp(length(patch.difference), kNoiseSteadiness, kFullSteadiness) * (1 + std::sqrt(patch.weight)) /
         2;
}

void Growth::meet_vortex(const Mark& mark) {
  const Warp::Local local = filter_.warp().near(mark.place);
  const float expected = kRepeatability * mark.weight * quality_of(b_.sample_at(local.place));
  if (expected == 0) return;
  const Warp::Blend blend = filter_.warp().blend_at(mark.place);
  WarpFilter::Covariance covariance = filter_.covariance_of(blend);  // Of the innovation, with the noise.
  covariance.xx += square(kVortexNoise);
  covariance.yy += square(kVortexNoise);
  const float determinant = std::max(covariance.xx * covariance.yy - square(covariance.xy), 1.0F);
  const Point direction = unit(local.stretch(mark.direction));
  const float farthest = kVortexGate * (covariance.xx + covariance.yy);
  float best = 0;
  std::size_t partner = 0;
  for (std::size_t j = 0; j < b_.marks.size(); ++j) {
    const Point innovation = b_.marks[j].place - local.place;
    if (squared_length(innovation) > farthest || taken_[j]) continue;
    const float mahalanobis = covariance.variance_along({innovation.y, -innovation.x}) / determinant +
                              squared_length(direction - b_.marks[j].direction) / square(kDirectionNoise);
    if (mahalanobis > kVortexGate) continue;
    const float likelihood = std::sqrt(b_.marks[j].weight) * portable::exp(-std::max(mahalanobis, 0.0F) / 2);
    if (likelihood > best) std::tie(best, partner) = std::pair(likelihood, j);
  }
  const float found = expected * best / (kTurn * std::sqrt(determinant) * kChanceDensity);
  result_.vortex_odds += portable::log(1 - expected + found);
  const float belief = found / (1 - expected + found);
  if (belief < kLeastVortexBelief) return;
  taken_[partner] = true;
  for (const Point axis : {Point{1, 0}, Point{0, 1}}) {
    const Point innovation = b_.marks[partner].place - filter_.warp().value_of(blend);
    filter_.update(blend, axis, inner(innovation, axis), square(kVortexNoise / belief));
  }
}

/// The warp must carry a's ridge on to a line with no part along b's normal. Unlike phase, flow cannot be
/// wrong by a whole ridge, so it steers the warp through strong stretch. Returns whether the warp changed.
bool Growth::meet_flow(Point place, const Warp::Local& local, WaveSample here, WaveSample there) {
  const Point tangent = points_[here.normal + kQuarterTurn];
  const Warp::Blend ridge = filter_.warp().slope_at(place, tangent);
  // The innovation is taken across the predicted ridge. Along b's normal, shrinking the ridge would lessen it
  // too.
  const Point mapped = local.stretch(tangent);
  const Point normal = unit({-mapped.y, mapped.x});
  const float innovation =
      -inner(mapped, points_[there.normal]) * std::copysign(1.0F, inner(normal, points_[there.normal]));
  const float variance = filter_.covariance_of(ridge).variance_along(normal);
  const float noise = square(kFlowNoise) / (quality_of(here) * quality_of(there));
  if (variance < kFlowWorth * noise || square(innovation) > kFlowGate * (variance + noise)) return false;
  filter_.update(ridge, normal, innovation, noise);
  return true;
}

Growth::Patch Growth::compare_patch(Pixel centre, const Warp::Local& local, WaveSample middle_b) const {
  const Grid<WaveSample>& wave = a_.print.wave;
  const WaveSample middle_a = wave(centre.x, centre.y);
  const Point ridge = local.stretch(points_[middle_a.normal + kQuarterTurn]);
  const int facing = cross(points_[middle_b.normal], ridge) < 0 ? -1 : 1;
  const auto phase_like = [](WaveSample sample, WaveSample middle) {
    return std::abs(sample.normal - middle.normal) > kQuarterTurn ? -sample.phase : sample.phase;
  };
  Point sum;
  float mass = kTiny;
  for (const Pixel offset : kPatchSamples) {
    if (!wave.contains(centre.x + offset.x, centre.y + offset.y)) continue;
    const WaveSample here = wave(centre.x + offset.x, centre.y + offset.y);
    const Point place = local.place + local.stretch(kCoarseStep * point_at(offset.x, offset.y));
    const WaveSample there = wave_at(b_.print.wave, place, points_);
    const auto weight = static_cast<float>(here.quality * there.quality);
    const int lead = facing * phase_like(here, middle_a) - phase_like(there, middle_b);
    sum += weight * points_[2 * static_cast<std::uint8_t>(lead)];
    mass += weight;
  }
  return {(plan_.inverted ? -1.0F : 1.0F) / mass * sum, mass * (1.0F / (kPatchSamples.size() * 255 * 255))};
}

/// A phase error is a distance across the ridges, known but for a whole number of periods.
void Growth::meet_phase(Point place, WaveSample there, Patch patch) {
  const Point normal = points_[there.normal];
  const float frequency = std::max(static_cast<float>(there.frequency) * kByteAngle, kWorkingFrequency / 2);
  const Warp::Blend blend = filter_.warp().blend_at(place);
  const float variance =
      std::max(filter_.covariance_of(blend).variance_along(normal), 0.0F) * square(frequency);
  const float steadiness = length(patch.difference);
  // Where the warp knew little, only the steadiness of the error counts, and not its size.
  // The share is near exp(−variance / 2), the mean cosine of the error of the prediction.
  const float predictable = 1 / (1 + variance / 2 + square(variance) / 8);
  const float agreement = predictable * (patch.difference.x - kNeutralPhase) +
                          (1 - predictable) * (steadiness - kNeutralSteadiness);
  result_.phase_odds += agreement * (agreement > 0 ? std::sqrt(patch.weight) : patch.weight);
  if (variance > square(kMostPhaseSigma) || steadiness < kLeastSteadiness) return;

  const float noise = square(kPhaseNoise) /
                      (ramp(steadiness, kNoiseSteadiness, kFullSteadiness) * std::sqrt(patch.weight) + kTiny);
  if (variance < kPhaseWorth * noise) return;
  const float innovation = angle_of(patch.difference);
  const float odds = kPatchOdds * std::sqrt(kTurn / (variance + noise)) *
                     portable::exp(-square(innovation) / (variance + noise) / 2);
  const float belief = odds / (1 + odds);
  if (belief < kLeastPhaseBelief) return;
  filter_.update(blend, normal, innovation / frequency,
                 (noise + (1 - belief) * variance) / (belief * square(frequency)));
}

}  // namespace topoprint::vortex
