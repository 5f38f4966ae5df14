#pragma once

#include <array>
#include <cmath>

#include "topoprint/image/grid.hpp"

namespace topoprint {

struct Circle {
  Point centre;
  float radius = 0;
};

inline Point step_from(Point origin, Point direction, float length) {
  return {origin.x + length * direction.x, origin.y + length * direction.y};
}

inline float distance_between(Point a, Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

inline bool are_alike(const Circle& a, const Circle& b) {
  return distance_between(a.centre, b.centre) + std::abs(a.radius - b.radius) < a.radius / 4;
}

/// One Gauss-Newton step from a circle towards the one that weighted points lie on.
class CircleFit {
 public:
  explicit CircleFit(const Circle& start) : start_(start) {}

  void add(Point place, float weight);
  [[nodiscard]] Circle solve() const;

 private:
  using Row = std::array<double, 3>;  ///< x, y and radius.

  Circle start_;
  /// The normal equations. Their first diagonal keeps what no point decides where it is.
  std::array<Row, 3> normal_{{{1e-3, 0, 0}, {0, 1e-3, 0}, {0, 0, 1e-3}}};
  Row right_{};
};

}  // namespace topoprint
