#pragma once

#include "matching/methods.hpp"
#include "topoprint/fingerprint/vortex/print.hpp"

/// A fingerprint's quality, from 0 to 100. See "Quality" in docs/models.md.
namespace topoprint {

/// In square ridge periods, with each place counted by its quality.
float clear_area(const VortexPrint& print);
/// A print with less is a scrap, which another may simply not cover.
inline constexpr float kScrapArea = 200;

/// Learns to predict a genuine pair's score from its poorer print, and adds that to the method's parameters.
void fit_print_quality(const PairSet& training, const PairScore& score, Parameters& parameters);

Quality assess_print(const Features& features, const ModelData& model);

}  // namespace topoprint
