#pragma once

#include <array>
#include <limits>

#include "fingerprint/vortex/comparison.hpp"
#include "fingerprint/vortex/frontier.hpp"

namespace topoprint::vortex {

struct GrowthPlan {
  bool use_phase = true;
  bool inverted = false;
  float suppleness = 1;  ///< Scales the stretch that the warp expects.
};

/// A warp that grows outward from a seed. At each patch of ridges and each vortex that it reaches, it first
/// predicts where the other print has it, is scored on the innovation, and is then updated by it.
class Growth {
 public:
  Growth(const Skin& a, const Skin& b, const Seed& seed, const GrowthPlan& plan);

  /// Grows on until the odds fall `patience` below half their peak, or this many patches have been met.
  const Alignment& grow(float patience, int patches = std::numeric_limits<int>::max());

 private:
  struct Patch {
    Point difference;  ///< The mean of exp(i · (a's phase − b's)), both growing along b's normal.
    float weight;      ///< The mean product of the qualities.
  };

  void meet_vortex(const Mark& mark);
  float meet_patch(Pixel centre);
  bool meet_flow(Point place, const Warp::Local& local, WaveSample here, WaveSample there);
  [[nodiscard]] Patch compare_patch(Pixel centre, const Warp::Local& local, WaveSample middle_b) const;
  void meet_phase(Point place, WaveSample there, Patch patch);

  WarpFilter filter_;
  const Skin& a_;
  const Skin& b_;
  const Compass& points_ = compass();
  GrowthPlan plan_;
  Frontier frontier_;
  std::array<bool, kMostVortices> taken_{};
  Alignment result_;
};

}  // namespace topoprint::vortex
