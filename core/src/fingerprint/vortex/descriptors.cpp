#include "fingerprint/vortex/descriptors.hpp"

#include "base/dense.hpp"

namespace topoprint::vortex {
namespace {

struct Ring {
  float radius;
  int points;
};
constexpr std::array<Ring, 4> kRings{{{8, 6}, {17, 12}, {27, 20}, {38, 26}}};

/// A neighbour counts at points up to this far from it.
constexpr float kChargeReach = 13.0F;
/// Keeps a few faint neighbours from being scaled up to full length.
constexpr float kChargeFloor = 0.7F;

/// The cosine of twice the angle between flows that speaks neither for a pair nor against it.
constexpr float kNeutralFlow = 0.7F;
/// The flow's weight, when it agrees everywhere, against that of the neighbours.
constexpr float kFlowWeight = 3.5F;
/// The trust in the flow at a point, by its quality from 0 to 255.
constexpr Ramp kFlowTrust{0, 100};

struct Layout {
  std::array<float, kRingPoints> x;
  std::array<float, kRingPoints> y;
};

Layout ring_points() {
  Layout layout{};
  std::size_t next = 0;
  for (const Ring ring : kRings) {
    for (int i = 0; i < ring.points; ++i, ++next) {
      const Point point =
          ring.radius * heading(kTurn * static_cast<float>(i) / static_cast<float>(ring.points));
      layout.x[next] = point.x;
      layout.y[next] = point.y;
    }
  }
  return layout;
}

void describe(const Skin& skin, const Mark& mark, const Layout& layout, float zoom, std::int8_t* out) {
  Layout charge{};
  for (const Mark& other : skin.marks) {
    const Point offset = 1 / zoom * turned_back(other.place - mark.place, mark.direction);
    if (&other == &mark || length(offset) > kRings.back().radius + kChargeReach) continue;
    const Point direction = other.weight * turned_back(other.direction, mark.direction);
    for (std::size_t i = 0; i < kRingPoints; ++i) {
      const float distance = square(layout.x[i] - offset.x) + square(layout.y[i] - offset.y);
      const float nearness = square(std::max(1 - distance / square(kChargeReach), 0.0F));
      charge.x[i] += nearness * direction.x;
      charge.y[i] += nearness * direction.y;
    }
  }
  const float charge_scale =
      kDescriptorUnit / std::sqrt(dot(charge.x, charge.x) + dot(charge.y, charge.y) + kChargeFloor);
  const Compass& points = compass();
  for (std::size_t i = 0; i < kRingPoints; ++i) {
    const auto put = [&](Channel channel, float value) {
      out[channel * kRingPoints + i] = static_cast<std::int8_t>(std::clamp(nearest(value), -127, 127));
    };
    const WaveSample sample =
        skin.sample_at(mark.place + zoom * turned({layout.x[i], layout.y[i]}, mark.direction));
    const float trust = kDescriptorUnit * std::sqrt(kFlowWeight / kRingPoints) * kFlowTrust(sample.quality);
    const Point normal = turned_back(points[sample.normal], mark.direction);
    const Point doubled = trust * turned(normal, normal);
    put(flow_x, doubled.x);
    put(flow_y, doubled.y);
    put(presence, std::sqrt(kNeutralFlow) * trust);
    put(charge_x, charge_scale * charge.x[i]);
    put(charge_y, charge_scale * charge.y[i]);
  }
}

}  // namespace

void describe_vortices(VortexPrint& print) {
  static const Layout layout = ring_points();
  print.descriptors.resize(size_of_descriptors(print));
  const Skin skin(print, true);
  std::int8_t* out = print.descriptors.data();
  for (const Ruler ruler : kRulers) {
    for (const Mark& mark : std::span(skin.marks).first(count_described(print, ruler)))
      describe(skin, mark, layout, skin.unit_of(ruler), std::exchange(out, out + kDescriptorLength));
  }
}

}  // namespace topoprint::vortex
