#include <algorithm>
#include <cmath>
#include <complex>
#include <vector>

#include "image/resample.hpp"
#include "synthetic/print_stages.hpp"

namespace topoprint::print_stages {
namespace {

/// A place on the skin: x from the middle, and y up from the flat ridges above the joint.
using Place = std::complex<double>;

/// The flow is a quadratic differential, after Huckemann, Hotz and Munk: arcs that span the fingertip,
/// with half a turn added around each core and taken away around each delta.
struct Flow {
  double joint_y = 0;    ///< The skin row of the flat ridges.
  double half_span = 0;  ///< The arcs meet this far to each side.
  std::vector<Place> cores;
  std::vector<Place> deltas;
  Place opening;  ///< The unit vector from a loop's core along its legs.
  Place hump;     ///< Where an arch's ridges rise most steeply to a crest.
  double hump_slope = 0;
  double hump_width = 1;
};

/// A number whose argument is twice the direction of the flow.
Place doubled_direction(const Flow& flow, Place place) {
  const Place arcs = place * place - flow.half_span * flow.half_span;
  Place doubled = arcs * arcs;
  // The mirror image of each singular point keeps the ridges flat at the joint.
  for (const Place core : flow.cores) doubled *= (place - core) * (place - std::conj(core));
  for (const Place delta : flow.deltas) doubled *= std::conj((place - delta) * (place - std::conj(delta)));
  return doubled;
}

Flow draw_flow(PrintPattern pattern, Random& random) {
  Flow flow{.joint_y = kSkinHeight / 2.0 + random.uniform(150, 190), .half_span = random.uniform(175, 235)};
  const Place middle{random.uniform(-14, 14), flow.joint_y - kSkinHeight / 2.0 + random.uniform(-5, 30)};
  const double side = random.uniform() < 0.5 ? -1 : 1;
  if (pattern == PrintPattern::arch) {
    flow.hump = middle - Place{0, 15};
    flow.hump_slope = random.uniform(1.0, 1.7);
    flow.hump_width = random.uniform(32, 52);
  } else if (pattern == PrintPattern::loop) {
    flow.cores = {middle};
    flow.deltas = {middle + Place{side * random.uniform(30, 80), -random.uniform(65, 120)}};
    flow.opening = std::polar(1.0, std::arg(doubled_direction(flow, middle + 1.0)));
  } else {
    const Place apart{side * random.uniform(0, 14), random.uniform(6, 28)};
    flow.cores = {middle + apart, middle - apart};
    flow.deltas = {middle + Place{-random.uniform(65, 110), -random.uniform(70, 115)},
                   middle + Place{random.uniform(65, 110), -random.uniform(70, 115)}};
  }
  return flow;
}

/// The turn that raises an arch's ridges to a crest.
double hump_turn(const Flow& flow, Place place) {
  constexpr double kHalfHeight = 125;
  const double across = (place.real() - flow.hump.real()) / flow.hump_width;
  const double along = (place.imag() - flow.hump.imag()) / kHalfHeight;
  const double bell = std::max(0.0, 1 - along * along);
  return -flow.hump_slope * bell * bell * across / (1 + across * across);
}

/// The differential opens from a core in parabolas. This turn closes them into a real loop's hairpins.
double hairpin_turn(const Flow& flow, Place place) {
  constexpr double kTurn = 0.62;  // Radians, beside the core.
  constexpr double kReach = 85;
  const Place offset = (place - flow.cores[0]) * std::conj(flow.opening);
  const double fade = 1 / (1 + std::norm(offset) / (kReach * kReach));
  return -kTurn * fade * offset.imag() / std::sqrt(std::norm(offset) + 1);
}

/// Anticlockwise from the x axis.
double direction_at(const Flow& flow, Place place) {
  if (place.imag() <= 0) return 0;
  const double direction = std::arg(doubled_direction(flow, place)) / 2;
  if (flow.cores.empty()) return direction + hump_turn(flow, place);
  return flow.cores.size() == 1 ? direction + hairpin_turn(flow, place) : direction;
}

}  // namespace

RidgePlan plan_ridges(PrintPattern pattern, Random& random) {
  constexpr float kDriftSpacing = 56;
  constexpr float kDirectionDrift = 0.11F;  // Radians.
  constexpr float kPeriodDrift = 0.07F;
  constexpr float kWideningToJoint = 0.16F;  // Ridges lie further apart below the pattern than at the tip.
  const Flow flow = draw_flow(pattern, random);
  const float period = draw(random, 8.3, 9.7);
  const auto direction_drift = noise_lattice(kSkinWidth, kSkinHeight, kDriftSpacing, random);
  const auto period_drift = noise_lattice(kSkinWidth, kSkinHeight, kDriftSpacing, random);

  const Grid<float> cells(kSkinWidth / kGrowthStep, kSkinHeight / kGrowthStep);
  RidgePlan plan{cells, cells};
  for (int row = 0; row < cells.height; ++row) {
    for (int column = 0; column < cells.width; ++column) {
      const auto x = static_cast<float>(kGrowthStep * column);
      const auto y = static_cast<float>(kGrowthStep * row);
      const auto drift = [&](const Grid<float>& lattice) {
        return sample_bilinear(lattice, x / kDriftSpacing, y / kDriftSpacing);
      };
      const double direction = direction_at(flow, {x - kSkinWidth / 2.0, flow.joint_y - y});
      plan.direction(column, row) = kDirectionDrift * drift(direction_drift) - static_cast<float>(direction);
      plan.period(column, row) =
          period * (1 + kPeriodDrift * drift(period_drift) + kWideningToJoint * (y / kSkinHeight - 0.5F));
    }
  }
  return plan;
}

}  // namespace topoprint::print_stages
