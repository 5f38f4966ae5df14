#include "fingerprint/vortex/warp.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fingerprint/vortex/warp.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::vortex::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kStride = WarpFilter::kStride;

/// With s = hᵀPh + r: x += Ph · innovation / s, and P −= Ph(Ph)ᵀ / s.
/// The plain loops are vectorised for each target too.
void kalman_update(const Warp::Blend& blend, Point axis, float innovation, float noise_variance,
                   Point* HWY_RESTRICT knots, float* HWY_RESTRICT covariance) {
  alignas(64) std::array<float, kStride> cross_covariance{};
  for (int i = 0; i < 4; ++i) {
    const float* rows = covariance + 2 * blend.knots[i] * kStride;
    const Point share = blend.shares[i] * axis;
    for (int k = 0; k < kStride; ++k) cross_covariance[k] += share.x * rows[k] + share.y * rows[kStride + k];
  }
  float prediction_variance = 0;
  for (int i = 0; i < 4; ++i) {
    prediction_variance += blend.shares[i] * inner(axis, {cross_covariance[2 * blend.knots[i]],
                                                          cross_covariance[2 * blend.knots[i] + 1]});
  }
  const float precision = 1 / (std::max(prediction_variance, 0.0F) + noise_variance);
  for (int i = 0; i < Warp::kKnots; ++i)
    knots[i] += innovation * precision * Point{cross_covariance[2 * i], cross_covariance[2 * i + 1]};

  const hn::CappedTag<float, 16> d;
  for (int row = 0; row < 2 * Warp::kKnots; ++row, covariance += kStride) {
    const auto factor = hn::Set(d, cross_covariance[row] * precision);
    for (std::size_t i = 0; i < kStride; i += hn::Lanes(d)) {
      hn::Store(hn::Sub(hn::Load(d, covariance + i), hn::Mul(factor, hn::Load(d, &cross_covariance[i]))), d,
                covariance + i);
    }
  }
}

}  // namespace
}  // namespace topoprint::vortex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint::vortex {
namespace {

HWY_EXPORT(kalman_update);

// The prior, as standard deviations: a shift, a linear map, and smooth bending over a given length.
constexpr float kShiftSigma = 1.2F;    // Pixels.
constexpr float kLinearSigma = 0.11F;  // Pixels for each pixel from the seed.
constexpr float kBendSigma = 6.3F;     // Pixels.
constexpr float kBendLength = 45.0F;   // Pixels.

// Newton's method for the inverse. The bounds hold it where a warp between two different fingers folds.
constexpr int kNewtonSteps = 3;
constexpr float kLeastJacobian = 0.3F;
constexpr float kLowestPlace = -1e3F;  // Pixels.
constexpr float kHighestPlace = 2e3F;

}  // namespace

Point Warp::invert(Point target, Point guess) const {
  for (int round = 0; round < kNewtonSteps; ++round) {
    const Local local = near(guess);
    const Point miss = target - local.place;
    const float area = std::max(cross(local.along_x, local.along_y), kLeastJacobian);
    guess += 1 / area * Point{cross(miss, local.along_y), cross(local.along_x, miss)};
    guess = {std::clamp(guess.x, kLowestPlace, kHighestPlace),
             std::clamp(guess.y, kLowestPlace, kHighestPlace)};
  }
  return guess;
}

WarpFilter::WarpFilter(Point extent, Point from, Point to, Point turn, float suppleness) {
  constexpr int kSide = Warp::kSide;
  const Point spacing = 1.0F / (kSide - 1) * extent;
  warp_.density = {1 / spacing.x, 1 / spacing.y};
  const auto closeness = [](float distance) { return portable::exp(-square(distance / kBendLength) / 2); };
  // Bending has a Gaussian covariance, which is a product of one factor along x and one along y.
  std::array<float, 2 * kSide - 1> between_x;
  std::array<float, 2 * kSide - 1> between_y;
  std::array<Point, kSide> to_seed;
  for (int i = 0; i < kSide; ++i) {
    const Point place = static_cast<float>(i) * spacing;
    between_x[kSide - 1 + i] = between_x[kSide - 1 - i] = closeness(place.x);
    between_y[kSide - 1 + i] = between_y[kSide - 1 - i] = closeness(place.y);
    to_seed[i] = {closeness(place.x - from.x), closeness(place.y - from.y)};
  }
  std::array<Point, Warp::kKnots> offsets;
  std::array<float, Warp::kKnots> pinned;
  for (int i = 0; i < Warp::kKnots; ++i) {
    const Point knot = point_at(i % kSide, i / kSide);
    offsets[i] = Point{knot.x * spacing.x, knot.y * spacing.y} - from;
    pinned[i] = to_seed[i % kSide].x * to_seed[i / kSide].y;
    warp_.knots[i] = to + turned(offsets[i], turn);
  }
  for (int i = 0; i < Warp::kKnots; ++i) {
    // Bending is measured from the seed, whose own place is known.
    std::array<float, Warp::kKnots> row;
    const float* across = &between_x[kSide - 1 - i % kSide];
    for (int y = 0; y < kSide; ++y) {
      const float down = between_y[kSide - 1 - i / kSide + y];
      for (int x = 0; x < kSide; ++x) row[y * kSide + x] = across[x] * down;
    }
    for (int j = 0; j < Warp::kKnots; ++j) {
      row[j] = square(kShiftSigma) + square(suppleness * kLinearSigma) * inner(offsets[i], offsets[j]) +
               square(suppleness * kBendSigma) * (row[j] - pinned[i] - pinned[j] + 1);
    }
    // The two coordinates are independent, so the row for y is that for x, moved on by one.
    std::array<float, kStride + 1> spaced{};
    for (int j = 0; j < Warp::kKnots; ++j) {
      spaced[2 * j] = 0;
      spaced[2 * j + 1] = row[j];
    }
    std::copy_n(&spaced[1], kStride, &covariance_[2 * i * kStride]);
    std::copy_n(spaced.data(), kStride, &covariance_[(2 * i + 1) * kStride]);
  }
}

WarpFilter::Covariance WarpFilter::covariance_of(const Warp::Blend& blend) const {
  Covariance sum;
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 4; ++j) {
      const float* block = &covariance_[2 * blend.knots[i] * kStride + 2 * blend.knots[j]];
      const float share = blend.shares[i] * blend.shares[j];
      sum.xx += share * block[0];
      sum.xy += share * block[1];
      sum.yy += share * block[kStride + 1];
    }
  }
  return sum;
}

void WarpFilter::update(const Warp::Blend& blend, Point axis, float innovation, float noise_variance) {
  HWY_DYNAMIC_DISPATCH(kalman_update)(blend, axis, innovation, noise_variance, warp_.knots.data(),
                                      covariance_.data());
}

}  // namespace topoprint::vortex
#endif
