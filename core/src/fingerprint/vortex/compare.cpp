#include "topoprint/fingerprint/vortex/compare.hpp"

#include <tuple>

#include "base/random.hpp"
#include "fingerprint/vortex/comparison.hpp"

namespace topoprint {
namespace vortex {
namespace {

/// The smaller print is always mapped on to the larger, which makes a comparison symmetric.
bool is_reversed(const VortexPrint& a, const VortexPrint& b) {
  if (a.wave.size() != b.wave.size()) return a.wave.size() > b.wave.size();
  const auto rank = [](const VortexPrint& print) {
    return std::tuple(hash_values(print.wave.values, hash_values(print.vortices)), print.scale, print.dpi);
  };
  return rank(a) > rank(b);
}

VortexMatch compare(const VortexPrint& first, const VortexPrint& second, const VortexCompareOptions& options,
                    bool draw) {
  const bool reversed = is_reversed(first, second);
  const Skin a(reversed ? second : first, options.robustness_weights);
  const Skin b(reversed ? first : second, options.robustness_weights);

  const auto alignment = align(a, b, options.phase_check);
  if (!alignment) return {};
  const Findings findings{*alignment, pair_vortices(a, b, alignment->warp), check_phase(a, b, *alignment)};
  VortexMatch match = draw ? draw_match(a, b, findings, reversed) : VortexMatch{};
  match.evidence = weigh_evidence(a, b, findings, options.phase_check);
  return match;
}

}  // namespace
}  // namespace vortex

float overlap_area(const VortexEvidence& evidence) {
  return vortex::square(1 + evidence[vortex_evidence_index("overlap_area")]) - 1;
}

VortexEvidence compare_vortex_prints(const VortexPrint& a, const VortexPrint& b,
                                     const VortexCompareOptions& options) {
  return vortex::compare(a, b, options, false).evidence;
}

VortexMatch match_vortex_prints(const VortexPrint& a, const VortexPrint& b,
                                const VortexCompareOptions& options) {
  return vortex::compare(a, b, options, true);
}

}  // namespace topoprint
