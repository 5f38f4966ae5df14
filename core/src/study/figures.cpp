#include "study/figures.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/statistics.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kWorstPairs = 8;
constexpr std::size_t kCmcRanks = 50;
constexpr std::string_view kThreshold = "threshold_";

/// Each later impression, searched for among the first impressions.
struct Searches {
  std::size_t gallery = 0;
  std::vector<std::size_t> rivals;  ///< For each: how many strangers score at least as high as its own.
};

/// None, unless the pairs hold every search in full.
Searches searches_in(const std::vector<ScoredPair>& pairs, const Roster& roster) {
  struct Probe {
    std::optional<double> mated;
    std::size_t entries = 0;
    std::size_t rivals = 0;
  };
  std::map<std::uint32_t, Probe> probes;
  std::set<std::uint32_t> gallery;
  const auto for_each_search = [&](const auto& visit) {
    for (const ScoredPair& pair : pairs) {
      const bool a_is_entry = roster.is_first_impression(pair.a);
      if (a_is_entry && roster.is_first_impression(pair.b)) gallery.insert({pair.a, pair.b});
      if (a_is_entry == roster.is_first_impression(pair.b)) continue;
      gallery.insert(a_is_entry ? pair.a : pair.b);
      visit(probes[a_is_entry ? pair.b : pair.a], roster.is_genuine(pair), pair.score);
    }
  };
  for_each_search([](Probe& probe, bool mated, double score) {
    ++probe.entries;
    if (mated) probe.mated = score;
  });
  for_each_search(
      [](Probe& probe, bool mated, double score) { probe.rivals += !mated && score >= probe.mated ? 1 : 0; });
  Searches searches{.gallery = gallery.size()};
  for (const auto& [file, probe] : probes) {
    if (!probe.mated || probe.entries != gallery.size() || gallery.size() < 2) return {};
    searches.rivals.push_back(probe.rivals);
  }
  return searches;
}

double share_within(const std::vector<std::size_t>& rivals, std::size_t rank) {
  return static_cast<double>(std::ranges::count_if(rivals, [&](std::size_t count) { return count < rank; })) /
         static_cast<double>(rivals.size());
}

RankedTrials ranked_trials(const std::vector<ScoredPair>& pairs, const Roster& roster) {
  std::vector<Trial> trials;
  trials.reserve(pairs.size());
  for (const auto& [a, b, score] : pairs)
    trials.push_back({score, roster.identity_of(a), roster.identity_of(b)});
  return RankedTrials(std::move(trials));
}

void add_rates(Figures& figures, const RankedTrials& trials, EerRule rule) {
  for (const auto& [name, threshold] : Figures(figures)) {
    if (!name.starts_with(kThreshold)) continue;
    const Acceptance accepted = acceptance_at(trials, threshold);
    figures["tar_" + name.substr(kThreshold.size())] = accepted.tar;
    figures["far_" + name.substr(kThreshold.size())] = accepted.far;
  }
  const ErrorRates rates = error_rates(trials, rule);
  figures.insert({{"auc", rates.auc}, {"eer", rates.eer}, {"zero_fmr", rates.zero_fmr}});
  const std::size_t impostors =
      trials.ascending().size() - std::ranges::count_if(trials.ascending(), &Trial::genuine);
  if (supports_rate(impostors, 1e-2)) figures["fmr100"] = rates.fmr100;
  if (supports_rate(impostors, 1e-3)) figures["fmr1000"] = rates.fmr1000;
}

/// Of the figures that every fold has.
void add_means(MethodResult& result) {
  for (const auto& figure : result.folds.front().figures) {
    std::vector<double> values;
    for (const FoldResult& fold : result.folds) {
      if (fold.figures.contains(figure.first)) values.push_back(fold.figures.at(figure.first));
    }
    if (values.size() < result.folds.size()) continue;
    const auto [mean, sd] = mean_and_sd(values);
    result.mean[figure.first] = mean;
    result.sd[figure.first] = sd;
  }
}

void add_counts_and_worst_pairs(MethodResult& result, const Roster& roster) {
  for (const FoldResult& fold : result.folds) {
    for (const ScoredPair& pair : fold.scores) {
      const bool genuine = roster.is_genuine(pair);
      ++(genuine ? result.genuine_pairs : result.impostor_pairs);
      result.failed_pairs += pair.score == kFailedScore ? 1 : 0;
      if (pair.score == kFailedScore || roster.identity_count() == 0) continue;
      auto& worst = genuine ? result.lowest_genuines : result.highest_impostors;
      const auto merit = [&](const ScoredPair& scored) { return genuine ? scored.score : -scored.score; };
      worst.insert(std::ranges::upper_bound(worst, merit(pair), {}, merit), pair);
      if (worst.size() > kWorstPairs) worst.pop_back();
    }
  }
}

}  // namespace

Roster::Roster(std::span<const LabelledFile> files) {
  std::map<std::string_view, std::uint32_t> numbers;
  for (std::uint32_t file = 0; file < files.size(); ++file) {
    const auto [entry, is_new] = numbers.emplace(files[file].identity, numbers.size());
    if (is_new) first_file_.push_back(file);
    identity_of_.push_back(entry->second);
    std::uint32_t& first = first_file_[entry->second];
    if (files[file].impression < files[first].impression) first = file;
  }
}

bool supports_rate(std::size_t impostor_pairs, double rate) {
  return static_cast<double>(impostor_pairs) >= std::round(1 / rate);
}

MethodResult summarise_scores(std::string name, std::vector<FoldResult> folds, const Roster& roster,
                              EerRule rule, std::uint64_t seed) {
  MethodResult result{.name = std::move(name), .folds = std::move(folds)};
  std::vector<RankedTrials> ranked;
  std::vector<Trial> all_trials;
  Searches all;
  for (FoldResult& fold : result.folds) {
    const auto& trials = ranked.emplace_back(ranked_trials(fold.scores, roster));
    add_rates(fold.figures, trials, rule);
    all_trials.insert(all_trials.end(), trials.ascending().begin(), trials.ascending().end());
    const auto [gallery, rivals] = searches_in(fold.scores, roster);
    if (rivals.empty()) continue;
    fold.figures.insert({{"rank1", share_within(rivals, 1)}, {"rank1_gallery", gallery}});
    all.gallery = std::max(all.gallery, gallery);
    all.rivals.insert(all.rivals.end(), rivals.begin(), rivals.end());
  }
  add_means(result);
  add_counts_and_worst_pairs(result, roster);
  result.intervals = bootstrap_intervals(ranked, seed, rule);
  const RankedTrials pooled(std::move(all_trials));
  result.roc = roc_curve(pooled);
  result.histogram = score_histogram(pooled);
  for (std::size_t rank = 1; result.mean.contains("rank1") && rank <= std::min(kCmcRanks, all.gallery);
       ++rank)
    result.cmc.push_back(share_within(all.rivals, rank));
  return result;
}

}  // namespace topoprint
