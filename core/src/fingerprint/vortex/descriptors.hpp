#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "fingerprint/vortex/skin.hpp"

/// A vortex is described at points on rings around it, in its own frame: by the flow there, and by the summed
/// directions of the vortices near there. In that sum a fragile pair cancels, just as it does in the field.
namespace topoprint::vortex {

constexpr std::size_t kRingPoints = 64;
/// Each channel holds a value for every point. The likeness of two descriptors is their dot product, with
/// `presence` counted against them: a point that both prints cover must earn its place by agreeing in flow.
enum Channel : std::size_t { flow_x, flow_y, charge_x, charge_y, presence, channel_count };
constexpr std::size_t kDescriptorLength = channel_count * kRingPoints;
/// The stored value that stands for 1.
constexpr float kDescriptorUnit = 250;

/// How many of a print's vortices are described by a ruler. The period is seldom the right one, so it serves
/// only for the most trusted.
inline std::size_t count_described(const VortexPrint& print, Ruler ruler) {
  constexpr std::size_t kMostByPeriod = 32;
  return std::min(print.vortices.size(), ruler == Ruler::period ? kMostByPeriod : kMostVortices);
}
inline std::size_t size_of_descriptors(const VortexPrint& print) {
  return kDescriptorLength *
         (count_described(print, Ruler::resolution) + count_described(print, Ruler::period));
}

/// Sets the print's descriptors: those by resolution, then those by period.
void describe_vortices(VortexPrint& print);

/// How alike the surroundings are, for the described vortices of a (rows) and of b (columns).
Grid<float> compare_descriptors(const VortexPrint& a, const VortexPrint& b, Ruler ruler);

}  // namespace topoprint::vortex
