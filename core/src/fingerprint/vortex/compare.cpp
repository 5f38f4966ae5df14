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

/// A dirty platen and a form are two.
constexpr int kMostBackgrounds = 2;

struct Request {
  VortexCompareOptions options;
  bool reversed;
  bool draw;
};

VortexMatch compare_in_order(const VortexPrint& smaller, const VortexPrint& larger, const Request& request,
                             int backgrounds) {
  const VortexCompareOptions& options = request.options;
  const Skin a(smaller, options.robustness_weights);
  const Skin b(larger, options.robustness_weights);
  const auto compare_rest = [&](const Remainders& rest) {
    VortexMatch match = compare_in_order(rest[0].print, rest[1].print, request, backgrounds + 1);
    for (VortexPair& pair : match.pairs) {
      pair.a = rest[request.reversed ? 1 : 0].indices[pair.a];
      pair.b = rest[request.reversed ? 0 : 1].indices[pair.b];
    }
    return match;
  };
  // A background is known by its phase.
  const bool may_remove = options.phase_check && backgrounds < kMostBackgrounds;

  if (const auto rest = may_remove ? remove_fixed_background(a, b) : std::nullopt) return compare_rest(*rest);
  const auto alignment = align(a, b, options.phase_check);
  if (!alignment) return {};
  const Findings findings{*alignment, pair_vortices(a, b, alignment->warp), check_phase(a, b, *alignment)};
  if (const auto rest = may_remove ? remove_aligned_background(a, b, findings) : std::nullopt)
    return compare_rest(*rest);
  VortexMatch match = request.draw ? draw_match(a, b, findings, request.reversed) : VortexMatch{};
  match.evidence = weigh_evidence(a, b, findings, options.phase_check);
  return match;
}

VortexMatch compare(const VortexPrint& first, const VortexPrint& second, const VortexCompareOptions& options,
                    bool draw) {
  const bool reversed = is_reversed(first, second);
  return compare_in_order(reversed ? second : first, reversed ? first : second, {options, reversed, draw}, 0);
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
