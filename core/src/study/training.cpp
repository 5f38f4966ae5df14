#include "study/training.hpp"

#include <algorithm>
#include <deque>

#include "base/naming.hpp"
#include "study/patch_pairs.hpp"

namespace topoprint {
namespace {

using FittedMethods = decltype(ModelData::methods);

/// Records each extractor's revision, and fits those that learn.
void fit_extractors(const MethodList& methods, const std::vector<std::vector<Sample>>& sets,
                    ModelData& model) {
  for (const Extractor* extractor : needs_of(methods)) {
    std::vector<const Part*> parts;
    for (const auto& samples : sets) {
      for (const Sample& sample : samples) {
        if (sample.found) parts.push_back(sample.found->data().captures.front().find(extractor->name));
      }
    }
    std::erase(parts, nullptr);
    // With no parts, the sets are refused later, with the cause.
    const bool learns = extractor->fit != nullptr && !parts.empty();
    model.extractors[std::string(extractor->name)] = {extractor->revision,
                                                      learns ? extractor->fit(parts) : Parameters()};
  }
}

/// Several sets as one, and the storage that its examples and pairs point into.
struct Corpus {
  MeasuredSet all;
  std::deque<std::vector<Specimen>> specimens;
  std::deque<std::vector<std::vector<float>>> blocks;
  std::deque<PatchPairs> patches;
  int identities = 0;

  void add(const BenchmarkPlan& plan, const ImageSource& images, std::span<const Sample> samples,
           const ModelData& model, const Execution& execution) {
    const int number = static_cast<int>(specimens.size());
    specimens.push_back(prepare_all(plan, samples, model, execution));
    blocks.push_back(score_all_blocks(plan, specimens.back(), execution));
    const MeasuredSet set =
        collect_pairs(plan, specimens.back(), list_failures(plan, samples), blocks.back());
    const auto first = static_cast<std::uint32_t>(all.examples.size());
    for (const Example& example : set.examples)
      all.examples.push_back({example.features, identities + example.identity, number});
    for (const Pair& pair : set.pairs) all.pairs.push_back({first + pair.a, first + pair.b, pair.measured});

    const PatchPairs& cut =
        patches.emplace_back(measure_patches(plan, images, set, specimens.back(), model, execution));
    const auto first_patch = static_cast<std::uint32_t>(all.examples.size());
    for (std::size_t i = 0; i < cut.patches.size(); ++i) {
      const auto& captures = cut.patches[i].captures;
      all.examples.push_back({captures.empty() ? nullptr : &captures.front(),
                              identities + set.examples[i].identity, number, true});
    }
    for (const Pair& pair : cut.pairs)
      all.pairs.push_back({first_patch + pair.a, first + pair.b, pair.measured});
    identities += static_cast<int>(plan.identity_count());
  }

  [[nodiscard]] std::vector<Pair> pairs_where(const auto& keep) const {
    std::vector<Pair> kept;
    std::ranges::copy_if(all.pairs, std::back_inserter(kept),
                         [&](const Pair& pair) { return keep(all.examples[pair.a]); });
    return kept;
  }
};

TrainingSetRecord record_of(const Dataset& set, const BenchmarkPlan& plan, std::span<const Sample> samples) {
  TrainingSetRecord record{.name = set.name, .identities = plan.identity_count()};
  for (const Sample& one : samples) {
    if (one.found) record.checksums.push_back(one.checksum);
  }
  std::ranges::sort(record.checksums);
  return record;
}

/// The pairs of one set are adjacent, and its patches count as another sensor. Those with a failed image are
/// left out.
std::vector<std::vector<double>> impostors_by_set(const MeasuredSet& all, const std::vector<Pair>& pairs,
                                                  const std::vector<double>& scores) {
  std::vector<std::vector<double>> by_set;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Example& first = all.examples[pairs[i].a];
    const Example& before = all.examples[pairs[i == 0 ? 0 : i - 1].a];
    if (i == 0 || first.set != before.set || first.is_patch != before.is_patch) by_set.emplace_back();
    if (first.identity != all.examples[pairs[i].b].identity && scores[i] != kFailedScore)
      by_set.back().push_back(scores[i]);
  }
  return by_set;
}

std::pair<std::vector<Pair>, std::vector<double>> without_patches(const MeasuredSet& all,
                                                                  const std::vector<Pair>& pairs,
                                                                  const std::vector<double>& scores) {
  std::vector<Pair> wholes;
  std::vector<double> their_scores;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (all.examples[pairs[i].a].is_patch) continue;
    wholes.push_back(pairs[i]);
    their_scores.push_back(scores[i]);
  }
  return {std::move(wholes), std::move(their_scores)};
}

