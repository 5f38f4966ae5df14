#include "study/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/random.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

/// Scores are whole numbers, so that many tie.
std::vector<Trial> random_trials(Random& random, std::uint32_t identities, double separation) {
  std::vector<Trial> trials;
  for (std::uint32_t a = 0; a < 3 * identities; ++a) {
    for (std::uint32_t b = 0; b < a; ++b) {
      trials.push_back({std::round(4 * (random.normal() + (a / 3 == b / 3 ? separation : 0))), a / 3, b / 3});
    }
  }
  return trials;
}

/// Each figure straight from its definition.
ErrorRates rates_by_definition(const std::vector<Trial>& trials) {
  std::vector<double> genuine, impostor;
  std::set<double> thresholds{INFINITY};
  for (const Trial& trial : trials) {
    (trial.genuine() ? genuine : impostor).push_back(trial.score);
    thresholds.insert(trial.score);
  }
  const auto below = [](const std::vector<double>& scores, double threshold) {
    return static_cast<double>(
               std::ranges::count_if(scores, [&](double score) { return score < threshold; })) /
           static_cast<double>(scores.size());
  };
  ErrorRates rates;
  for (const double score : genuine)
    rates.auc +=
        (below(impostor, score) + below(impostor, score + 0.5)) / 2 / static_cast<double>(genuine.size());
  double closest = INFINITY;
  for (const double threshold : thresholds) {
    const double fnmr = below(genuine, threshold), fmr = 1 - below(impostor, threshold);
    if (std::abs(fnmr - fmr) < closest - 1e-12) {
      closest = std::abs(fnmr - fmr);
      rates.eer = (fnmr + fmr) / 2;
    }
    if (fmr <= 0.01 + 1e-12) rates.fmr100 = std::min(rates.fmr100, fnmr);
    if (fmr <= 0.001 + 1e-12) rates.fmr1000 = std::min(rates.fmr1000, fnmr);
    if (fmr == 0) rates.zero_fmr = std::min(rates.zero_fmr, fnmr);
  }
  return rates;
}

TEST(Metrics, AgreeWithTheirDefinitions) {
  Random random(1);
  for (int round = 0; round < 25; ++round) {
    const auto trials = random_trials(random, 2 + random.below(25), random.uniform(0, 4));
    const ErrorRates fast = error_rates(RankedTrials(trials)), slow = rates_by_definition(trials);
    for (const auto figure : {&ErrorRates::auc, &ErrorRates::eer, &ErrorRates::fmr100, &ErrorRates::fmr1000,
                              &ErrorRates::zero_fmr}) {
      EXPECT_NEAR(fast.*figure, slow.*figure, 1e-9);
    }
  }
}

TEST(Metrics, FvcTakesTheSideOfTheCrossingWithTheLowerSum) {
  // From one threshold to the next, (FMR, FNMR) goes from (25%, 20%) to (0, 20%).
  std::vector<Trial> trials{{0, 0, 0}, {1, 0, 1}, {1, 0, 1}, {1, 0, 1}, {2, 0, 1}};
  trials.insert(trials.end(), 4, {3, 0, 0});
  EXPECT_DOUBLE_EQ(error_rates(RankedTrials(trials)).eer, 0.225);
  EXPECT_DOUBLE_EQ(error_rates(RankedTrials(trials), EerRule::fvc).eer, 0.1);
  // Where they meet exactly, that is the answer, though the threshold before has a lower sum.
  EXPECT_DOUBLE_EQ(error_rates(RankedTrials({{0, 0, 1}, {1, 0, 0}, {2, 0, 1}, {3, 0, 0}}), EerRule::fvc).eer,
                   0.5);
}

TEST(Metrics, AThresholdAcceptsItsOwnScoreButNeverAFailure) {
  const RankedTrials trials({{2, 0, 0}, {kFailedScore, 1, 1}, {2, 0, 1}, {1, 0, 1}, {0, 0, 1}, {0, 0, 1}});
  EXPECT_EQ(acceptance_at(trials, 2).tar, 0.5);
  EXPECT_EQ(acceptance_at(trials, 2).far, 0.25);
  EXPECT_EQ(acceptance_at(trials, kFailedScore).tar, 0.5);
  EXPECT_EQ(score_histogram(trials).low, 0);
}

TEST(Metrics, TheRocCurveRisesFromNothingToEverything) {
  Random random(2);
  const auto curve = roc_curve(RankedTrials(random_trials(random, 30, 2)));
  EXPECT_EQ(curve.front().tar + curve.front().far, 0);
  EXPECT_EQ(curve.back().tar + curve.back().far, 2);
  EXPECT_TRUE(std::ranges::is_sorted(curve, {}, &Acceptance::tar) &&
              std::ranges::is_sorted(curve, {}, &Acceptance::far));
}

TEST(Metrics, IntervalsCoverTheTrueAuc) {
  // Two unit normals one apart have an AUC of Φ(1/√2). Rounding the scores moves it by under 0.002.
  const double truth = std::erfc(-0.5) / 2;
  Random random(3);
  int covered = 0;
  for (int round = 0; round < 20; ++round) {
    const std::vector folds{RankedTrials(random_trials(random, 16, 1))};
    const Interval auc = bootstrap_intervals(folds, round).auc;
    covered += auc.low <= truth && truth <= auc.high ? 1 : 0;
    EXPECT_LT(auc.high - auc.low, 0.25);
  }
  EXPECT_GE(covered, 16);
}

}  // namespace
}  // namespace topoprint::test
