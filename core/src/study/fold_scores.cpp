#include "study/fold_scores.hpp"

#include <set>

namespace topoprint {
namespace {

std::vector<int> folds_of_examples(const BenchmarkPlan& plan, const MeasuredSet& set) {
  std::vector<std::size_t> images(plan.identity_count());
  for (const Example& example : set.examples) ++images[example.identity];
  const auto drawn = draw_folds(images, plan.options().seed);
  const Folds& given = plan.options().folds;
  std::vector<int> folds(set.examples.size());
  for (std::size_t i = 0; i < folds.size(); ++i) {
    folds[i] = given.empty() ? drawn[set.examples[i].identity]
                             : given.at(fold_key(plan.files()[set.file_of[i]].identity));
  }
  return folds;
}

FoldScores cross_validate(const BenchmarkPlan& plan, const MeasuredSet& set, const std::vector<int>& fold_of,
                          int fold) {
  FoldScores result{.fold = fold};
  std::vector<Pair> training;
  for (const Pair& pair : set.pairs) {
    if (fold_of[pair.a] != fold && fold_of[pair.b] != fold) training.push_back(pair);
    if (fold_of[pair.a] == fold && fold_of[pair.b] == fold) result.pairs.push_back(pair);
  }
  auto [parameters, training_scores] = plan.scorer().fit(set.examples, training);
  for (const Method* method : plan.options().methods) {
    const auto impostors = set.impostor_scores(training, training_scores[method]);
    auto& thresholds = result.thresholds[method];
    for (const auto& [name, rate] : kOperatingPoints) {
      if (supports_rate(impostors.size(), rate)) thresholds.push_back({name, quantile(impostors, 1 - rate)});
    }
  }
  result.scores = plan.scorer().score(parameters, set.examples, result.pairs);
  result.parameters = std::move(parameters);
  return result;
}

FoldScores apply_model(const BenchmarkPlan& plan, const MeasuredSet& set, const ModelData& model) {
  check_model_suits(plan, model);
  FoldScores result{.pairs = set.pairs, .parameters = plan.scorer().parameters_in(model)};
  result.scores = plan.scorer().score(result.parameters, set.examples, result.pairs);
  for (const Method* method : plan.options().methods) {
    auto& thresholds = result.thresholds[method];
    if (!model_covers(plan, *method, model)) continue;
    const Calibration& calibration = model.fitted(method->name).calibration;
    for (const auto& [name, rate] : kOperatingPoints) {
      if (rate >= calibration.floor()) thresholds.push_back({name, calibration.score_at(rate)});
    }
  }
  return result;
}

}  // namespace

std::vector<FoldScores> score_folds(const BenchmarkPlan& plan, const MeasuredSet& set, const ModelData& model,
                                    const Execution& execution) {
  std::vector<FoldScores> results;
  if (plan.options().protocol != Protocol::folds) {
    results.push_back(apply_model(plan, set, model));
    return results;
  }
  const auto fold_of = folds_of_examples(plan, set);
  for (const int fold : std::set(fold_of.begin(), fold_of.end())) results.push_back({.fold = fold});
  parallel_for(results.size(), execution, "Fitting folds",
               [&](std::size_t i) { results[i] = cross_validate(plan, set, fold_of, results[i].fold); });
  return results;
}

}  // namespace topoprint
