#pragma once

#include <vector>

#include "iris/euler_code.hpp"

/// Compares any two irises, with no training on their owners, by local Euler characteristic curves.
namespace topoprint {

struct EulerMatch {
  /// A cosine similarity, from −1 to 1, at the best turn of the eye within ±36°, and discounted where it
  /// rests on a small part of the iris.
  float score = 0;
  float overlap = 0;  ///< The share of the iris that both sides can use, from 0 to 1.
};

/// Exactly symmetric.
EulerMatch compare_euler_codes(const EulerCode& a, const EulerCode& b);

/// Where a sector of 20° of the first iris was found in the second.
struct EulerSector {
  float angle = 0;       ///< Of its middle in the first iris, in degrees along the strip.
  float turn = 0;        ///< Degrees further round in the second.
  float rise = 0;        ///< Further out in the second, as a share of the strip's height.
  float similarity = 0;  ///< Its part of the cosine.
};

struct EulerExplanation {
  EulerMatch match;
  std::vector<EulerSector> sectors;
  Grid<float> agreement;  ///< Each place's part of the cosine, 108x12, as the first iris lies.
};

EulerExplanation explain_euler_match(const EulerCode& a, const EulerCode& b);

}  // namespace topoprint
