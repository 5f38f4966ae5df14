#include "fingerprint/vortex/extraction.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"
#include "topoprint/image/distance_transform.hpp"

namespace topoprint::vortex {
namespace {

/// Over the clearest ridges. Fainter ones than the first are marks left on the sensor, and may be up to the
/// second.
constexpr float kFaintestStrength = 0.07F;
constexpr float kFullStrength = 0.3F;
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
/// Inside the mask, so that a warp can cross a crease.
constexpr float kLeastQuality = 0.05F;

/// Clears the small four-connected pieces of a mask whose border is clear.
void drop_small_pieces(Mask& mask) {
  std::vector<std::vector<int>> pieces;
  for (int start = 0; start < static_cast<int>(mask.size()); ++start) {
    if (mask.values[start] == 0) continue;
    mask.values[start] = 0;
    auto& piece = pieces.emplace_back(1, start);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      for (const int next : {piece[i] - 1, piece[i] + 1, piece[i] - mask.width, piece[i] + mask.width}) {
        if (std::exchange(mask.values[next], 0) != 0) piece.push_back(next);
      }
    }
  }
  std::size_t largest = 0;
  for (const auto& piece : pieces) largest = std::max(largest, piece.size());
  for (const auto& piece : pieces) {
    if (static_cast<float>(piece.size()) < kSmallestPiece * static_cast<float>(largest)) continue;
    for (const int cell : piece) mask.values[cell] = 1;
  }
}

}  // namespace

Foreground find_foreground(const RidgeField& field) {
  const auto ridged = map_pixels(
      [](float strength, float explained) {
        return strength > kFaintestStrength && explained > kMaskExplained ? 1.0F : 0.0F;
      },
      field.strength, field.explained);
  const auto majority = map_pixels([](float share) -> std::uint8_t { return share > 0.5F; },
                                   gaussian_blur(ridged, kMajoritySigma));
  Mask framed = crop(majority, {-1, -1}, majority.width + 2, majority.height + 2);
  drop_small_pieces(framed);
  const auto outside = map_pixels([](std::uint8_t inside) -> std::uint8_t { return inside == 0; }, framed);

  Foreground foreground;
  foreground.depth = map_pixels([](float cells) { return cells * kCoarseStep; },
                                crop(distance_transform(outside), {1, 1}, majority.width, majority.height));
  foreground.quality = map_pixels(
      [](float explained, float strength, float depth) {
        return std::max(
                   ramp(explained, kExplainedInNoise, kExplainedInRidges) * ramp(strength, 0, kFullStrength),
                   kLeastQuality) *
               ramp(depth, 1, kEdgeDepth);
      },
      field.explained, field.strength, foreground.depth);
  return foreground;
}

}  // namespace topoprint::vortex
