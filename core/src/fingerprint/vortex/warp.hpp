#pragma once

#include <array>
#include <vector>

#include "fingerprint/vortex/similarity.hpp"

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

  /// With a lattice from (0, 0) to `extent`.
  static Warp of(const Similarity& pose, Point extent);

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
///
/// A measurement reads the covariance of four knots only, and most warps fail before they have reached a
/// third of them. So updates are logged, and a knot's rows catch up when they are read.
class WarpFilter {
 public:
  static constexpr int kStates = 2 * Warp::kKnots;
  /// A value for each coordinate of each knot, x and y interleaved.
  using Row = std::array<float, kStates>;

  /// It takes Ph(Ph)ᵀ / s from the covariance P.
  struct alignas(32) Update {
    Row cross_covariance;  ///< Ph.
    float precision;       ///< 1 / s.
  };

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
  Covariance covariance_of(const Warp::Blend& blend);
  /// The blend's value was measured `innovation` farther along the unit `axis` than its prediction.
  void update(const Warp::Blend& blend, Point axis, float innovation, float noise_variance);

 private:
  static constexpr int kUnset = -1;

  void set_prior(int knot);
  void catch_up(const Warp::Blend& blend);

  Warp warp_;
  float suppleness_;
  std::array<Point, Warp::kKnots> offsets_;  ///< From the seed.
  /// The correlation of the bending: with the seed for each knot, and along x and y by the steps between two.
  std::array<float, Warp::kKnots> pinned_;
  std::array<Point, 2 * Warp::kSide - 1> between_;
  std::vector<Update> updates_;
  std::array<int, Warp::kKnots> applied_;  ///< How many updates each knot's rows have had, or kUnset.
  alignas(32) std::array<Row, kStates> covariance_;
};

}  // namespace topoprint::vortex
