#pragma once

#include <cstddef>
#include <span>

#include "fingerprint/topolr/pair_sampler.hpp"
#include "topoprint/image/grid.hpp"

/// The SIMD loops of the pair classifier.
namespace topoprint {

/// The rows of `vectors` below are padded with zeros to a multiple of this.
inline constexpr int kPairTermBlock = 16;

/// A number for each |u − v| and for each u · v: all that a pair has beyond sums over its two vectors.
/// Row 0 is for the differences and row 1 for the products.
using PairTerms = Grid<float>;

/// sums[i] = Σ weights · terms of pair i.
void weigh_pair_terms(const Grid<float>& vectors, std::span<const IndexPair> pairs, const PairTerms& weights,
                      float* sums);

/// totals += Σ factors[i] · terms of pair i.
void add_pair_terms(const Grid<float>& vectors, std::span<const IndexPair> pairs, const float* factors,
                    PairTerms& totals);

/// Σ weights · (|u − v|, min, max, product). In doubles, as the terms are large and mostly cancel.
double weigh_pair_features(std::span<const float> weights, std::span<const float> u,
                           std::span<const float> v);

}  // namespace topoprint