FittedMethods fit_methods(const Scorer& scorer, const MeasuredSet& set, const std::vector<Pair>& pairs) {
  auto [parameters, scores] = scorer.fit(set.examples, pairs);
  FittedMethods fitted;
  for (const Method* method : scorer.methods()) {
    const auto [wholes, whole_scores] = without_patches(set, pairs, scores[method]);
    // Patches are cut from the same prints, so they support no lower rate than those do.
    std::size_t whole_pairs = 0;
    for (const auto& sensor : impostors_by_set(set, wholes, whole_scores)) whole_pairs += sensor.size();
    fitted[std::string(method->name)] = {
        .parameters = std::move(parameters[method]),
        .calibration = calibrate(impostors_by_set(set, pairs, scores[method]), whole_pairs),
        .histogram = score_histogram(RankedTrials(set.trials(wholes, whole_scores)))};
  }
  return fitted;
}

/// Each method's result on one set, with everything fitted on the others, into `others`.
std::map<const Method*, HeldOutResult> hold_out(const Scorer& scorer, const Corpus& corpus, int number,
                                                const std::string& name, ModelData& others) {
  others.methods = fit_methods(scorer, corpus.all,
                               corpus.pairs_where([&](const Example& one) { return one.set != number; }));
  const auto pairs =
      corpus.pairs_where([&](const Example& one) { return one.set == number && !one.is_patch; });
  std::map<const Method*, HeldOutResult> results;
  for (const auto& [method, scores] :
       scorer.score(scorer.parameters_in(others), corpus.all.examples, pairs)) {
    const RankedTrials trials(corpus.all.trials(pairs, scores));
    const Calibration& calibration = others.fitted(method->name).calibration;
    const auto at = [&](double rate) {
      return rate < calibration.floor() ? std::nullopt
                                        : std::optional(acceptance_at(trials, calibration.score_at(rate)));
    };
    const ErrorRates rates = error_rates(trials);
    results[method] = {
        .set = name, .eer = rates.eer, .fmr1000 = rates.fmr1000, .at_1e3 = at(1e-3), .at_1e4 = at(1e-4)};
  }
  return results;
}

}  // namespace

MethodList methods_to_train(std::span<const std::string> names, std::span<const Dataset> sets) {
  if (!names.empty() || sets.empty()) return select_methods(names, /*with_controls=*/false);
  const Modality& shown = modality_of(sets[0].files.size(), sets[0].images);
  return select_methods(
      &shown == &finger_modality() ? std::vector<std::string>{"all"} : shown.default_methods,
      /*with_controls=*/false);
}

std::vector<Failure> train(ModelData& model, std::span<const Dataset> sets, const MethodList& methods,
                           const ExtractOptions& extraction, const Execution& execution,
                           std::vector<ModelData>* without_each) {
  require(!sets.empty(), "training needs at least one set of images");
  require(std::ranges::count(methods, MethodGroup::control, &Method::group) == 0,
          "the controls belong to the folds protocol, not to a model");
  const BenchmarkOptions options{
      .methods = methods, .protocol = Protocol::all_pairs, .extraction = extraction};
  std::vector<BenchmarkPlan> plans;
  for (const Dataset& set : sets) naming(set.name, [&] { plans.emplace_back(set.files, options); });
  model.complex = extraction.complex.value_or(model.complex);
  std::vector<std::vector<Sample>> samples(sets.size());
  for (std::size_t i = 0; i < sets.size(); ++i)
    naming(sets[i].name, [&] { samples[i] = extract_all(plans[i], sets[i].images, model, execution); });
  fit_extractors(methods, samples, model);

  Corpus corpus;
  std::vector<Failure> failures;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    naming(sets[i].name, [&] { corpus.add(plans[i], sets[i].images, samples[i], model, execution); });
    model.trained_on.push_back(record_of(sets[i], plans[i], samples[i]));
    for (const Failure& failure : list_failures(plans[i], samples[i]))
      failures.push_back({sets[i].name + "/" + failure.file, failure.cause, failure.methods});
  }

  const Scorer& scorer = plans.front().scorer();
  FittedMethods fitted;
  std::vector<std::map<const Method*, HeldOutResult>> held_out(sets.size() > 1 ? sets.size() : 0);
  std::vector<ModelData> others(held_out.size(), {.complex = model.complex, .extractors = model.extractors});
  parallel_for(held_out.size() + 1, execution, "Fitting", [&](std::size_t i) {
    if (i < held_out.size()) {
      held_out[i] = hold_out(scorer, corpus, static_cast<int>(i), sets[i].name, others[i]);
    } else {
      fitted = fit_methods(scorer, corpus.all, corpus.all.pairs);
    }
  });
  for (const auto& results : held_out) {
    for (const auto& [method, result] : results) fitted.find(method->name)->second.held_out.push_back(result);
  }
  for (auto& [name, method] : fitted) model.methods[name] = std::move(method);
  if (without_each != nullptr) *without_each = std::move(others);
  return failures;
}

}  // namespace topoprint
