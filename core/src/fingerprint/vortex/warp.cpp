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

using Row = WarpFilter::Row;
using Update = WarpFilter::Update;

/// P −= Ph(Ph)ᵀ / s for each update, on the two rows of one knot.
void apply_updates(const Update* first, const Update* last, int knot, Row* covariance) {
  constexpr hn::CappedTag<float, 8> kTag;
  constexpr std::size_t kLanes = hn::MaxLanes(kTag);
  constexpr std::size_t kVectors = WarpFilter::kStates / kLanes;
  for (const int row : {2 * knot, 2 * knot + 1}) {
    hn::Vec<decltype(kTag)> values[kVectors];
    for (std::size_t v = 0; v < kVectors; ++v) values[v] = hn::Load(kTag, &covariance[row][v * kLanes]);
    for (const Update* update = first; update != last; ++update) {
      const Row& cross = update->cross_covariance;
      const auto factor = hn::Set(kTag, cross[row] * update->precision);
      for (std::size_t v = 0; v < kVectors; ++v)
        values[v] = hn::Sub(values[v], hn::Mul(factor, hn::Load(kTag, &cross[v * kLanes])));
    }
    for (std::size_t v = 0; v < kVectors; ++v) hn::Store(values[v], kTag, &covariance[row][v * kLanes]);
  }
}

/// With s = hᵀPh + r: x += Ph · innovation / s. The plain loops are vectorised for each target too.
void kalman_update(const Warp::Blend& blend, Point axis, float innovation, float noise_variance,
                   Point* HWY_RESTRICT knots, const Row* HWY_RESTRICT covariance,
                   Update* HWY_RESTRICT update) {
  Row& cross = update->cross_covariance;  // Zero so far.
  for (int i = 0; i < 4; ++i) {
    const Row* rows = covariance + 2 * blend.knots[i];
    const Point share = blend.shares[i] * axis;
    for (int k = 0; k < WarpFilter::kStates; ++k) cross[k] += share.x * rows[0][k] + share.y * rows[1][k];
  }
  float prediction_variance = 0;
  for (int i = 0; i < 4; ++i)
    prediction_variance +=
        blend.shares[i] * inner(axis, {cross[2 * blend.knots[i]], cross[2 * blend.knots[i] + 1]});
  const float precision = update->precision = 1 / (std::max(prediction_variance, 0.0F) + noise_variance);
  for (int i = 0; i < Warp::kKnots; ++i)
    knots[i] += innovation * precision * Point{cross[2 * i], cross[2 * i + 1]};
}

}  // namespace
}  // namespace topoprint::vortex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint::vortex {
namespace {

HWY_EXPORT(apply_updates);
HWY_EXPORT(kalman_update);

/// Room for the updates of a warp that fails early.
constexpr std::size_t kUsualUpdates = 48;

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

Warp Warp::of(const Similarity& pose, Point extent) {
  const Point spacing = 1.0F / (kSide - 1) * extent;
  Warp warp{.density = {1 / spacing.x, 1 / spacing.y}};
  for (int i = 0; i < kKnots; ++i) {
    const Point knot = point_at(i % kSide, i / kSide);
    warp.knots[i] = pose({knot.x * spacing.x, knot.y * spacing.y});
  }
  return warp;
}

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

WarpFilter::WarpFilter(Point extent, Point from, Point to, Point turn, float suppleness)
    : warp_(Warp::of({turn, to - turned(from, turn)}, extent)), suppleness_(suppleness) {
  constexpr int kSide = Warp::kSide;
  const Point spacing = 1.0F / (kSide - 1) * extent;
  // Bending has a Gaussian covariance, which is a product of one factor along x and one along y.
  const auto closeness = [](Point apart) {
    return Point{portable::exp(-square(apart.x / kBendLength) / 2),
                 portable::exp(-square(apart.y / kBendLength) / 2)};
  };
  std::array<Point, kSide> to_seed;
  for (int i = 0; i < kSide; ++i) {
    const Point place = static_cast<float>(i) * spacing;
    between_[kSide - 1 + i] = between_[kSide - 1 - i] = closeness(place);
    to_seed[i] = closeness(place - from);
  }
  for (int i = 0; i < Warp::kKnots; ++i) {
    const Point knot = point_at(i % kSide, i / kSide);
    offsets_[i] = Point{knot.x * spacing.x, knot.y * spacing.y} - from;
    pinned_[i] = to_seed[i % kSide].x * to_seed[i / kSide].y;
  }
  applied_.fill(kUnset);
  updates_.reserve(kUsualUpdates);
}

void WarpFilter::set_prior(int knot) {
  constexpr int kSide = Warp::kSide;
  std::array<float, Warp::kKnots> variances;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x)
      variances[y * kSide + x] =
          between_[kSide - 1 - knot % kSide + x].x * between_[kSide - 1 - knot / kSide + y].y;
  }
  // Bending is measured from the seed, whose own place is known.
  for (int j = 0; j < Warp::kKnots; ++j) {
    variances[j] = square(kShiftSigma) +
                   square(suppleness_ * kLinearSigma) * inner(offsets_[knot], offsets_[j]) +
                   square(suppleness_ * kBendSigma) * (variances[j] - pinned_[knot] - pinned_[j] + 1);
  }
  // The two coordinates are independent.
  Row& along_x = covariance_[2 * knot];
  Row& along_y = covariance_[2 * knot + 1];
  for (int j = 0; j < Warp::kKnots; ++j) {
    along_x[2 * j] = along_y[2 * j + 1] = variances[j];
    along_x[2 * j + 1] = along_y[2 * j] = 0;
  }
  applied_[knot] = 0;
}

void WarpFilter::catch_up(const Warp::Blend& blend) {
  const auto count = static_cast<int>(updates_.size());
  for (const int knot : blend.knots) {
    if (applied_[knot] == kUnset) set_prior(knot);
    if (applied_[knot] == count) continue;
    HWY_DYNAMIC_DISPATCH(apply_updates)(updates_.data() + applied_[knot], updates_.data() + count, knot,
                                        covariance_.data());
    applied_[knot] = count;
  }
}

WarpFilter::Covariance WarpFilter::covariance_of(const Warp::Blend& blend) {
  catch_up(blend);
  Covariance sum;
  for (int i = 0; i < 4; ++i) {
    const Row* rows = &covariance_[2 * blend.knots[i]];
    for (int j = 0; j < 4; ++j) {
      const int column = 2 * blend.knots[j];
      const float share = blend.shares[i] * blend.shares[j];
      sum.xx += share * rows[0][column];
      sum.xy += share * rows[0][column + 1];
      sum.yy += share * rows[1][column + 1];
    }
  }
  return sum;
}

void WarpFilter::update(const Warp::Blend& blend, Point axis, float innovation, float noise_variance) {
  catch_up(blend);
  HWY_DYNAMIC_DISPATCH(kalman_update)(blend, axis, innovation, noise_variance, warp_.knots.data(),
                                      covariance_.data(), &updates_.emplace_back());
}

}  // namespace topoprint::vortex
#endif
