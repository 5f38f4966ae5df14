#pragma once

#include <array>
#include <cstddef>

#include "fingerprint/vortex/plane.hpp"

namespace topoprint::vortex {

/// A smooth map from one print to another: bilinear between the knots of a lattice, and linear beyond it.
struct Warp {
  static constexpr int kSide = 6;
  static constexpr int kKnots = kSide * kSide;

  /// The four knots around a place, and the share of each.
  struct Blend {
    std::array<int, 4> knots;
    std::array<float, 4> shares;
    Point part;  ///< The place within its square, from 0 to 1.
  };

  /// The map near a place: p + d goes to `place` + d.x · `along_x` + d.y · `along_y`.
  struct Local {
    Point place;
    Point along_x;
    Point along_y;

    [[nodiscard]] Point stretch(Point offset) const { return offset.x * along_x + offset.y * along_y; }
  };

  [[nodiscard]] Blend blend_at(Point place) const {
    const Point cell{place.x * density.x, place.y * density.y};
    const int x = std::clamp(static_cast<int>(cell.x), 0, kSide - 2);
    const int y = std::clamp(static_cast<int>(cell.y), 0, kSide - 2);
    const Point part = cell - point_at(x, y);
    const int first = y * kSide + x;
    return {{first, first + 1, first + kSide, first + kSide + 1},
            {(1 - part.x) * (1 - part.y), part.x * (1 - part.y), (1 - part.x) * part.y, part.x * part.y},
            part};
  }

  /// The blend that gives the warp's derivative along `direction`.
  [[nodiscard]] Blend slope_at(Point place, Point direction) const {
    Blend blend = blend_at(place);
    const auto [x, y] = blend.part;
    const Point step{direction.x * density.x, direction.y * density.y};
    blend.shares = {inner(step, {y - 1, x - 1}), inner(step, {1 - y, -x}), inner(step, {-y, 1 - x}),
                    inner(step, {y, x})};
    return blend;
  }

  [[nodiscard]] Point value_of(const Blend& blend) const {
    Point value;
    for (int i = 0; i < 4; ++i) value += blend.shares[i] * knots[blend.knots[i]];
    return value;
  }

  [[nodiscard]] Local near(Point place) const {
    const Blend blend = blend_at(place);
    const Point corner = knots[blend.knots[0]];
    const Point right = knots[blend.knots[1]] - corner;
    const Point down = knots[blend.knots[2]] - corner;
    const Point twist = knots[blend.knots[3]] - corner - right - down;
    const Point along_x = right + blend.part.y * twist;
    return {corner + blend.part.x * along_x + blend.part.y * down, density.x * along_x,
            density.y * (down + blend.part.x * twist)};
  }

  /// The place that is mapped to `target`, by Newton's method from `guess`.
  [[nodiscard]] Point invert(Point target, Point guess) const;

  Point density;  ///< Squares of the lattice for each pixel.
  std::array<Point, kKnots> knots;
};

/// A Kalman filter over the knots of a warp. Its prior is a pose, with the covariance that skin's stretch
/// leaves, and it is updated by one scalar measurement at a time. docs/vortex.md derives the update.
class WarpFilter {
 public:
  /// Coordinates of knots, padded to whole vectors.
  static constexpr int kStride = (2 * Warp::kKnots + 15) / 16 * 16;

  /// A symmetric 2x2 covariance.
  struct Covariance {
    float xx = 0;
    float xy = 0;
    float yy = 0;
    [[nodiscard]] float variance_along(Point axis) const {
      return xx * axis.x * axis.x + 2 * xy * axis.x * axis.y + yy * axis.y * axis.y;
    }
  };

  /// Covers (0, 0) to `extent`. At first `from` goes to `to`, and offsets from it are multiplied by `turn`.
  /// `suppleness` scales the prior's standard deviations.
  WarpFilter(Point extent, Point from, Point to, Point turn, float suppleness);

  [[nodiscard]] const Warp& warp() const { return warp_; }
  /// Of the blend's value.
  [[nodiscard]] Covariance covariance_of(const Warp::Blend& blend) const;
  /// The blend's value was measured `innovation` farther along the unit `axis` than its prediction.
  void update(const Warp::Blend& blend, Point axis, float innovation, float noise_variance);

 private:
  Warp warp_;
  /// Between all coordinates of knots, x and y interleaved.
  alignas(64) std::array<float, std::size_t{kStride} * 2 * Warp::kKnots> covariance_;
};

}  // namespace topoprint::vortex
