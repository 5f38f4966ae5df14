#pragma once

#include <span>

#include "fingerprint/vortex/plane.hpp"

namespace topoprint::vortex {

/// A measure that earns up to so many points, by its degree.
struct Sign {
  float value;
  Ramp degree;
  float points;
};

inline float points_of(std::span<const Sign> signs) {
  float points = 0;
  for (const Sign& sign : signs) points += sign.points * sign.degree(sign.value);
  return points;
}

}  // namespace topoprint::vortex
