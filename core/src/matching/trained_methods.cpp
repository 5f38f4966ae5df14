#include "matching/trained_methods.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/dense.hpp"
#include "fingerprint/topolr/pair_logistic.hpp"
#include "learn/binary_logistic.hpp"
#include "learn/pca.hpp"

namespace topoprint {
namespace {

constexpr double kEvidencePenalty = 2e-3;  // The evidence is strongly correlated: see `VortexEvidence`.
constexpr int kControlComponents = 50;     // The paper's.

std::vector<double> score_each(const PairSet& set, const auto& score) {
  std::vector<double> scores(set.pairs.size());
  std::ranges::transform(set.pairs, scores.begin(), score);
  return scores;
}

/// One for each subject; empty for those not in use.
std::vector<std::vector<float>> topolr_vectors(const PairSet& set, TopoLrVariant variant) {
  std::vector<std::vector<float>> vectors;
  for (const Subject& subject : set.subjects) {
    vectors.push_back(subject.features != nullptr ? topolr_subset(subject.features->topolr, variant)
                                                  : std::vector<float>());
  }
  return vectors;
}

/// The subjects in use, one a row, and each subject's row.
struct StackedVectors {
  Grid<float> rows;
  std::vector<int> row_of;
};

StackedVectors stack_vectors(const PairSet& set, FeatureVector vector) {
  StackedVectors stacked;
  for (const Subject& subject : set.subjects) {
    stacked.row_of.push_back(stacked.rows.height);
    if (subject.features == nullptr) continue;
    const auto& values = subject.features->*vector;
    stacked.rows.values.insert(stacked.rows.values.end(), values.begin(), values.end());
    stacked.rows.width = static_cast<int>(values.size());
    ++stacked.rows.height;
  }
  return stacked;
}

}  // namespace

Parameters fit_evidence(const PairSet& training, std::size_t width) {
  Grid<float> evidence(static_cast<int>(width), static_cast<int>(training.pairs.size()));
  std::vector<std::uint8_t> genuine;
  for (int i = 0; i < evidence.height; ++i) {
    std::copy_n(training.pairs[i].measured + training.offset, width, evidence.row(i));
    genuine.push_back(training.genuine(training.pairs[i]) ? 1 : 0);
  }
  const auto logistic = fit_binary_logistic(evidence, genuine, kEvidencePenalty);
  return {{"weights", logistic.weights}, {"bias", {logistic.bias}}};
}

std::vector<double> score_evidence(const Parameters& parameters, const PairSet& pairs, std::size_t width) {
  const auto& weights = parameter(parameters, "weights", width);
  const double bias = parameter(parameters, "bias", 1)[0];
  return score_each(pairs, [&](const Pair& pair) {
    return std::inner_product(weights.begin(), weights.end(), pair.measured + pairs.offset, bias);
  });
}

Parameters fit_topolr(const PairSet& training, TopoLrVariant variant) {
  const auto all = topolr_vectors(training, variant);
  std::vector<std::span<const float>> vectors;
  std::vector<int> identities;
  std::vector<int> sets;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].empty()) continue;
    vectors.emplace_back(all[i]);
    identities.push_back(training.subjects[i].identity);
    sets.push_back(training.subjects[i].set);
  }
  const auto logistic = fit_pair_logistic(vectors, identities, {.groups = sets});
  return {{"weights", logistic.weights}, {"bias", {logistic.bias}}};
}

std::vector<double> score_topolr(const Parameters& parameters, const PairSet& pairs, TopoLrVariant variant) {
  const auto vectors = topolr_vectors(pairs, variant);
  const PairLogistic logistic{
      .weights = parameter(parameters, "weights", 4 * vectors[pairs.pairs.front().a].size()),
      .bias = parameter(parameters, "bias", 1)[0]};
  return score_each(
      pairs, [&](const Pair& pair) { return pair_probability(logistic, vectors[pair.a], vectors[pair.b]); });
}

Parameters fit_projection(const PairSet& training, FeatureVector vector) {
  const Pca pca = fit_pca(stack_vectors(training, vector).rows, {.components = kControlComponents});
  return {{"mean", pca.mean}, {"components", pca.components.values}};
}

std::vector<double> score_projection(const Parameters& parameters, const PairSet& pairs,
                                     FeatureVector vector) {
  const StackedVectors stacked = stack_vectors(pairs, vector);
  const int length = stacked.rows.width;
  Pca pca{.mean = parameter(parameters, "mean", length)};
  pca.components = Grid<float>(length, static_cast<int>(parameters.at("components").size()) / length);
  pca.components.values = parameter(parameters, "components", pca.components.size());
  const Grid<float> projected = project(pca, stacked.rows);
  const auto row = [&](std::uint32_t subject) {
    return std::span(projected.row(stacked.row_of[subject]), projected.width);
  };
  return score_each(pairs,
                    [&](const Pair& pair) { return -std::sqrt(squared_distance(row(pair.a), row(pair.b))); });
}

}  // namespace topoprint
