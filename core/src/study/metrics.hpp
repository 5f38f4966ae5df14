#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "matching/model_data.hpp"
#include "topoprint/base/names.hpp"

namespace topoprint {

/// What a pair scores when one of its images yields no features: less than any real score.
inline constexpr double kFailedScore = -1e9;

/// The other side of an impostor pair whose identities are unknown. A resample always keeps it, once.
inline constexpr std::uint32_t kNobody = UINT32_MAX;

/// A scored pair, by the numbers of its two identities.
struct Trial {
  double score = 0;
  std::uint32_t identity_a = 0;
  std::uint32_t identity_b = 0;
  [[nodiscard]] bool genuine() const { return identity_a == identity_b; }
};

/// Trials in ascending order of score, with both genuine and impostor pairs among them.
class RankedTrials {
 public:
  explicit RankedTrials(std::vector<Trial> trials);
  [[nodiscard]] const std::vector<Trial>& ascending() const { return trials_; }

 private:
  std::vector<Trial> trials_;
};

/// The equal error rate is the mean of the two error rates at a threshold next to where they cross.
enum class EerRule {
  closest,  ///< The one where they are closer, as in the fingerprint paper.
  fvc,      ///< The one where their sum is lower, as in FVC2000 (Maio and others, 2002).
};

inline constexpr std::array<Named<EerRule>, 2> kEerRules{
    {{"closest", EerRule::closest}, {"fvc", EerRule::fvc}}};

/// All are fractions. A score at or above a threshold is accepted.
struct ErrorRates {
  double auc = 0;       ///< Tied scores count half.
  double eer = 0;       ///< By an `EerRule`.
  double fmr100 = 1;    ///< The lowest false non-match rate with a false match rate of at most 1%,
  double fmr1000 = 1;   ///< at most 0.1%,
  double zero_fmr = 1;  ///< and 0.
};

ErrorRates error_rates(const RankedTrials& trials, EerRule rule = EerRule::closest);

struct Interval {
  double low = 0;
  double high = 1;
};

struct Intervals {
  Interval auc;
  Interval eer;
  Interval fmr1000;
};

/// 95% intervals of the means over folds, by resampling identities with replacement. With fewer than
/// five identities, they span 0 to 1.
Intervals bootstrap_intervals(std::span<const RankedTrials> folds, std::uint64_t seed,
                              EerRule rule = EerRule::closest);

Acceptance acceptance_at(const RankedTrials& trials, double threshold);

/// From accepting nothing to accepting all, thinned to a few hundred points on logarithmic axes.
std::vector<Acceptance> roc_curve(const RankedTrials& trials);

ScoreHistogram score_histogram(const RankedTrials& trials);

}  // namespace topoprint
