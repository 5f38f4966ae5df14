// Under a true warp, Z_a · conj(Z_b) has a steady phase near zero. Between two fingers it is full of
// vortices.
#include "fingerprint/vortex/comparison.hpp"
#include "image/filters.hpp"

namespace topoprint::vortex {
namespace {

/// The squared sine of the angle between two flows, beyond which they simply disagree.
constexpr float kWorstFlow = 0.15F;
/// The middle of an overlap reaches this many times its mean squared radius.
constexpr float kMiddleReach = 1.2F;

/// The phase difference δ, weighted by the overlap. Its sine changes sign with the normal, so it is kept
/// times the normal, which can be averaged.
struct Difference {
  Grid<float> cosine;
  Grid<float> sine_x;
  Grid<float> sine_y;
};

/// Also sets the check's overlap and its numbers.
Difference subtract_waves(const Skin& a, const Skin& b, const Alignment& alignment, PhaseCheck& check) {
  const Compass& points = compass();
  const float polarity = alignment.inverted ? -1 : 1;
  Difference difference{check.overlap, check.overlap, check.overlap};
  float mass = 0;
  float flow = 0;
  float area_ratio = 0;
  float shear = 0;
  for (int y = 0; y < check.overlap.height; ++y) {
    for (int x = 0; x < check.overlap.width; ++x) {
      const WaveSample here = a.print.wave(kCheckStep * x, kCheckStep * y);
      if (here.quality == 0) continue;
      check.area += kCheckArea;
      const Warp::Local local = alignment.warp.near(kCheckPixels * point_at(x, y));
      const WaveSample there = wave_at(b.print.wave, local.place, points);
      if (there.quality == 0) continue;
      const float weight = quality_of(here) * quality_of(there);
      const Point normal = points[there.normal];
      const Point ridge = local.stretch(points[here.normal + kQuarterTurn]);
      const int lead = phase_lead(here, ridge, there, points);
      const Point phase = polarity * weight * points[2 * static_cast<std::uint8_t>(lead)];
      check.overlap(x, y) = weight;
      difference.cosine(x, y) = phase.x;
      difference.sine_x(x, y) = phase.y * normal.x;
      difference.sine_y(x, y) = phase.y * normal.y;
      mass += weight;
      flow += weight * std::min(square(inner(ridge, normal)) / (squared_length(ridge) + kTiny), kWorstFlow);
      area_ratio += weight * std::abs(cross(local.along_x, local.along_y));
      check.squared_shear(x, y) =
          square(local.along_x.x - local.along_y.y) + square(local.along_x.y + local.along_y.x);
      shear += weight * check.squared_shear(x, y);
    }
  }
  // A small overlap says little, so its flow is drawn towards that of two similar fingers.
  constexpr float kPriorCells = 50;
  check.flow_disagreement = (flow + kPriorCells * kWorstFlow / 4) / (mass + kPriorCells);
  check.flow_error = std::sqrt(flow / (mass + kTiny));
  check.shear = std::sqrt(shear / (mass + kTiny));
  check.scale = std::sqrt((area_ratio + kTiny) / (mass + kTiny));
  return difference;
}

}  // namespace

PhaseCheck check_phase(const Skin& a, const Skin& b, const Alignment& alignment) {
  const Pixel size = check_size(a.print);
  PhaseCheck check{.overlap = Grid<float>(size.x, size.y), .squared_shear = Grid<float>(size.x, size.y)};
  const Difference difference = subtract_waves(a, b, alignment, check);

  // About three ridges wide: enough to hold the winding around a vortex that only one print has.
  const Taps window{.weights = {0.6F, 1, 1, 1, 0.6F}, .origin = 2, .border = Border::zero};
  const auto pooled = [&](const Grid<float>& grid) { return filter_separable(grid, window, window); };
  const auto shares =
      map_pixels([](float weight, float mass) { return ramp(weight, 0, kTiny) / (mass + kTiny); },
                 check.overlap, pooled(check.overlap));
  check.in_phase = map_pixels(std::multiplies(), shares, pooled(difference.cosine));
  check.coherence = map_pixels(
      [](float share, float cosine, float x, float y) {
        return std::min(std::sqrt(square(cosine) + square(share * x) + square(share * y)), 1.0F);
      },
      shares, check.in_phase, pooled(difference.sine_x), pooled(difference.sine_y));
  return check;
}

Grid<float> weigh_middle(const Grid<float>& overlap) {
  const auto each_cell = [&](auto visit) {
    for (int y = 0; y < overlap.height; ++y) {
      for (int x = 0; x < overlap.width; ++x) {
        if (overlap(x, y) > 0) visit(x, y);
      }
    }
  };
  float cells = kTiny;
  float spread = 0;
  Point centre;
  each_cell([&](int x, int y) {
    ++cells;
    centre += point_at(x, y);
    spread += squared_length(point_at(x, y));
  });
  centre = 1 / cells * centre;
  const float falloff = 1 / (kMiddleReach * (spread / cells - squared_length(centre) + 1));
  Grid<float> middle(overlap.width, overlap.height);
  each_cell([&](int x, int y) {
    middle(x, y) = std::max(1 - falloff * squared_length(point_at(x, y) - centre), 0.0F);
  });
  return middle;
}

}  // namespace topoprint::vortex
