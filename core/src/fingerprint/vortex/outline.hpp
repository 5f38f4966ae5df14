#pragma once

#include <array>
#include <span>

#include "fingerprint/vortex/plane.hpp"

namespace topoprint::vortex {

/// A convex polygon whose sides face sixteen fixed directions.
class Outline {
 public:
  Outline() = default;
  /// The smallest around some cells of a grid whose cells are `step` apart.
  Outline(std::span<const Pixel> cells, float step);

  [[nodiscard]] Outline widened(float margin) const;
  /// The smallest around both.
  [[nodiscard]] Outline joined(const Outline& other) const;
  [[nodiscard]] bool contains(Point place) const;
  [[nodiscard]] Box bounds() const;
  /// The cells within it, of a grid whose cells are `step` apart.
  [[nodiscard]] Mask fill(int width, int height, float step) const;

 private:
  static constexpr std::size_t kSides = 16;
  static Point direction(std::size_t side) { return compass()[side * (compass().size() / kSides)]; }

  std::array<float, kSides> reach_{};  ///< How far each side lies along its direction.
};

}  // namespace topoprint::vortex
