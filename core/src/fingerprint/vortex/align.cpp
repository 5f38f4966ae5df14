// Chooses an alignment by a race: many seeds grow a short way, and the best few grow as far as they can.
#include "fingerprint/vortex/comparison.hpp"
#include "fingerprint/vortex/growth.hpp"

namespace topoprint::vortex {
namespace {

/// Seeds with less than this share of the best one's support are not tried.
constexpr float kSupportShare = 0.35F;
/// A trial reaches about four ridges from its seed. Patience is in log odds.
constexpr int kTrialPatches = 13;
constexpr float kTrialPatience = 1.5F;
constexpr float kFinalPatience = 4.0F;
constexpr int kFinalists = 5;
/// A whole finger may have been dragged, so its warp starts this much suppler than that of a patch, which
/// would then fit too many strangers. The number of vortices tells them apart. On FVC2004 DB1_B, three pairs
/// then fail instead of five.
constexpr float kWholeFingerSuppleness = 0.5F;
constexpr Ramp kWholeFinger{12, 24};
/// An alignment of this merit gets a second try as a finger that was dragged, and stretched this much more.
constexpr float kPromising = 6.0F;
constexpr float kSupple = 2.5F;
/// The log odds that one unit of support is worth. It matters less once growth has seen the whole print.
constexpr float kTrialSupport = 2.0F;
constexpr float kFinalSupport = 1.0F;
/// Growth goes on past its peak until it is sure to have failed, so the peak counts as well as the end.
constexpr float kPeakShare = 0.7F;
/// An alignment with these odds is no accident, so no other is tried.
constexpr float kCertainOdds = 50.0F;
/// One print may be a negative if the vortices have this support, but the phase earns less than this a patch.
constexpr float kNegativeSupport = 3.0F;
constexpr float kInStepOdds = 0.2F;

float merit_of(const Alignment& alignment, float support_odds) {
  return (1 - kPeakShare) * alignment.odds() + kPeakShare * alignment.peak_odds +
         support_odds * alignment.seed.support;
}

}  // namespace

std::optional<Alignment> align(const Skin& a, const Skin& b, bool use_phase) {
  const auto seeds = find_seeds(a, b);
  if (seeds.empty()) return std::nullopt;

  const GrowthPlan plan{
      .use_phase = use_phase,
      .suppleness = 1 + kWholeFingerSuppleness * kWholeFinger(static_cast<float>(a.marks.size()))};
  std::vector<Growth> growths;
  growths.reserve(seeds.size());
  using Trial = std::pair<float, Growth*>;
  std::vector<Trial> trials;
  for (const Seed& seed : seeds) {
    if (seed.support < kSupportShare * seeds.front().support) break;
    Growth& growth = growths.emplace_back(a, b, seed, plan);
    trials.emplace_back(merit_of(growth.grow(kTrialPatience, kTrialPatches), kTrialSupport), &growth);
  }
  std::ranges::stable_sort(trials, std::greater(), &Trial::first);
  trials.resize(std::min<std::size_t>(trials.size(), kFinalists));

  Alignment best = trials.front().second->grow(kFinalPatience);
  const auto beats = [&](float merit) { return merit_of(best, kFinalSupport) > merit; };
  const auto challenge = [&](auto&& growth) {
    const Alignment& grown = growth.grow(kFinalPatience);
    if (!beats(merit_of(grown, kFinalSupport))) best = grown;
  };
  // Support alone can be high while the warp has slipped by a ridge, which another seed will mend.
  const auto is_certain = [&] { return beats(kCertainOdds) && best.phase_odds >= 0; };
  for (std::size_t i = 1; i < trials.size() && !is_certain(); ++i) challenge(*trials[i].second);
  const bool in_step = best.phase_odds > kInStepOdds * static_cast<float>(best.patches);
  if (use_phase && !in_step && best.seed.support > kNegativeSupport) {
    challenge(Growth(a, b, best.seed, {.inverted = true, .suppleness = plan.suppleness}));
  }
  if (beats(kPromising) && !is_certain()) {
    challenge(Growth(a, b, best.seed, {use_phase, best.inverted, kSupple}));
  }
  return best;
}

}  // namespace topoprint::vortex
