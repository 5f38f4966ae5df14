#include <algorithm>
#include <cmath>

#include "study/fold_scores.hpp"

namespace topoprint {
namespace {

/// Those that come from fitting, not from the test pairs.
Figures fitted_figures(const Method* method, const FoldScores& fold) {
  Figures figures;
  for (const auto& [name, threshold] : fold.thresholds.at(method))
    figures["threshold_" + std::string(name)] = threshold;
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
                         .given_pairs = !options.pairs.empty(),
                         .eer_rule = options.protocol == Protocol::fvc ? EerRule::fvc : EerRule::closest,
                         .complex = options.extraction.complex.value_or(model.complex),
                         .methods = std::vector<MethodResult>(options.methods.size()),
                         .failures = failures,
                         .duplicates = find_duplicates(checksums)};
  parallel_for(options.methods.size(), execution, "Summarising", [&](std::size_t i) {
    const Method* method = options.methods[i];
    std::vector<FoldResult> scored;
    scored.reserve(folds.size());
    for (const FoldScores& fold : folds)
      scored.push_back(
          {fold.fold, fitted_figures(method, fold), by_file(set, fold.pairs, fold.scores.at(method))});
    result.methods[i] = summarise_scores(std::string(method->name), std::move(scored), plan.roster(),
                                         result.eer_rule, options.seed);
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
