#include "matching/fusion.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"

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

class Fusion {
 public:
  explicit Fusion(const Parameters& parameters) : medians_(parameter(parameters, "medians", 2)) {
    const double weight = parameter(parameters, "weight", 1)[0];
    const auto& spreads = parameter(parameters, "spreads", 2);
    if (spreads[0] <= 0 || spreads[1] <= 0)
      throw Error(ErrorCode::bad_model, "the model's fusion spreads must be above 0");
    gains_ = {weight / spreads[0], (1 - weight) / spreads[1]};
  }

  double operator()(double first, double second) const {
    return gains_[0] * (first - medians_[0]) + gains_[1] * (second - medians_[1]);
  }

 private:
  std::vector<float> medians_;
  std::array<double, 2> gains_{};
};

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
  std::vector<double> fused(training.pairs.size());
  std::ptrdiff_t most_accepted = -1;
  for (int step = 0; step <= kWeightSteps; ++step) {
    candidate["weight"] = {static_cast<float>(step) / kWeightSteps};
    std::ranges::transform(training.inputs[0], training.inputs[1], fused.begin(), Fusion(candidate));
    ByClass scores = split_by_class(training, fused);
    const double threshold = quantile(std::move(scores.impostor), 1 - kTargetFar);
    const auto accepted =
        std::ranges::count_if(scores.genuine, [&](double score) { return score >= threshold; });
    if (accepted <= most_accepted) continue;
    most_accepted = accepted;
    best = candidate;
  }
  return best;
}

PairScore fusion_scorer(const Parameters& parameters) {
  return
      [fusion = Fusion(parameters)](const Evidence& pair) { return fusion(pair.inputs[0], pair.inputs[1]); };
}

}  // namespace topoprint
