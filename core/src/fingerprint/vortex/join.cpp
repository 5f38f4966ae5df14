// A rolled print is wider than a region grows, and so is found in pieces. Unlike two fingers side by side,
// those have clear ridges wherever their outlines overlap.
#include "fingerprint/vortex/regions.hpp"

namespace topoprint::vortex {
namespace {

/// The pieces of NIST's rolled prints are within these ratios of each other in strength and in frequency, and
/// the second has this share of the first's skin.
constexpr float kLikeStrength = 1 / 0.75F;
constexpr float kLikeFrequency = 1 / 0.87F;
constexpr float kLikeSkin = 0.35F;
/// Ridges have this share of the fainter piece's strength. They fill this share of the seam, and at least
/// this many square periods.
constexpr float kRidgedStrength = 0.5F;
constexpr float kRidgedShare = 0.85F;
constexpr float kLeastSeam = 15;

}  // namespace

std::optional<Region> join_regions(const RidgeField& field, const Region& first, const Region& second) {
  if (!within_ratio(first.strength, second.strength, kLikeStrength) ||
      !within_ratio(first.frequency, second.frequency, kLikeFrequency) ||
      second.skin_area < kLikeSkin * first.skin_area)
    return std::nullopt;
  const auto strength = at_blocks(field.strength);
  const auto fill = [&](const Region& region) {
    return region.outline.fill(strength.width, strength.height, kBlockStep);
  };
  const Mask seam = map_pixels(std::bit_and<std::uint8_t>(), fill(first), fill(second));
  const float least = kRidgedStrength * std::min(first.strength, second.strength);
  const float ridged = area_of(
      map_pixels([&](std::uint8_t inside, float value) -> std::uint8_t { return value > least ? inside : 0; },
                 seam, strength));
  if (ridged < std::max(kLeastSeam, kRidgedShare * area_of(seam))) return std::nullopt;

  Region whole = first;
  whole.outline = first.outline.joined(second.outline);
  whole.body_area += second.body_area;
  whole.skin_area += second.skin_area;
  whole.centre += second.skin_area / whole.skin_area * (second.centre - first.centre);
  return whole;
}

}  // namespace topoprint::vortex
