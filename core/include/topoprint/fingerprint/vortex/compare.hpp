#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "topoprint/fingerprint/vortex/print.hpp"
#include "topoprint/image/grid.hpp"

namespace topoprint {

/// Switches for ablations. Each needs a model fitted with the same setting.
struct VortexCompareOptions {
  bool phase_check = true;         ///< Without it, phase neither steers the warp nor counts as evidence.
  bool robustness_weights = true;  ///< Without them, every vortex counts alike.
};

inline constexpr auto kVortexEvidenceNames = std::to_array<std::string_view>({
    "seed_support",          // Similar vortex pairs that agree with the starting pose.
    "matched_vortices",      // The weight of the pairs under the finished warp.
    "locked_vortices",       // The pairs that also have the ridges around them in phase.
    "phase_odds",            // How well the growing warp predicted the phase of each patch of ridges.
    "in_phase_share",        // The share of the overlap where ridge lies on ridge.
    "incoherent_share",      // The share where both prints are clear and yet the phase difference wanders.
    "flow_disagreement",     // Its mean over the overlap.
    "scale_change",          // How far the warp enlarges or shrinks, up to a cap.
    "overlap_area",          // How much skin both prints show, weighted by its quality.
    "vortex_odds",           // How well the growing warp predicted each vortex, or its absence.
    "phase_odds_per_patch",  // Unlike the sum, it does not grow with the overlap.
    "flow_error",            // The root of the mean disagreement, however small the overlap.
    "shear",                 // How far the warp is from a turn and an enlargement.
    "smallness",             // 0 if both prints are whole fingers, and 1 if either is a patch of one.
    "contradiction",         // 1 if a large, clear part in the middle of the overlap disagrees.
});
inline constexpr std::size_t kVortexEvidenceCount = kVortexEvidenceNames.size();

consteval std::size_t vortex_evidence_index(std::string_view name) {
  std::size_t index = 0;
  while (kVortexEvidenceNames.at(index) != name) ++index;
  return index;
}

/// The inputs of the model that gives the score: see docs/vortex.md. They are strongly correlated and few
/// pairs are hard, so a fit needs a firm L2 penalty (about 0.002 on standardised inputs) to carry over to
/// other sensors.
using VortexEvidence = std::array<float, kVortexEvidenceCount>;

/// The area that the two prints share under the warp, in square ridge periods of clear skin. Two impressions
/// of a whole finger share 200 to 1000.
float overlap_area(const VortexEvidence& evidence);

/// The similarity nearest to the warp: a place p of image a lies near shift + scale · turn(rotation) · p in
/// b.
struct VortexPose {
  float rotation = 0;
  float scale = 1;
  Point shift;
};

/// Indices into the `vortices` of each print.
struct VortexPair {
  int a = 0;
  int b = 0;
  float strength = 0;  ///< 0 to 1: how closely the two agree under the warp.
};

/// A comparison, for drawing. It always runs from a to b, in pixels of the two input images.
struct VortexMatch {
  bool aligned = false;  ///< False if no pose was found; all but the evidence is then empty.
  VortexPose pose;
  std::vector<VortexPair> pairs;
  GridPlacement placement;  ///< Of the three grids below, which have one size, on image a.
  Grid<Point> warp;         ///< The place in image b of each cell. It is smooth, so interpolate it.
  Grid<float> overlap;      ///< 0 to 1: the product of both qualities. 0 where either print is missing.
  Grid<float> coherence;    ///< 0 to 1: how steady the phase difference is around a cell. 0 off the overlap.
  VortexEvidence evidence{};
  bool negative = false;  ///< Whether b's ridges lie on a's valleys, as those of a photo or a negative may.
};

/// Always finite, and exactly the same when a and b are swapped.
VortexEvidence compare_vortex_prints(const VortexPrint& a, const VortexPrint& b,
                                     const VortexCompareOptions& options = {});

/// The same computation, keeping the alignment.
VortexMatch match_vortex_prints(const VortexPrint& a, const VortexPrint& b,
                                const VortexCompareOptions& options = {});

}  // namespace topoprint
