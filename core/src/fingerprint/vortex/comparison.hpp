#pragma once

#include <array>
#include <optional>
#include <vector>

#include "fingerprint/vortex/skin.hpp"
#include "fingerprint/vortex/warp.hpp"
#include "topoprint/fingerprint/vortex/compare.hpp"

/// The stages of a comparison, in order. Places are in working pixels from the first cell of a print's wave.
namespace topoprint::vortex {

// seeds.cpp

/// A pair of vortices that proposes a pose.
struct Seed {
  int a = 0;
  int b = 0;
  Point turn;         ///< Rotation and scale from a to b, as a complex factor.
  float support = 0;  ///< The likeness of all pairs that agree with it.
};
/// About ten, best supported first.
std::vector<Seed> find_seeds(const Skin& a, const Skin& b);

// align.cpp

/// A warp from a to b, and how well it predicted each thing that it met while growing.
struct Alignment {
  Seed seed;
  bool inverted = false;  ///< Whether one print is taken as a negative.
  Warp warp;
  int patches = 0;        ///< Met in the overlap.
  float vortex_odds = 0;  ///< Roughly, log odds of one finger against two.
  float phase_odds = 0;
  float peak_odds = 0;  ///< The highest that their sum has been.

  [[nodiscard]] float odds() const { return vortex_odds + phase_odds; }
};

/// Empty if no two vortices are alike.
std::optional<Alignment> align(const Skin& a, const Skin& b, bool use_phase);

// phase_check.cpp

/// The wave of a is checked at every second cell.
constexpr int kCheckStep = 2;
constexpr float kCheckPixels = kCheckStep * kCoarseStep;
constexpr float kCheckArea = kCheckStep * kCheckStep * kCellArea;
inline Pixel check_size(const VortexPrint& print) {
  return {(print.wave.width + kCheckStep - 1) / kCheckStep,
          (print.wave.height + kCheckStep - 1) / kCheckStep};
}

/// The grids lie over a, and are 0 off the overlap.
struct PhaseCheck {
  Grid<float> overlap;        ///< The product of the qualities.
  Grid<float> in_phase;       ///< The local mean cosine of the phase difference.
  Grid<float> coherence;      ///< The length of its local mean, which forgives a small shift.
  Grid<float> squared_shear;  ///< Of the warp at each cell.
  float area = 0;             ///< Of a, in square periods.
  float flow_disagreement = 0;
  float flow_error = 0;
  float scale = 1;  ///< Of the warp, over the overlap.
  float shear = 0;  ///< The root mean square of the part of its derivative that is no similarity.
};
PhaseCheck check_phase(const Skin& a, const Skin& b, const Alignment& alignment);
/// How far a cell is in phase, by its mean cosine, and how far it is incoherent, by its coherence.
constexpr Ramp kInPhase{0.6F, 0.95F};
constexpr Ramp kIncoherent{0.75F, 0.3F};
/// 1 at the centre of an overlap, and falling to 0 towards its rim.
Grid<float> weigh_middle(const Grid<float>& overlap);

// evidence.cpp

/// One to one, closest first.
std::vector<VortexPair> pair_vortices(const Skin& a, const Skin& b, const Warp& warp);

struct Findings {
  Alignment alignment;
  std::vector<VortexPair> pairs;
  PhaseCheck check;
};
VortexEvidence weigh_evidence(const Skin& a, const Skin& b, const Findings& findings, bool use_phase);

// background.cpp

/// What is left of a print.
struct Remainder {
  VortexPrint print;
  std::vector<int> indices;  ///< Of its vortices, in the whole print.
};
using Remainders = std::array<Remainder, 2>;
/// Both prints, less a background that lies on the same pixels of both images, as a mark on the platen does.
/// Empty if there is none.
std::optional<Remainders> remove_fixed_background(const Skin& a, const Skin& b);
/// The same for one that has moved, as a form does between scans, if that is what the warp followed.
std::optional<Remainders> remove_aligned_background(const Skin& a, const Skin& b, const Findings& findings);

// drawing.cpp

/// Puts the findings in image pixels; from b to a if `reversed`. Leaves the evidence empty.
VortexMatch draw_match(const Skin& a, const Skin& b, const Findings& findings, bool reversed);

/// A print's wave on the working grid, with the meanings of `VortexStages`.
struct DrawnWave {
  GridPlacement placement;
  Grid<float> phase;
  Grid<float> quality;
};
DrawnWave draw_wave(const VortexPrint& print);

}  // namespace topoprint::vortex
