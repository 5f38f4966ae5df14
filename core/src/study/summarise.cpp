#include <algorithm>
#include <cmath>

#include "study/fold_scores.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kWorstPairs = 8;
constexpr std::size_t kCmcRanks = 50;

/// For each later impression, how many strangers' first impressions score at least as high as its own.
std::vector<std::size_t> rivals_of_probes(const BenchmarkPlan& plan, const std::vector<ScoredPair>& scores) {
  const auto for_each_search = [&](const auto& visit) {
    for (const auto& [a, b, score] : scores) {
      if (plan.is_first_impression(a) == plan.is_first_impression(b)) continue;
      visit(plan.is_first_impression(a) ? b : a, plan.identity_of(a) == plan.identity_of(b), score);
    }
  };
  std::map<std::uint32_t, std::pair<double, std::size_t>> probes;
  for_each_search([&](std::uint32_t probe, bool mated, double score) {
    if (mated) probes[probe].first = score;
  });
  for_each_search([&](std::uint32_t probe, bool mated, double score) {
    if (!mated && score >= probes[probe].first) ++probes[probe].second;
  });
  std::vector<std::size_t> rivals;
  rivals.reserve(probes.size());
  for (const auto& probe : probes) rivals.push_back(probe.second.second);
  return rivals;
}

double share_within(const std::vector<std::size_t>& rivals, std::size_t rank) {
  return static_cast<double>(std::ranges::count_if(rivals, [&](std::size_t count) { return count < rank; })) /
         static_cast<double>(rivals.size());
}

Figures figures_of(const Method* method, const FoldScores& fold, const RankedTrials& trials) {
  const ErrorRates rates = error_rates(trials);
  Figures figures{{"auc", rates.auc},
                  {"eer", rates.eer},
                  {"fmr100", rates.fmr100},
                  {"fmr1000", rates.fmr1000},
                  {"zero_fmr", rates.zero_fmr}};
  for (const auto& [name, threshold] : fold.thresholds.at(method)) {
    const Acceptance accepted = acceptance_at(trials, threshold);
    figures["threshold_" + std::string(name)] = threshold;
    figures["tar_" + std::string(name)] = accepted.tar;
    figures["far_" + std::string(name)] = accepted.far;
  }
  if (!method->inputs.empty())
    figures["weight"] = std::round(100.0 * parameter(fold.parameters.at(method), "weight", 1)[0]) / 100;
  return figures;
}

std::vector<ScoredPair> by_file(const MeasuredSet& set, const std::vector<Pair>& pairs,
                                const std::vector<double>& scores) {
  std::vector<ScoredPair> scored(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [a, b] = std::minmax(set.file_of[pairs[i].a], set.file_of[pairs[i].b]);
    scored[i] = {a, b, scores[i]};
  }
  std::ranges::sort(scored, {}, [](const ScoredPair& pair) { return std::uint64_t{pair.a} << 32 | pair.b; });
  return scored;
}

void add_means(MethodResult& result) {
  for (const auto& figure : result.folds.front().figures) {
    std::vector<double> values;
    values.reserve(result.folds.size());
    for (const FoldResult& fold : result.folds) values.push_back(fold.figures.at(figure.first));
    const auto [mean, sd] = mean_and_sd(values);
    result.mean[figure.first] = mean;
    result.sd[figure.first] = sd;
  }
}

void add_counts_and_worst_pairs(const BenchmarkPlan& plan, MethodResult& result) {
  for (const FoldResult& fold : result.folds) {
    for (const ScoredPair& pair : fold.scores) {
      const bool genuine = plan.identity_of(pair.a) == plan.identity_of(pair.b);
      ++(genuine ? result.genuine_pairs : result.impostor_pairs);
      if (pair.score == kFailedScore) continue;
      auto& worst = genuine ? result.lowest_genuines : result.highest_impostors;
      const auto merit = [&](const ScoredPair& scored) { return genuine ? scored.score : -scored.score; };
      worst.insert(std::ranges::upper_bound(worst, merit(pair), {}, merit), pair);
      if (worst.size() > kWorstPairs) worst.pop_back();
    }
  }
}

MethodResult summarise_method(const BenchmarkPlan& plan, const MeasuredSet& set,
                              const std::vector<FoldScores>& folds, const Method* method) {
  MethodResult result{.method = method};
  std::vector<RankedTrials> ranked;
  std::vector<Trial> all_trials;
  std::vector<std::size_t> all_rivals;
  for (const FoldScores& fold : folds) {
    const auto& scores = fold.scores.at(method);
    const auto& trials = ranked.emplace_back(set.trials(fold.pairs, scores));
    auto& part = result.folds.emplace_back(
        FoldResult{fold.fold, figures_of(method, fold, trials), by_file(set, fold.pairs, scores)});
    all_trials.insert(all_trials.end(), trials.ascending().begin(), trials.ascending().end());
    if (plan.options().protocol == Protocol::fvc) continue;
    const auto rivals = rivals_of_probes(plan, part.scores);
    part.figures["rank1"] = share_within(rivals, 1);
    all_rivals.insert(all_rivals.end(), rivals.begin(), rivals.end());
  }
  add_means(result);
  add_counts_and_worst_pairs(plan, result);
  result.intervals = bootstrap_intervals(ranked, plan.options().seed);
  const RankedTrials pooled(std::move(all_trials));
  result.roc = roc_curve(pooled);
  result.histogram = score_histogram(pooled);
  const std::size_t gallery = (plan.identity_count() + folds.size() - 1) / folds.size();
  for (std::size_t rank = 1; !all_rivals.empty() && rank <= std::min(kCmcRanks, gallery); ++rank)
    result.cmc.push_back(share_within(all_rivals, rank));
  return result;
}

}  // namespace

BenchmarkResult summarise(const BenchmarkPlan& plan, std::span<const Sample> samples,
                          std::span<const std::vector<float>> blocks, const ModelData& model,
                          const Execution& execution) {
  const BenchmarkOptions& options = plan.options();
  require(samples.size() == plan.files().size(), "there must be a sample for each file");
  const auto failures = list_failures(plan, samples);
  const auto specimens = prepare_all(plan, samples, model, execution);
  std::vector<std::uint64_t> checksums(samples.size());
  std::ranges::transform(samples, checksums.begin(), &Sample::checksum);
  const MeasuredSet set = collect_pairs(plan, specimens, failures, blocks);
  const auto folds = score_folds(plan, set, model, execution);
  BenchmarkResult result{.files = plan.files(),
                         .identities = plan.identity_count(),
                         .protocol = options.protocol,
                         .complex = options.extraction.complex.value_or(model.complex),
                         .methods = std::vector<MethodResult>(options.methods.size()),
                         .failures = failures,
                         .duplicates = find_duplicates(checksums)};
  parallel_for(options.methods.size(), execution, "Summarising", [&](std::size_t i) {
    result.methods[i] = summarise_method(plan, set, folds, options.methods[i]);
  });
  // What an extractor has fitted is the model's under every protocol.
  const bool uses_model = options.protocol != Protocol::folds ||
                          std::ranges::any_of(needs_of(options.methods),
                                              [](const Extractor* one) { return one->fit != nullptr; });
  for (std::uint32_t file = 0; uses_model && file < samples.size(); ++file) {
    if (model.was_trained_on(checksums[file])) result.in_training_set.push_back(file);
  }
  return result;
}

}  // namespace topoprint
