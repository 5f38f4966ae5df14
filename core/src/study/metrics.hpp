#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "matching/model_data.hpp"

namespace topoprint {

/// What a pair scores when one of its images yields no features: less than any real score.
inline constexpr double kFailedScore = -1e9;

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

/// All are fractions. A score at or above a threshold is accepted.
struct ErrorRates {
  double auc = 0;       ///< Tied scores count half.
  double eer = 0;       ///< The mean of the two error rates where they are closest.
  double fmr100 = 1;    ///< The lowest false non-match rate with a false match rate of at most 1%,
  double fmr1000 = 1;   ///< at most 0.1%,
  double zero_fmr = 1;  ///< and 0.
};

ErrorRates error_rates(const RankedTrials& trials);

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
Intervals bootstrap_intervals(std::span<const RankedTrials> folds, std::uint64_t seed);

Acceptance acceptance_at(const RankedTrials& trials, double threshold);

/// From accepting nothing to accepting all, thinned to a few hundred points on logarithmic axes.
std::vector<Acceptance> roc_curve(const RankedTrials& trials);

ScoreHistogram score_histogram(const RankedTrials& trials);

}  // namespace topoprint
