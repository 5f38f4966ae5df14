#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string_view>

#include "support/data.hpp"
#include "topoprint/fingerprint/vortex/compare.hpp"
#include "topoprint/synthetic/print.hpp"

namespace topoprint::test {

inline constexpr float kHalfTurn = std::numbers::pi_v<float>;

inline GrayImage gray_print(const SyntheticPrintOptions& options) {
  return to_gray(synthesize_print(options));
}

/// The image whose pixel (x, y) is `shade(x, y)`.
GrayImage paint(int width, int height, auto shade) {
  GrayImage image(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      image(x, y) = static_cast<float>(shade(static_cast<float>(x), static_cast<float>(y)));
  }
  return image;
}

inline float evidence_named(const VortexEvidence& evidence, std::string_view name) {
  return evidence.at(std::ranges::find(kVortexEvidenceNames, name) - kVortexEvidenceNames.begin());
}

/// A score that needs no fitted model.
inline float plain_score(const VortexPrint& a, const VortexPrint& b,
                         const VortexCompareOptions& options = {}) {
  const VortexEvidence evidence = compare_vortex_prints(a, b, options);
  const auto item = [&](std::string_view name) { return evidence_named(evidence, name); };
  return item("seed_support") + item("matched_vortices") + item("locked_vortices") + item("phase_odds") / 2 -
         4 * item("incoherent_share");
}

/// A plain score that different fingers stay below.
inline constexpr float kClearMatch = 6;

inline float distance_between(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }
inline Point place_of(const Vortex& vortex) { return {vortex.x, vortex.y}; }

}  // namespace topoprint::test
