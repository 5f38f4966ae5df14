#include "matching/print_quality.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/statistics.hpp"
#include "matching/vortex_methods.hpp"

namespace topoprint {
namespace {

constexpr std::string_view kWeightsName = "quality_weights";
/// Which print of a pair is the poorer depends on the weights. On the real sets it settles in three rounds.
constexpr int kRounds = 3;
constexpr double kPenalty = 1e-3;  // Keeps a fit to a handful of prints finite.

/// Four real prints in five are above each of these.
constexpr int kGoodQuality = 50;
constexpr float kAmpleArea = 350;  // In square ridge periods.

/// The root of the clear area, the mean quality, the root of the vortices' weight, and 1.
using Traits = Eigen::Vector4d;

Traits traits_of(const VortexPrint& print) {
  const auto covered =
      std::ranges::count_if(print.wave.values, [](WaveSample one) { return one.quality > 0; });
  const double cell = print.wave_placement.step / print.period;
  const double area = clear_area(print);
  double weight = 0;
  for (const Vortex& vortex : print.vortices) weight += vortex.weight;
  return {std::sqrt(area), area / (cell * cell * std::max(1.0, static_cast<double>(covered))),
          std::sqrt(weight), 1};
}

std::string_view advice_for(CaptureKind kind, int quality, const Traits& traits) {
  if (quality >= kGoodQuality && traits[0] * traits[0] >= kScrapArea) return "This is good enough to use.";
  const bool is_small = traits[0] * traits[0] < kAmpleArea * traits[1];
  if (kind == CaptureKind::photo) {
    return is_small ? "Show the whole pad of the finger, square to the camera."
                    : "Hold still, focus on the fingertip, and light it evenly.";
  }
  return is_small ? "Lay more of the finger flat on the sensor."
                  : "The ridges are unclear: clean the sensor, and press evenly with a finger that is "
                    "neither dry nor wet.";
}

}  // namespace

float clear_area(const VortexPrint& print) {
  int total = 0;
  for (const WaveSample& sample : print.wave.values) total += sample.quality;
  const float cell = print.wave_placement.step / print.period;
  return static_cast<float>(total) / 255 * cell * cell;
}

void fit_print_quality(const PairSet& training, const PairScore& score, Parameters& parameters) {
  std::vector<Traits> traits(training.examples.size());
  for (std::size_t i = 0; i < traits.size(); ++i) {
    if (const Features* features = training.examples[i].features)
      traits[i] = traits_of(vortex_print(*features));
  }
  std::vector<std::pair<Pair, double>> owners;
  std::vector<double> strangers;
  for (const Pair& pair : training.pairs) {
    const double scored = score({*training.examples[pair.a].features, *training.examples[pair.b].features,
                                 pair.measured + training.offset});
    if (training.genuine(pair)) {
      owners.emplace_back(pair, scored);
    } else {
      strangers.push_back(scored);
    }
  }

  Traits weights = Traits::UnitX();
  std::vector<double> predicted(owners.size());
  for (int round = 0; round <= kRounds; ++round) {
    Eigen::Matrix4d gram = kPenalty * Eigen::Matrix4d::Identity();
    Traits moments = Traits::Zero();
    for (std::size_t i = 0; i < owners.size(); ++i) {
      const auto& [pair, scored] = owners[i];
      const Traits& poorer =
          traits[weights.dot(traits[pair.a]) < weights.dot(traits[pair.b]) ? pair.a : pair.b];
      predicted[i] = weights.dot(poorer);
      gram += poorer * poorer.transpose();
      moments += scored * poorer;
    }
    if (round < kRounds) weights = gram.ldlt().solve(moments);
  }

  // 0 stands for a score that one stranger in a thousand reaches, and 100 for that of the best prints.
  const double low = quantile(std::move(strangers), 0.999);
  const double high = std::max(quantile(std::move(predicted), 0.99), low + 1);
  weights[3] -= low;
  weights *= 100 / (high - low);
  parameters[std::string(kWeightsName)] = {weights.begin(), weights.end()};
}

Quality assess_print(const Features& features, const ModelData& model) {
  const Parameters& own = model.fitted(default_method(finger_modality()).name).parameters;
  if (!own.contains(kWeightsName) && &model != &Model().data()) return assess_print(features, Model().data());
  const Traits traits = traits_of(vortex_print(features));
  const auto& weights = parameter(own, kWeightsName, traits.size());
  const double predicted = std::inner_product(weights.begin(), weights.end(), traits.begin(), 0.5);
  const auto quality = static_cast<int>(std::clamp(predicted, 0.0, 100.0));
  return {features.capture.kind, quality, advice_for(features.capture.kind, quality, traits)};
}

}  // namespace topoprint
