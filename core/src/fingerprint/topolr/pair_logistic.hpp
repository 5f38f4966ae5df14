#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace topoprint {

/// The defaults are those of TopoLR in the fingerprint paper.
struct PairLogisticOptions {
  int rounds = 200;
  int pairs_per_class = 5'000;  ///< Genuine pairs in a batch, and impostor pairs; drawn with replacement.
  double learning_rate = 0.1;
  double decay = 0.9;  ///< Multiplies the rate after every `decay_period` rounds.
  int decay_period = 20;
  double penalty = 0.01;            ///< L2, on the standardised weights and not on the bias.
  int standardizer_pairs = 20'000;  ///< The most pairs that each feature's mean and SD are taken from.
  std::uint64_t seed = 1;
  /// Empty, or one number a vector. Pairs are then drawn only within a group, such as one sensor's images.
  std::span<const int> groups;
};

/// Logistic regression on a pair of vectors, with the standardisation of its features folded in.
struct PairLogistic {
  std::vector<float> weights;  ///< Four blocks, each as long as a vector: |u − v|, min, max and product.
  float bias = 0;
  bool operator==(const PairLogistic&) const = default;
};

/// Learns to tell pairs of one identity from the rest, by mini-batch gradient descent on balanced batches.
/// Memory grows with the vectors, not with their pairs. Throws `unusable_dataset` without both kinds of pair.
PairLogistic fit_pair_logistic(std::span<const std::span<const float>> vectors,
                               std::span<const int> identities, const PairLogisticOptions& options = {});

/// The probability that u and v share an identity. Exchanging them changes no bit.
double pair_probability(const PairLogistic& model, std::span<const float> u, std::span<const float> v);

}  // namespace topoprint
