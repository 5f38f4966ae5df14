#pragma once

#include "matching/methods.hpp"

/// From the vortex matcher's evidence to its score. See "The score" in docs/vortex.md.
namespace topoprint {

Parameters fit_vortex_score(const PairSet& training);
PairScore vortex_scorer(const Parameters& parameters);

}  // namespace topoprint
