#include <algorithm>

#include "iris/eye/stages.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kDiscsTried = 5;
/// Lids hide the top and the bottom, so rays run from 30° above each side to 55° below it.
constexpr Fan kSides{.first_column = -36, .columns_per_ray = 6, .cost_of_lowering = 2};

/// The IIT Delhi photos of subjects 1 to 56 all have more, scaled and tilted too. Of 460 prints and ordinary
/// pictures, none has all three of these.
constexpr float kLeastRoundness = 0.45F;
constexpr float kLeastLimbus = 0.04F;
constexpr float kLeastEvidence = 0.025F;

}  // namespace

std::optional<EyeCircles> locate_open_eye(const Pyramid& pyramid) {
  auto discs = find_dark_discs(pyramid);
  std::erase_if(discs, [](const DarkDisc& disc) { return disc.roundness < kLeastRoundness; });
  discs.resize(std::min(discs.size(), kDiscsTried));
  std::optional<EyeCircles> best;
  float best_evidence = kLeastEvidence;
  for (const DarkDisc& disc : discs) {
    if (disc.evidence * disc.evidence < best_evidence) break;
    const Limbus limbus = find_limbus(pyramid, disc, kSides);
    const float evidence = disc.evidence * disc.evidence * limbus.evidence;
    if (evidence <= best_evidence || limbus.evidence < kLeastLimbus ||
        limbus.circle.radius < kLeastIrisRadius)
      continue;
    best_evidence = evidence;
    best = {disc.circle, limbus.circle};
  }
  return best;
}

}  // namespace topoprint
