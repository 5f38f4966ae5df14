// Skin has many ridges side by side, evenly spaced. A letter, a ruled line or an edge in a photograph passes
// for one or two ridges, but says nothing of the phase two periods away.
#include "fingerprint/vortex/regions.hpp"

namespace topoprint::vortex {
namespace {

/// The wave is compared between the places this far to either side of a block, and the result is pooled as
/// far.
constexpr float kReach = kWorkingPeriod;
/// The trust in a comparison, by the product of the cosines between the block's normal and those two.
constexpr Ramp kParallel{0.7F, 0.98F};
/// A steady error of phase means only that the frequency was a little off, so this share of it is forgiven.
constexpr float kForgiven = 0.5F;
/// Added to the share of the blocks around that could be compared, which falls to 0 in a corner.
constexpr float kCountFloor = 0.01F;

/// exp(i · the error in predicting the phase at centre + offset from that at centre − offset), shortened
/// where their amplitudes or flows differ.
Point agreement_at(const RidgeField& field, Pixel centre, Point normal, Pixel offset, const Compass& points) {
  struct Side {
    float energy;
    float facing;  ///< The cosine between its normal and the block's.
    float phase;
  };
  const auto side_at = [&](int x, int y) {
    const Pixel cell{x / kCoarseStep, y / kCoarseStep};
    const float facing = inner(normal, points[compass_steps(field.normal(x, y))]);
    return Side{
        square(field.amplitude(x, y) * field.strength(cell.x, cell.y)) * field.explained(cell.x, cell.y),
        facing, std::copysign(1.0F, facing) * field.phase(x, y)};
  };
  const Side ahead = side_at(centre.x + offset.x, centre.y + offset.y);
  const Side behind = side_at(centre.x - offset.x, centre.y - offset.y);
  const float balance = 2 * std::sqrt(ahead.energy * behind.energy) / (ahead.energy + behind.energy + kTiny);
  const float predicted = 2 * inner(point_at(offset.x, offset.y), normal) *
                          field.frequency(centre.x / kCoarseStep, centre.y / kCoarseStep);
  const auto error = static_cast<int>((ahead.phase - behind.phase - predicted) * (256 / kPi));
  return balance * kParallel(std::abs(ahead.facing * behind.facing)) * points[error & 511];
}

/// `turn` takes the normal to the direction that is looked along.
Grid<float> measure_towards(const RidgeField& field, Point turn) {
  const Compass& points = compass();
  const Grid<float>& phase = field.phase;
  Grid<float> counted((phase.width + kBlockStep - 1) / kBlockStep,
                      (phase.height + kBlockStep - 1) / kBlockStep);
  Grid<float> cosine = counted;
  Grid<float> sine = counted;
  for (int y = 0; y < counted.height; ++y) {
    for (int x = 0; x < counted.width; ++x) {
      const Pixel centre{kBlockStep * x, kBlockStep * y};
      const Point normal = points[compass_steps(field.normal(centre.x, centre.y))];
      const Point reach = kReach * turned(normal, turn);
      const Pixel offset{nearest(reach.x), nearest(reach.y)};
      if (!phase.contains(centre.x + offset.x, centre.y + offset.y) ||
          !phase.contains(centre.x - offset.x, centre.y - offset.y))
        continue;
      const Point agreement = agreement_at(field, centre, normal, offset, points);
      counted(x, y) = 1;
      cosine(x, y) = agreement.x;
      sine(x, y) = agreement.y;
    }
  }
  return map_pixels(
      [](float count, float x, float y) {
        return std::max(std::min(x + kForgiven * std::abs(y), length({x, y})), 0.0F) / (count + kCountFloor);
      },
      pooled(counted, kReach), pooled(cosine, kReach), pooled(sine, kReach));
}

}  // namespace

Regularity measure_regularity(const RidgeField& field) {
  return {.across = measure_towards(field, {1, 0}), .along = measure_towards(field, {0, 1})};
}

}  // namespace topoprint::vortex
