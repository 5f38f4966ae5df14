#pragma once

#include <array>
#include <numbers>
#include <span>

#include "iris/strip.hpp"
#include "topoprint/image/grid.hpp"

namespace topoprint {

inline constexpr float kColumnsPerRadian = kIrisStripWidth / (2 * std::numbers::pi_v<float>);

/// The unit vector of a column of a 432-pixel strip. Columns wrap.
Point direction_of_column(int column);

/// A length that varies around a ring, as a Fourier series: its mean, then the cosine and the sine of once,
/// twice and three times the angle. For an outline those are its radius, its centre, and two kinds of dent.
struct RingCurve {
  using Terms = std::array<float, 7>;
  Terms terms{};

  [[nodiscard]] float at(int column) const;
};

struct RingSample {
  int column = 0;
  float value = 0;
  float weight = 1;
};

/// Weighted least squares, in which each term is also pulled towards 0 by `prior` samples' worth of evidence.
/// Every prior must be above 0.
RingCurve fit_ring_curve(std::span<const RingSample> samples, const RingCurve::Terms& prior);

/// A prior that holds its term at 0.
inline constexpr float kRigidTerm = 1e6F;

/// Discounts the samples that miss the curve by more than `tolerance`. The curve must lie within a few of
/// those of 0.
RingCurve fit_ring_curve_robustly(std::span<const RingSample> samples, const RingCurve::Terms& prior,
                                  float tolerance);

}  // namespace topoprint
