#include "fingerprint/topolr/pair_batch.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/dense.hpp"
#include "fingerprint/topolr/pair_terms.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kChunk = 8;  // Pairs whose vectors stay in the nearest cache between the two passes.

/// A logit as pair_weights · (|a − b|, a·b) + vector_weights · (a + b) + bias.
struct CentredLogit {
  PairTerms pair_weights;
  std::vector<float> vector_weights;
  double bias = 0;
};

CentredLogit about_centre(const PairLogit& logit, const std::vector<double>& centre, int width) {
  CentredLogit centred{PairTerms(width, 2), std::vector<float>(width), logit.bias};
  for (int k = 0; k < logit.weights.width; ++k) {
    const auto weight = [&](PairBlock block) { return logit.weights(k, block); };
    const double extremes = weight(pair_min) + weight(pair_max);
    centred.pair_weights(k, 0) =
        static_cast<float>(weight(pair_difference) + (weight(pair_max) - weight(pair_min)) / 2);
    centred.pair_weights(k, 1) = static_cast<float>(weight(pair_product));
    centred.vector_weights[k] = static_cast<float>(extremes / 2 + centre[k] * weight(pair_product));
    centred.bias += centre[k] * (extremes + centre[k] * weight(pair_product));
  }
  return centred;
}

/// From residual-weighted sums of (|a − b|, a·b), of a + b and of 1, to those of the four blocks.
PairResiduals about_origin(const PairTerms& terms, const std::vector<float>& sums, double total,
                           const std::vector<double>& centre) {
  Grid<double> features(static_cast<int>(centre.size()), pair_blocks);
  for (int k = 0; k < features.width; ++k) {
    const double difference = terms(k, 0);
    features(k, pair_difference) = difference;
    features(k, pair_min) = centre[k] * total + (sums[k] - difference) / 2;
    features(k, pair_max) = centre[k] * total + (sums[k] + difference) / 2;
    features(k, pair_product) = centre[k] * (centre[k] * total + sums[k]) + terms(k, 1);
  }
  return {std::move(features), total};
}

}  // namespace

double logistic(double logit) { return 1 / (1 + std::exp(-logit)); }

PairBatches::PairBatches(std::span<const std::span<const float>> vectors) : centre_(vectors.front().size()) {
  for (const auto vector : vectors) std::ranges::transform(centre_, vector, centre_.begin(), std::plus());
  for (double& sum : centre_) sum /= static_cast<double>(vectors.size());
  const int blocks = (static_cast<int>(centre_.size()) + kPairTermBlock - 1) / kPairTermBlock;
  centred_ = Grid<float>(blocks * kPairTermBlock, static_cast<int>(vectors.size()));
  for (int i = 0; i < centred_.height; ++i) {
    std::ranges::transform(vectors[i], centre_, centred_.row(i),
                           [](float value, double mean) { return static_cast<float>(value - mean); });
  }
}

PairResiduals PairBatches::residuals(const PairLogit& logit, std::span<const IndexPair> pairs,
                                     std::size_t genuine_count) const {
  const auto [pair_weights, vector_weights, bias] = about_centre(logit, centre_, centred_.width);
  std::vector<float> own_logits(centred_.height);
  for (int i = 0; i < centred_.height; ++i)
    own_logits[i] = dot(vector_weights, {centred_.row(i), vector_weights.size()});

  PairTerms terms(centred_.width, 2);
  std::vector<float> own_residuals(centred_.height);
  double total = 0;
  for (std::size_t start = 0; start < pairs.size(); start += kChunk) {
    const auto chunk = pairs.subspan(start, std::min(kChunk, pairs.size() - start));
    std::array<float, kChunk> joint_logits{};
    std::array<float, kChunk> residuals{};
    weigh_pair_terms(centred_, chunk, pair_weights, joint_logits.data());
    for (std::size_t i = 0; i < chunk.size(); ++i) {
      const auto [u, v] = chunk[i];
      const double label = start + i < genuine_count ? 1 : 0;
      residuals[i] =
          static_cast<float>(logistic(bias + joint_logits[i] + own_logits[u] + own_logits[v]) - label);
      own_residuals[u] += residuals[i];
      own_residuals[v] += residuals[i];
      total += residuals[i];
    }
    add_pair_terms(centred_, chunk, residuals.data(), terms);
  }

  std::vector<float> sums(centred_.width);
  multiply(own_residuals.data(), centred_.values.data(), sums.data(), 1, centred_.height, centred_.width);
  return about_origin(terms, sums, total, centre_);
}

}  // namespace topoprint
