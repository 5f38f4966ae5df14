#include "study/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kResamples = 400;
constexpr std::size_t kFewestIdentities = 5;  // Fewer have too few distinct resamples to show a spread.
constexpr int kHistogramBins = 48;
constexpr double kRocSpacing = 1.05;  // The factor by which a count must change to earn a point on the curve.

/// Pairs, counted in integers so that equal rates compare equal.
struct Counts {
  std::int64_t genuine = 0;
  std::int64_t impostor = 0;
};

/// Calls `visit` at each threshold, lowest first, with the pairs that it rejects. The last rejects all.
void sweep(const RankedTrials& ranked, const auto& weight, const auto& visit) {
  const auto& trials = ranked.ascending();
  Counts rejected;
  visit(rejected);
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const std::int64_t pairs = weight(trials[i]);
    rejected.genuine += trials[i].genuine() ? pairs : 0;
    rejected.impostor += trials[i].genuine() ? 0 : pairs;
    if (i + 1 == trials.size() || trials[i + 1].score != trials[i].score) visit(rejected);
  }
}

constexpr auto kOnce = [](const Trial&) { return std::int64_t{1}; };

Counts total_of(const RankedTrials& trials, const auto& weight) {
  Counts total;
  sweep(trials, weight, [&](const Counts& rejected) { total = rejected; });
  return total;
}

double share(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// The two thresholds between which the error rates cross, by the pairs that each rejects.
struct Crossing {
  Counts below;
  Counts above;  ///< The first with no more false matches than false non-matches, as shares.
};

double equal_error_rate(const Crossing& crossing, const Counts& total, EerRule rule) {
  // Both rates, times the product of the totals.
  const auto fmr = [&](const Counts& rejected) {
    return (total.impostor - rejected.impostor) * total.genuine;
  };
  const auto fnmr = [&](const Counts& rejected) { return rejected.genuine * total.impostor; };
  const auto& [below, above] = crossing;
  const bool takes_below =
      rule == EerRule::closest
          ? fmr(below) - fnmr(below) <= fnmr(above) - fmr(above)
          : fmr(above) != fnmr(above) && fmr(below) + fnmr(below) <= fmr(above) + fnmr(above);
  const Counts& rejected = takes_below ? below : above;
  return (share(rejected.genuine, total.genuine) +
          share(total.impostor - rejected.impostor, total.impostor)) /
         2;
}

std::optional<ErrorRates> weighted_error_rates(const RankedTrials& trials, EerRule rule, const auto& weight) {
  const Counts total = total_of(trials, weight);
  if (total.genuine == 0 || total.impostor == 0) return std::nullopt;
  Counts previous;
  std::optional<Crossing> crossing;
  std::int64_t twice_area = 0;
  std::int64_t missed_at_100 = total.genuine;
  std::int64_t missed_at_1000 = total.genuine;
  std::int64_t missed_at_zero = total.genuine;
  sweep(trials, weight, [&](const Counts& rejected) {
    twice_area += (rejected.genuine - previous.genuine) * (rejected.impostor + previous.impostor);
    const std::int64_t false_matches = total.impostor - rejected.impostor;
    if (!crossing && false_matches * total.genuine <= rejected.genuine * total.impostor)
      crossing = {previous, rejected};
    previous = rejected;
    if (100 * false_matches > total.impostor) return;
    missed_at_100 = std::min(missed_at_100, rejected.genuine);
    if (1000 * false_matches <= total.impostor) missed_at_1000 = std::min(missed_at_1000, rejected.genuine);
    if (false_matches == 0) missed_at_zero = std::min(missed_at_zero, rejected.genuine);
  });
  return ErrorRates{.auc = share(twice_area, 2 * total.genuine * total.impostor),
                    .eer = equal_error_rate(*crossing, total, rule),
                    .fmr100 = share(missed_at_100, total.genuine),
                    .fmr1000 = share(missed_at_1000, total.genuine),
                    .zero_fmr = share(missed_at_zero, total.genuine)};
}

/// In the order of their summed scores, so that the draws depend on neither names nor the order of the pairs.
std::vector<std::uint32_t> identities_in(std::span<const RankedTrials> folds) {
  std::vector<std::optional<double>> sums;
  for (const RankedTrials& fold : folds) {
    for (const Trial& trial : fold.ascending()) {
      for (const std::uint32_t identity : {trial.identity_a, trial.identity_b}) {
        if (identity == kNobody) continue;
        if (identity >= sums.size()) sums.resize(identity + 1);
        sums[identity] = sums[identity].value_or(0) + trial.score;
      }
    }
  }
  std::vector<std::uint32_t> identities;
  for (std::uint32_t identity = 0; identity < sums.size(); ++identity) {
    if (sums[identity]) identities.push_back(identity);
  }
  std::ranges::sort(identities, {},
                    [&](std::uint32_t identity) { return std::pair(*sums[identity], identity); });
  return identities;
}

/// The rates of each fold that keeps both kinds of pair. Two copies of one identity are not an impostor pair.
std::vector<ErrorRates> resampled_rates(std::span<const RankedTrials> folds, EerRule rule,
                                        const std::vector<std::uint32_t>& identities, Random& random) {
  std::vector<std::int32_t> copies(std::ranges::max(identities) + 1);
  for (std::size_t i = 0; i < identities.size(); ++i) ++copies[identities[random.below(identities.size())]];
  std::vector<ErrorRates> rates;
  for (const RankedTrials& fold : folds) {
    const auto of_fold = weighted_error_rates(fold, rule, [&](const Trial& trial) {
      const bool has_one_side = trial.genuine() || trial.identity_b == kNobody;
      return std::int64_t{copies[trial.identity_a]} * (has_one_side ? 1 : copies[trial.identity_b]);
    });
    if (of_fold) rates.push_back(*of_fold);
  }
  return rates;
}

}  // namespace

