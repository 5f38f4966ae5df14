#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include "base/portable_math.hpp"
#include "topoprint/image/grid.hpp"

/// Arithmetic in the plane. A Point doubles as a complex number, without the checks of std::complex.
namespace topoprint {

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(float factor, Point a) { return {factor * a.x, factor * a.y}; }
inline Point& operator+=(Point& a, Point b) { return a = a + b; }

}  // namespace topoprint

namespace topoprint::vortex {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kTurn = 2 * kPi;
constexpr float kByteAngle = kTurn / 256;
/// Keeps a division finite where there is nothing to divide.
constexpr float kTiny = 1e-9F;

inline float square(float value) { return value * value; }
inline bool within_ratio(float a, float b, float ratio) { return std::max(a, b) < ratio * std::min(a, b); }
/// 0 at `low`, 1 at `high`, and constant beyond.
inline float ramp(float value, float low, float high) {
  return std::min(std::max((value - low) / (high - low), 0.0F), 1.0F);
}
/// A ramp with a name.
struct Ramp {
  float none;
  float full;
  float operator()(float value) const { return ramp(value, none, full); }
};
/// For values above -1024. Unlike std::lround, it is inlined and vectorised.
inline int nearest(float value) { return static_cast<int>(value + 1024.5F) - 1024; }

inline Point point_at(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }
inline float inner(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline float cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline float squared_length(Point a) { return inner(a, a); }
inline float length(Point a) { return std::sqrt(inner(a, a)); }
inline Point unit(Point a) { return 1 / (length(a) + kTiny) * a; }
inline Point heading(float angle) { return {portable::cos(angle), portable::sin(angle)}; }
/// a · b
inline Point turned(Point a, Point b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
/// a · conj(b)
inline Point turned_back(Point a, Point b) { return {inner(a, b), cross(b, a)}; }

struct Box {
  Point low;
  Point high;

  [[nodiscard]] Box widened(float margin) const {
    return {low - Point{margin, margin}, high + Point{margin, margin}};
  }
  [[nodiscard]] bool contains(Point place) const {
    return place.x >= low.x && place.y >= low.y && place.x <= high.x && place.y <= high.y;
  }
};

/// atan2 to within 0.002, without branches.
inline float angle_of(Point a) {
  const float x = std::abs(a.x);
  const float y = std::abs(a.y);
  const float t = (y - x) / (y + x + 1e-30F);
  const float in_quadrant = kPi / 4 + t * (0.9953F + t * t * (-0.2887F + t * t * 0.0788F));
  return std::copysign(kPi / 2 - std::copysign(kPi / 2 - in_quadrant, a.x), a.y);
}

/// The equal angle between -π and π.
inline float wrapped(float angle) { return angle - kTurn * static_cast<float>(nearest(angle / kTurn)); }

/// The unit vector at each 512th of a turn.
using Compass = std::array<Point, 512>;
constexpr int kQuarterTurn = 128;
/// The nearest 512th of a turn. From 0 to π, that is an index into the compass.
inline int compass_steps(float angle) { return nearest(angle * (256 / kPi)); }
inline const Compass& compass() {
  static const Compass points = [] {
    Compass table;
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = heading(static_cast<float>(i) * kTurn / 512);
    return table;
  }();
  return points;
}

}  // namespace topoprint::vortex
