#include "fingerprint/vortex/regions.hpp"
#include "image/resample.hpp"
#include "topoprint/image/distance_transform.hpp"

namespace topoprint::vortex {
namespace {

/// Over the clearest ridges. Fainter ones than the first are marks left on the sensor, and may be up to the
/// second.
constexpr float kFaintestStrength = 0.07F;
constexpr float kFullStrength = 0.3F;
/// What is this much bolder than they are is printed ink, such as a ruling or a letter.
constexpr Ramp kNoInk{2.2F, 1.5F};
/// The share of energy that the wave explains in noise, and in clear ridges.
constexpr float kExplainedInNoise = 0.06F;
constexpr float kExplainedInRidges = 0.55F;
/// The mask is generous, because a doubtful patch has little weight anyway.
constexpr float kMaskExplained = 0.12F;
/// In coarse cells. A majority vote this wide closes cores and creases, and drops specks.
constexpr float kMajoritySigma = 3.0F;
/// Pieces smaller than this share of the largest are dropped.
constexpr float kSmallestPiece = 0.25F;
/// The kernel overhangs the edge of the print up to this depth.
constexpr float kEdgeDepth = 6.0F;
/// Where the image cuts a finger off its ridges do not end, so its edge is taken to lie this much farther
/// out.
constexpr int kCellsBeyondImage = 2;
/// Inside the mask, so that a warp can cross a crease.
constexpr float kLeastQuality = 0.05F;

void drop_small_pieces(Mask& mask) {
  const auto pieces = find_pieces(mask);
  std::size_t largest = 0;
  for (const auto& piece : pieces) largest = std::max(largest, piece.size());
  for (const auto& piece : pieces) {
    if (static_cast<float>(piece.size()) >= kSmallestPiece * static_cast<float>(largest)) continue;
    for (const Pixel cell : piece) mask(cell.x, cell.y) = 0;
  }
}

/// The distance from each cell to the nearest one outside the mask, in working pixels.
Grid<float> measure_depth(const Mask& mask) {
  constexpr int kFrame = kCellsBeyondImage + 1;
  Mask outside(mask.width + 2 * kFrame, mask.height + 2 * kFrame, 1);
  for (int y = 1; y + 1 < outside.height; ++y) {
    const std::uint8_t* row = mask.row(std::clamp(y - kFrame, 0, mask.height - 1));
    for (int x = 1; x + 1 < outside.width; ++x)
      outside(x, y) = row[std::clamp(x - kFrame, 0, mask.width - 1)] == 0 ? 1 : 0;
  }
  return map_pixels([](float cells) { return cells * kCoarseStep; },
                    crop(distance_transform(outside), {kFrame, kFrame}, mask.width, mask.height));
}

}  // namespace

Foreground find_foreground(const RidgeField& field, const Region& region) {
  const auto strengths = map_pixels([&](float value) { return value / region.strength; }, field.strength);
  const auto ridged = map_pixels(
      [](float strength, float explained) {
        return strength > kFaintestStrength && kNoInk(strength) > 0 && explained > kMaskExplained ? 1.0F
                                                                                                  : 0.0F;
      },
      strengths, field.explained);
  Mask majority = map_pixels(
      [](float share, std::uint8_t inside) -> std::uint8_t { return share > 0.5F ? inside : 0; },
      gaussian_blur(ridged, kMajoritySigma), region.outline.fill(ridged.width, ridged.height, kCoarseStep));
  drop_small_pieces(majority);

  Foreground foreground{.depth = measure_depth(majority)};
  foreground.quality = map_pixels(
      [](float explained, float strength, float depth) {
        return std::max(ramp(explained, kExplainedInNoise, kExplainedInRidges) *
                            ramp(strength, 0, kFullStrength) * kNoInk(strength),
                        kLeastQuality) *
               ramp(depth, 1, kEdgeDepth);
      },
      field.explained, strengths, foreground.depth);
  return foreground;
}

}  // namespace topoprint::vortex
