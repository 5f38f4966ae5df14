#pragma once

#include <span>
#include <vector>

#include "fingerprint/topolr/pair_sampler.hpp"
#include "topoprint/image/grid.hpp"

namespace topoprint {

/// The blocks of a pair's features, in order. As a Grid, they are its rows.
enum PairBlock { pair_difference, pair_min, pair_max, pair_product, pair_blocks };

/// weights · features + bias, on features that are not standardised.
struct PairLogit {
  Grid<double> weights;
  double bias = 0;
};

/// Σ residual · features and Σ residual over a batch, where a residual is probability minus label.
struct PairResiduals {
  Grid<double> by_feature;
  double total = 0;
};

/// Sums over batches of pairs without forming their features. With c the mean vector,
/// a = u − c and b = v − c,
///   min, max = c + (a + b ∓ |a − b|) / 2   and   u·v = c² + c·(a + b) + a·b,
/// so only |a − b| and a·b need work for each pair; the rest is done once for each vector.
/// Centring also keeps large, nearly constant entries from cancelling in floats.
class PairBatches {
 public:
  explicit PairBatches(std::span<const std::span<const float>> vectors);

  /// The first `genuine_count` pairs have label 1, and the rest 0.
  [[nodiscard]] PairResiduals residuals(const PairLogit& logit, std::span<const IndexPair> pairs,
                                        std::size_t genuine_count) const;

 private:
  std::vector<double> centre_;
  Grid<float> centred_;  ///< One padded row a vector.
};

double logistic(double logit);

}  // namespace topoprint
