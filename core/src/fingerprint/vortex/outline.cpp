#include "fingerprint/vortex/outline.hpp"

#include <limits>

namespace topoprint::vortex {

Outline::Outline(std::span<const Pixel> cells, float step) {
  std::array<Point, kSides> out;
  for (std::size_t side = 0; side < kSides; ++side) out[side] = step * direction(side);
  reach_.fill(std::numeric_limits<float>::lowest());
  for (const auto [x, y] : cells) {
    for (std::size_t side = 0; side < kSides; ++side)
      reach_[side] = std::max(reach_[side], inner(point_at(x, y), out[side]));
  }
}

Outline Outline::widened(float margin) const {
  Outline wider = *this;
  for (float& reach : wider.reach_) reach += margin;
  return wider;
}

Outline Outline::joined(const Outline& other) const {
  Outline both;
  std::ranges::transform(reach_, other.reach_, both.reach_.begin(), std::ranges::max);
  return both;
}

bool Outline::contains(Point place) const {
  for (std::size_t side = 0; side < kSides; ++side) {
    if (inner(place, direction(side)) > reach_[side]) return false;
  }
  return true;
}

Box Outline::bounds() const {
  return {{-reach_[kSides / 2], -reach_[3 * kSides / 4]}, {reach_[0], reach_[kSides / 4]}};
}

Mask Outline::fill(int width, int height, float step) const {
  constexpr float kSlack = 0.01F;  // Keeps the cells that lie exactly on a side, whatever the rounding.
  Mask inside(width, height);
  for (int y = 0; y < height; ++y) {
    float first = 0;
    auto last = static_cast<float>(width - 1);
    for (std::size_t side = 0; side < kSides; ++side) {
      const Point out = step * direction(side);
      const float room = reach_[side] + kSlack - out.y * static_cast<float>(y);
      if (out.x >= 0) last = std::min(last, room / (out.x + kTiny));
      if (out.x < 0) first = std::max(first, room / out.x);
    }
    if (first <= last) std::fill(&inside(nearest(first), y), &inside(nearest(last), y) + 1, 1);
  }
  return inside;
}

}  // namespace topoprint::vortex
