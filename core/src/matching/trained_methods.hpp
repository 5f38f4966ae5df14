#pragma once

#include "fingerprint/paper/features.hpp"
#include "matching/methods.hpp"

/// The `fit` and `score` of each method that learns.
namespace topoprint {

using FeatureVector = std::vector<float> Features::*;

Parameters fit_evidence(const PairSet& training, std::size_t width);
std::vector<double> score_evidence(const Parameters& parameters, const PairSet& pairs, std::size_t width);

Parameters fit_topolr(const PairSet& training, TopoLrVariant variant);
std::vector<double> score_topolr(const Parameters& parameters, const PairSet& pairs, TopoLrVariant variant);

Parameters fit_projection(const PairSet& training, FeatureVector vector);
std::vector<double> score_projection(const Parameters& parameters, const PairSet& pairs,
                                     FeatureVector vector);

/// The weight is that of the first input.
Parameters fit_fusion(const PairSet& training);
Parameters fit_equal_fusion(const PairSet& training);
std::vector<double> score_fusion(const Parameters& parameters, const PairSet& pairs);

}  // namespace topoprint
