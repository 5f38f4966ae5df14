#pragma once

#include <span>

#include "fingerprint/vortex/plane.hpp"

namespace topoprint::vortex {

/// A turn, an enlargement and a shift.
struct Similarity {
  Point turn{1, 0};  ///< Rotation and scale, as a complex factor.
  Point shift;

  [[nodiscard]] Point operator()(Point place) const { return turned(place, turn) + shift; }
  [[nodiscard]] Similarity inverse() const {
    const Point back = 1 / (squared_length(turn) + kTiny) * Point{turn.x, -turn.y};
    return {back, -1 * turned(shift, back)};
  }
};

/// A place, and where it should go.
struct Tie {
  Point from;
  Point to;
  float weight = 0;
};

/// By least squares.
inline Similarity fit_similarity(std::span<const Tie> ties) {
  float mass = kTiny;
  Point from;
  Point to;
  for (const Tie& tie : ties) {
    mass += tie.weight;
    from += tie.weight * tie.from;
    to += tie.weight * tie.to;
  }
  from = 1 / mass * from;
  to = 1 / mass * to;
  Point moment;
  float inertia = kTiny;
  for (const Tie& tie : ties) {
    moment += tie.weight * turned_back(tie.to - to, tie.from - from);
    inertia += tie.weight * squared_length(tie.from - from);
  }
  const Point turn = 1 / inertia * moment;
  return {turn, to - turned(from, turn)};
}

}  // namespace topoprint::vortex
