#pragma once

#include <algorithm>

#include "base/random.hpp"
#include "topoprint/image/grid.hpp"

/// What synthetic strips and eyes share.
namespace topoprint::iris_drawing {

inline float between(Random& random, double low, double high) {
  return static_cast<float>(random.uniform(low, high));
}

/// Rises from 0 to 1 as `value` goes from −1 to 1.
inline float soft_step(float value) {
  const float t = std::clamp(0.5F + value / 2, 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

/// Radial fibres inside the collarette, mottled stroma and contraction furrows outside it, and crypts.
/// It is 432x48, unwrapped.
Grid<float> draw_iris(Random random);

}  // namespace topoprint::iris_drawing
