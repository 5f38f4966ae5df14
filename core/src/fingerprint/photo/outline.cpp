#include "fingerprint/photo/outline.hpp"

namespace topoprint {
namespace {

using namespace vortex;

/// The width of half an ellipse, over its widest, at a share of its length from its point.
float rounding(float share) { return std::sqrt(1 - square(1 - std::clamp(share, 0.0F, 1.0F))); }

/// Half an ellipse with its point at `depth`. A negative `length` opens it towards the tip.
std::vector<RimPoint> arc(const FingerOutline& outline, float depth, float length, float half_width,
                          int count) {
  std::vector<RimPoint> rim;
  rim.reserve(2 * count + 1);
  const Point side{outline.axis.y, -outline.axis.x};
  for (int i = -count; i <= count; ++i) {
    const Point turn = compass()[(512 + i * kQuarterTurn / count) % 512];
    rim.push_back({outline.place(half_width * turn.y, depth + length * (1 - turn.x)),
                   unit(turn.y / half_width * side - turn.x / length * outline.axis)});
  }
  return rim;
}

float side_at(const FingerOutline& outline, float depth) {
  return outline.radius + outline.taper * std::max(0.0F, depth - outline.cap * outline.radius);
}

}  // namespace

float FingerOutline::half_width(float depth) const {
  const float open = side_at(*this, depth) * rounding(depth / (cap * radius));
  return end ? open * rounding((end->depth - depth / radius) / end->cap) : open;
}

FingerOutline FingerOutline::scaled(float factor) const {
  FingerOutline larger = *this;
  larger.tip = factor * tip;
  larger.radius *= factor;
  return larger;
}

std::vector<RimPoint> FingerOutline::tip_rim(int count) const {
  return arc(*this, 0, cap * radius, radius, count);
}

std::vector<RimPoint> FingerOutline::side_rim(int count) const {
  const float depth = end ? std::max(cap, end->depth - end->cap) : 2.8F;
  std::vector<RimPoint> rim;
  rim.reserve(2 * static_cast<std::size_t>(count));
  for (int i = 1; i <= count; ++i) {
    const float down = radius * (cap + (depth - cap) * static_cast<float>(i) / static_cast<float>(count));
    for (const float sign : {-1.0F, 1.0F})
      rim.push_back({place(sign * side_at(*this, down), down), sign * Point{axis.y, -axis.x} - taper * axis});
  }
  return rim;
}

std::vector<RimPoint> FingerOutline::end_rim(int count) const {
  const End last = end.value_or(End{});
  return arc(*this, last.depth * radius, -last.cap * radius, side_at(*this, (last.depth - last.cap) * radius),
             count);
}

std::vector<Point> FingerOutline::polygon() const {
  constexpr int kSteps = 32;

  std::vector<Point> corners;
  for (int i = -kSteps; i <= kSteps; ++i) {
    // Closer together at both ends, where the outline curves.
    const float depth = pad_length() * (1 - compass()[2 * kQuarterTurn * std::abs(i) / kSteps].x) / 2;
    corners.push_back(place(i < 0 ? -half_width(depth) : half_width(depth), depth));
  }
  return corners;
}

}  // namespace topoprint
