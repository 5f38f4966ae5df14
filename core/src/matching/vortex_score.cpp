#include "matching/vortex_score.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "learn/binary_logistic.hpp"
#include "matching/calibration.hpp"
#include "topoprint/fingerprint/vortex/compare.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kOverlap = vortex_evidence_index("overlap_area");
constexpr std::size_t kSmallness = vortex_evidence_index("smallness");
constexpr std::size_t kContradiction = vortex_evidence_index("contradiction");
/// Whole prints are scored on the evidence up to here, which is all that a model of format 1 weighs. The rest
/// did not help them on the seven training sets. Patches are scored on all that speaks of identity.
constexpr std::size_t kWholeWidth = kOverlap;
constexpr std::size_t kPatchWidth = kSmallness;
/// L2 penalties: see `VortexEvidence`. Many pairs with a patch are hard, so their fit needs less.
constexpr double kWholePenalty = 2e-3;
constexpr double kPatchPenalty = 3e-4;
/// With fewer pairs of patches than this, the weights for whole prints serve for all.
constexpr std::size_t kLeastPatchGenuines = 100;
constexpr std::size_t kLeastPatchImpostors = 1000;
/// Patches and whole prints get the same score at these two false match rates, and so nearly at all low ones.
constexpr double kHighAnchor = 1e-2;
constexpr double kLowAnchor = 1e-4;
constexpr double kLevelledRate = 1e-3;
/// A contradicted pair gets at most the score that this share of strangers reach.
constexpr double kContradictedRate = 0.02;

double logit_of(const BinaryLogistic& logistic, const float* evidence) {
  return std::inner_product(logistic.weights.begin(), logistic.weights.end(), evidence,
                            double{logistic.bias});
}

/// The training pairs of whole prints, or those with a patch.
struct Subset {
  const PairSet& all;
  std::vector<Pair> pairs;

  [[nodiscard]] const float* evidence(const Pair& pair) const { return pair.measured + all.offset; }
  [[nodiscard]] std::size_t genuines() const {
    return std::ranges::count_if(pairs, [&](const Pair& pair) { return all.genuine(pair); });
  }

  [[nodiscard]] BinaryLogistic fit(std::size_t width, double penalty) const {
    Grid<float> samples(static_cast<int>(width), static_cast<int>(pairs.size()));
    std::vector<std::uint8_t> genuine;
    for (int i = 0; i < samples.height; ++i) {
      std::copy_n(evidence(pairs[i]), width, samples.row(i));
      genuine.push_back(all.genuine(pairs[i]) ? 1 : 0);
    }
    return fit_binary_logistic(samples, genuine, penalty);
  }

  [[nodiscard]] std::vector<std::vector<double>> impostor_logits(const BinaryLogistic& logistic) const {
    std::vector<std::vector<double>> by_set;
    for (const Pair& pair : pairs) {
      const auto set = static_cast<std::size_t>(all.examples[pair.a].set);
      by_set.resize(std::max(by_set.size(), set + 1));
      if (!all.genuine(pair)) by_set[set].push_back(logit_of(logistic, evidence(pair)));
    }
    return by_set;
  }
};

/// A regression gives odds, and at equal odds strangers are more common among small overlaps. This changes
/// the weight of the overlap until the smaller half of them and the larger half reach the same logit at one
/// low rate.
void level_over_overlaps(BinaryLogistic& logistic, const Subset& patches) {
  std::vector<std::pair<float, double>> impostors;  // The overlap and the logit.
  for (const Pair& pair : patches.pairs) {
    if (!patches.all.genuine(pair))
      impostors.emplace_back(patches.evidence(pair)[kOverlap], logit_of(logistic, patches.evidence(pair)));
  }
  std::ranges::sort(impostors);
  const std::size_t half = impostors.size() / 2;
  const auto high_logit = [&](std::size_t first) {
    std::vector<double> logits;
    for (std::size_t i = first; i < first + half; ++i) logits.push_back(impostors[i].second);
    return calibrate({logits}).score_at(kLevelledRate);
  };
  const double apart = impostors[half + half / 2].first - impostors[half / 2].first;
  if (apart > 0) logistic.weights[kOverlap] += static_cast<float>((high_logit(0) - high_logit(half)) / apart);
}

/// Scales and shifts a logit, so that the rates that it has as `own` become those of `wanted`.
void align_tail(BinaryLogistic& logistic, const Calibration& own, const Calibration& wanted) {
  const double low = std::max({kLowAnchor, own.floor(), wanted.floor()});
  const double high = std::min(1.0, low * kHighAnchor / kLowAnchor);
  const double gain =
      (wanted.score_at(low) - wanted.score_at(high)) / (own.score_at(low) - own.score_at(high));
  for (float& weight : logistic.weights) weight = static_cast<float>(gain * weight);
  logistic.bias = static_cast<float>(wanted.score_at(low) + gain * (logistic.bias - own.score_at(low)));
}

}  // namespace

Parameters fit_vortex_score(const PairSet& training) {
  Subset wholes{training};
  Subset patches{training};
  for (const Pair& pair : training.pairs) {
    if (!training.examples[pair.a].is_patch)
      wholes.pairs.push_back(pair);
    else if (patches.evidence(pair)[kSmallness] > 0)
      patches.pairs.push_back(pair);
  }
  const BinaryLogistic whole = wholes.fit(kWholeWidth, kWholePenalty);
  const Calibration calibration = calibrate(wholes.impostor_logits(whole));
  Parameters parameters{
      {"weights", whole.weights},
      {"bias", {whole.bias}},
      {"contradicted_score",
       {static_cast<float>(calibration.score_at(std::max(kContradictedRate, calibration.floor())))}}};
  if (patches.genuines() < kLeastPatchGenuines ||
      patches.pairs.size() - patches.genuines() < kLeastPatchImpostors)
    return parameters;

  BinaryLogistic patch = patches.fit(kPatchWidth, kPatchPenalty);
  level_over_overlaps(patch, patches);
  align_tail(patch, calibrate(patches.impostor_logits(patch)), calibration);
  parameters["patch_weights"] = patch.weights;
  parameters["patch_bias"] = {patch.bias};
  return parameters;
}

PairScore vortex_scorer(const Parameters& parameters) {
  const BinaryLogistic whole{parameter(parameters, "weights", kWholeWidth),
                             parameter(parameters, "bias", 1)[0]};
  const BinaryLogistic patch = parameters.contains("patch_weights")
                                   ? BinaryLogistic{parameter(parameters, "patch_weights", kPatchWidth),
                                                    parameter(parameters, "patch_bias", 1)[0]}
                                   : whole;
  const auto ceiling = parameters.contains("contradicted_score")
                           ? std::optional<double>(parameter(parameters, "contradicted_score", 1)[0])
                           : std::nullopt;
  return [=](const Evidence& evidence) {
    const float* measured = evidence.measured;
    double score = logit_of(whole, measured);
    score += measured[kSmallness] * (logit_of(patch, measured) - score);
    return ceiling && score > *ceiling ? score - measured[kContradiction] * (score - *ceiling) : score;
  };
}

}  // namespace topoprint
