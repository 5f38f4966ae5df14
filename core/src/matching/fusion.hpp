#pragma once

#include "matching/methods.hpp"

/// A weighted sum of two methods' scores, each standardised on the impostors. The weight is the first's.
namespace topoprint {

Parameters fit_fusion(const PairSet& training);
Parameters fit_equal_fusion(const PairSet& training);
PairScore fusion_scorer(const Parameters& parameters);

}  // namespace topoprint