RankedTrials::RankedTrials(std::vector<Trial> trials) : trials_(std::move(trials)) {
  const auto genuine = std::ranges::count_if(trials_, &Trial::genuine);
  require(genuine > 0 && genuine < std::ssize(trials_), "error rates need both genuine and impostor pairs");
  require(std::ranges::none_of(trials_, [](const Trial& trial) { return std::isnan(trial.score); }),
          "a score is NaN");
  // Every figure treats tied scores as one group, so their order does not matter.
  std::ranges::sort(trials_, {}, &Trial::score);
}

ErrorRates error_rates(const RankedTrials& trials, EerRule rule) {
  return *weighted_error_rates(trials, rule, kOnce);
}

Intervals bootstrap_intervals(std::span<const RankedTrials> folds, std::uint64_t seed, EerRule rule) {
  const auto identities = identities_in(folds);
  if (identities.size() < kFewestIdentities) return {};
  Random random(seed);
  std::vector<std::vector<ErrorRates>> resamples;
  while (resamples.size() < kResamples) {
    if (auto rates = resampled_rates(folds, rule, identities, random); !rates.empty())
      resamples.push_back(std::move(rates));
  }
  const auto interval = [&](double ErrorRates::* figure) {
    std::vector<double> means(kResamples);
    for (std::size_t i = 0; i < kResamples; ++i) {
      for (const ErrorRates& rates : resamples[i]) means[i] += rates.*figure;
      means[i] /= static_cast<double>(resamples[i].size());
    }
    return Interval{quantile(means, 0.025), quantile(means, 0.975)};
  };
  return {.auc = interval(&ErrorRates::auc),
          .eer = interval(&ErrorRates::eer),
          .fmr1000 = interval(&ErrorRates::fmr1000)};
}

Acceptance acceptance_at(const RankedTrials& trials, double threshold) {
  const Counts total = total_of(trials, kOnce);
  const Counts accepted = total_of(trials, [&](const Trial& trial) -> std::int64_t {
    return trial.score >= threshold && trial.score > kFailedScore ? 1 : 0;
  });
  return {.tar = share(accepted.genuine, total.genuine), .far = share(accepted.impostor, total.impostor)};
}

std::vector<Acceptance> roc_curve(const RankedTrials& trials) {
  const Counts total = total_of(trials, kOnce);
  std::vector<Acceptance> curve;
  sweep(trials, kOnce, [&](const Counts& rejected) {
    const Acceptance point{.tar = share(total.genuine - rejected.genuine, total.genuine),
                           .far = share(total.impostor - rejected.impostor, total.impostor)};
    if (curve.empty() || point.far * kRocSpacing < curve.back().far ||
        point.tar * kRocSpacing < curve.back().tar || 1 - point.tar > (1 - curve.back().tar) * kRocSpacing) {
      curve.push_back(point);
    }
  });
  std::ranges::reverse(curve);
  return curve;
}

ScoreHistogram score_histogram(const RankedTrials& trials) {
  const auto& all = trials.ascending();
  const std::span scored(std::ranges::upper_bound(all, kFailedScore, {}, &Trial::score), all.end());
  ScoreHistogram histogram{.genuine = std::vector<float>(kHistogramBins),
                           .impostor = std::vector<float>(kHistogramBins)};
  if (scored.empty()) return histogram;
  histogram.low = scored.front().score;
  histogram.high = scored.back().score > histogram.low ? scored.back().score : histogram.low + 1;
  std::vector<Counts> bins(kHistogramBins);
  for (const Trial& trial : scored) {
    const double part = (trial.score - histogram.low) / (histogram.high - histogram.low);
    Counts& bin = bins[std::min(kHistogramBins - 1, static_cast<int>(part * kHistogramBins))];
    ++(trial.genuine() ? bin.genuine : bin.impostor);
  }
  const Counts total = total_of(trials, kOnce);
  for (int i = 0; i < kHistogramBins; ++i) {
    histogram.genuine[i] = static_cast<float>(share(bins[i].genuine, total.genuine));
    histogram.impostor[i] = static_cast<float>(share(bins[i].impostor, total.impostor));
  }
  return histogram;
}

}  // namespace topoprint
