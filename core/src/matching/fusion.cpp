#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "matching/trained_methods.hpp"

namespace topoprint {
namespace {

constexpr int kWeightSteps = 50;     // The paper searches in steps of 0.02
constexpr double kTargetFar = 1e-3;  // for the best TAR at this rate.

struct ByClass {
  std::vector<double> genuine;
  std::vector<double> impostor;
};

ByClass split_by_class(const PairSet& set, const std::vector<double>& scores) {
  ByClass split;
  split.impostor.reserve(scores.size());
  for (std::size_t i = 0; i < scores.size(); ++i)
    (set.genuine(set.pairs[i]) ? split.genuine : split.impostor).push_back(scores[i]);
  return split;
}

/// The median absolute deviation; if that is zero, the SD; then 1.
double robust_spread(const std::vector<double>& scores, double median) {
  std::vector<double> deviations(scores.size());
  std::ranges::transform(scores, deviations.begin(), [&](double score) { return std::abs(score - median); });
  double spread = quantile(std::move(deviations), 0.5);
  if (static_cast<float>(spread) == 0) spread = mean_and_sd(scores).sd;
  return static_cast<float>(spread) > 0 ? spread : 1;
}

}  // namespace

Parameters fit_equal_fusion(const PairSet& training) {
  Parameters parameters{{"weight", {0.5F}}};
  for (const auto& input : training.inputs) {
    const auto impostor = split_by_class(training, input).impostor;
    const double median = quantile(impostor, 0.5);
    parameters["medians"].push_back(static_cast<float>(median));
    parameters["spreads"].push_back(static_cast<float>(robust_spread(impostor, median)));
  }
  return parameters;
}

Parameters fit_fusion(const PairSet& training) {
  Parameters candidate = fit_equal_fusion(training);
  Parameters best;
  std::ptrdiff_t most_accepted = -1;
  for (int step = 0; step <= kWeightSteps; ++step) {
    candidate["weight"] = {static_cast<float>(step) / kWeightSteps};
    ByClass scores = split_by_class(training, score_fusion(candidate, training));
    const double threshold = quantile(std::move(scores.impostor), 1 - kTargetFar);
    const auto accepted =
        std::ranges::count_if(scores.genuine, [&](double score) { return score >= threshold; });
    if (accepted <= most_accepted) continue;
    most_accepted = accepted;
    best = candidate;
  }
  return best;
}

std::vector<double> score_fusion(const Parameters& parameters, const PairSet& pairs) {
  const double weight = parameter(parameters, "weight", 1)[0];
  const auto& medians = parameter(parameters, "medians", 2);
  const auto& spreads = parameter(parameters, "spreads", 2);
  if (spreads[0] <= 0 || spreads[1] <= 0)
    throw Error(ErrorCode::bad_model, "the model's fusion spreads must be above 0");
  const double first_gain = weight / spreads[0];
  const double second_gain = (1 - weight) / spreads[1];
  std::vector<double> scores(pairs.pairs.size());
  std::ranges::transform(pairs.inputs[0], pairs.inputs[1], scores.begin(), [&](double first, double second) {
    return first_gain * (first - medians[0]) + second_gain * (second - medians[1]);
  });
  return scores;
}

}  // namespace topoprint
