#include "matching/scoring.hpp"

#include <algorithm>

namespace topoprint {
namespace {

/// The pairs whose two images have a method's features, and no subject but theirs.
class UsablePairs {
 public:
  UsablePairs(const Method& method, std::size_t offset, std::span<const Subject> subjects,
              std::span<const Pair> pairs, const Scorer::ScoresByMethod& earlier)
      : method_(method), subjects_(subjects.size()), usable_(pairs.size()) {
    pairs_.reserve(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [a, b, measured] = pairs[i];
      usable_[i] = subjects[a].features->has(method.needs) && subjects[b].features->has(method.needs);
      if (!usable_[i]) continue;
      subjects_[a] = subjects[a];
      subjects_[b] = subjects[b];
      pairs_.push_back(pairs[i]);
    }
    set_ = {.subjects = subjects_, .pairs = pairs_, .offset = offset};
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
    const auto trained = method_.score != nullptr ? method_.score(parameters, set_) : std::vector<double>();
    for (std::size_t i = 0, kept = 0; i < scores.size(); ++i) {
      if (!usable_[i]) continue;
      scores[i] = trained.empty() ? pairs_[kept].measured[set_.offset] : trained[kept];
      ++kept;
    }
    return scores;
  }

 private:
  const Method& method_;
  std::vector<Subject> subjects_;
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

void Scorer::measure(const Features& a, const Features& b, float* measured) const {
  for (const auto& [method, offset] : offsets_) {
    if (method->compare != nullptr && a.has(method->needs) && b.has(method->needs))
      method->compare(a, b, measured + offset);
  }
}

Scorer::ParametersByMethod Scorer::parameters_in(const Model& model) const {
  ParametersByMethod parameters;
  for (const Method* method : methods_) {
    parameters[method] = method->fit != nullptr ? model.fitted(method->name).parameters : Parameters();
  }
  return parameters;
}

std::pair<Scorer::ParametersByMethod, Scorer::ScoresByMethod> Scorer::fit(std::span<const Subject> subjects,
                                                                          std::span<const Pair> pairs) const {
  ParametersByMethod parameters;
  ScoresByMethod scores;
  for (const Method* method : methods_) {
    const UsablePairs usable(*method, offsets_.at(method), subjects, pairs, scores);
    parameters[method] = usable.fit();
    scores[method] = usable.score(parameters[method]);
  }
  return {std::move(parameters), std::move(scores)};
}

Scorer::ScoresByMethod Scorer::score(const ParametersByMethod& parameters, std::span<const Subject> subjects,
                                     std::span<const Pair> pairs) const {
  ScoresByMethod scores;
  for (const Method* method : methods_) {
    const UsablePairs usable(*method, offsets_.at(method), subjects, pairs, scores);
    scores[method] = usable.score(parameters.at(method));
  }
  return scores;
}

}  // namespace topoprint
