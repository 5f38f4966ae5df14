#pragma once

#include "fingerprint/paper/features.hpp"
#include "topoprint/image/grid.hpp"

namespace topoprint {

enum class LpotChannels { both, ridge, valley };

/// The defaults are the paper's. Its ablations set `geometry_weight` or `dustbin_mass` to 0, or `channels`.
struct LpotOptions {
  double geometry_weight = 6;  ///< Of the squared distance between positions, beside that of descriptors.
  double epsilon = 0.12;       ///< Weight of the entropy, in units of cost.
  double dustbin_mass = 0.2;   ///< The share of each print that may go unmatched.
  double dustbin_cost = 0.4;   ///< Of leaving an anchor unmatched.
  int rounds = 60;
  LpotChannels channels = LpotChannels::both;
  /// A fixed number of rounds leaves the score slightly dependent on which print's masses are fitted first.
  /// By default their content decides, so that exchanging them changes no bit. This makes it always `a`.
  bool keep_order = false;
};

/// Rows are the anchors of `a`, and columns those of `b`.
struct LpotMatch {
  float score = 0;          ///< Minus the cost of the plan.
  Grid<float> costs;        ///< Between anchors; the dustbin is left out.
  Grid<float> plan;         ///< Sums to 1. The last row and column are the dustbin, even if it has no mass.
  float dustbin_share = 0;  ///< The part of the anchors' mass that went unmatched, from 0 to 1.
};

/// Local persistence optimal transport: pairs the anchors of two prints by their loops and their positions.
LpotMatch match_lpot(const LpotFeatures& a, const LpotFeatures& b, const LpotOptions& options = {});

/// The `score` of `match_lpot`.
float lpot_score(const LpotFeatures& a, const LpotFeatures& b, const LpotOptions& options = {});

}  // namespace topoprint
