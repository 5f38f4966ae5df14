#include "study/scoring.hpp"

#include <algorithm>

#include "study/metrics.hpp"

namespace topoprint {
namespace {

/// The pairs whose two images have a method's features, and no example but theirs.
class UsablePairs {
 public:
  UsablePairs(const Method& method, std::size_t offset, std::span<const Example> examples,
              std::span<const Pair> pairs, const Scorer::ScoresByMethod& earlier)
      : method_(method), examples_(examples.size()), usable_(pairs.size()) {
    std::vector<bool> has_features(examples.size());
    for (std::size_t i = 0; i < examples.size(); ++i)
      has_features[i] = examples[i].features != nullptr && examples[i].features->has(method.needs);
    pairs_.reserve(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [a, b, measured] = pairs[i];
      usable_[i] = has_features[a] && has_features[b];
      if (!usable_[i]) continue;
      examples_[a] = examples[a];
      examples_[b] = examples[b];
      pairs_.push_back(pairs[i]);
    }
    set_ = {.examples = examples_, .pairs = pairs_, .offset = offset};
    for (const auto name : method.inputs) {
      const auto& all = earlier.at(&find_method(name));
      auto& kept = set_.inputs.emplace_back();
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (usable_[i]) kept.push_back(all[i]);
      }
    }
  }

  [[nodiscard]] Parameters fit() const {
    if (method_.fit == nullptr) return {};
    const auto genuine = std::ranges::count_if(pairs_, [&](const Pair& pair) { return set_.genuine(pair); });
    if (genuine == 0 || genuine == std::ssize(pairs_)) {
      throw Error(ErrorCode::unusable_dataset, "too few usable images to train " + std::string(method_.name) +
                                                   ": it needs two identities, one of them with two images");
    }
    return method_.fit(set_);
  }

  /// One for each of the original pairs.
  [[nodiscard]] std::vector<double> score(const Parameters& parameters) const {
    std::vector<double> scores(usable_.size(), kFailedScore);
    if (pairs_.empty()) return scores;
    const PairScore score_of = scorer_of(method_, parameters);
    std::vector<double> inputs(set_.inputs.size());
    for (std::size_t i = 0, kept = 0; i < scores.size(); ++i) {
      if (!usable_[i]) continue;
      const auto [a, b, measured] = pairs_[kept];
      for (std::size_t input = 0; input < inputs.size(); ++input) inputs[input] = set_.inputs[input][kept];
      scores[i] = score_of({*examples_[a].features, *examples_[b].features, measured + set_.offset, inputs});
      ++kept;
    }
    return scores;
  }

 private:
  const Method& method_;
  std::vector<Example> examples_;
  std::vector<bool> usable_;
  std::vector<Pair> pairs_;
  PairSet set_;
};

}  // namespace

Scorer::Scorer(const MethodList& methods) : methods_(with_inputs(methods)) {
  for (const Method* method : methods_) {
    offsets_[method] = width_;
    if (method->compare != nullptr) width_ += method->width;
  }
}

void Scorer::measure(const Specimen& a, const Specimen& b, float* measured) const {
  for (const auto& [method, offset] : offsets_) {
    if (method->compare != nullptr && a.has(method->needs) && b.has(method->needs))
      compare_captures(*method, a, b, measured + offset);
  }
}

std::vector<float> Scorer::measure_each(std::span<const Specimen> specimens,
                                        std::span<const FilePair> pairs) const {
  std::vector<float> measured(pairs.size() * width_);
  for (std::size_t i = 0; i < pairs.size(); ++i)
    measure(specimens[pairs[i].first], specimens[pairs[i].second], measured.data() + i * width_);
  return measured;
}

Scorer::ParametersByMethod Scorer::parameters_in(const ModelData& model) const {
  ParametersByMethod parameters;
  for (const Method* method : methods_) {
    parameters[method] = method->fit != nullptr ? model.fitted(method->name).parameters : Parameters();
  }
  return parameters;
}

std::pair<Scorer::ParametersByMethod, Scorer::ScoresByMethod> Scorer::fit(std::span<const Example> examples,
                                                                          std::span<const Pair> pairs) const {
  ParametersByMethod parameters;
  ScoresByMethod scores;
  for (const Method* method : methods_) {
    const UsablePairs usable(*method, offsets_.at(method), examples, pairs, scores);
    parameters[method] = usable.fit();
    scores[method] = usable.score(parameters[method]);
  }
  return {std::move(parameters), std::move(scores)};
}

Scorer::ScoresByMethod Scorer::score(const ParametersByMethod& parameters, std::span<const Example> examples,
                                     std::span<const Pair> pairs) const {
  ScoresByMethod scores;
  for (const Method* method : methods_) {
    const UsablePairs usable(*method, offsets_.at(method), examples, pairs, scores);
    scores[method] = usable.score(parameters.at(method));
  }
  return scores;
}

}  // namespace topoprint
