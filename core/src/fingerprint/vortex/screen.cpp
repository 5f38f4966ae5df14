#include "fingerprint/vortex/screen.hpp"

#include "fingerprint/vortex/comparison.hpp"

namespace topoprint {
namespace {

/// Screening looks at this many of the most trusted vortices.
constexpr int kScreenedVortices = 48;

/// A poor mate can rank below a few percent of strangers, so the shortlist grows with the gallery.
constexpr std::size_t kShortestList = 10;
constexpr std::size_t kCandidatesPerPlace = 25;

}  // namespace

float screen_vortex_prints(const VortexPrint& probe, const VortexPrint& candidate) {
  const vortex::Skin a(probe, true);
  const vortex::Skin b(candidate, true);
  const auto seeds = find_seeds(a, b, kScreenedVortices, 1);
  return seeds.empty() ? 0 : seeds.front().support;
}

std::size_t vortex_shortlist_size(std::size_t gallery_size) {
  return std::min(gallery_size, kShortestList + gallery_size / kCandidatesPerPlace);
}

}  // namespace topoprint
