#pragma once

#include <optional>
#include <vector>

#include "fingerprint/vortex/extraction.hpp"
#include "fingerprint/vortex/outline.hpp"
#include "image/filters.hpp"
#include "image/pieces.hpp"
#include "image/resample.hpp"

/// The stages that tell skin from whatever else a window shows. Lengths are in working pixels. Areas are in
/// square ridge periods: a whole finger, laid flat, has 400 to 1800.
namespace topoprint::vortex {

/// These stages look at every fourth working pixel: a block.
constexpr int kBlockStep = 4;
constexpr float kBlockArea = kBlockStep * kBlockStep / (kWorkingPeriod * kWorkingPeriod);

inline float area_of(const Piece& blocks) { return kBlockArea * static_cast<float>(blocks.size()); }
inline float area_of(const Mask& blocks) {
  return kBlockArea * static_cast<float>(std::ranges::count(blocks.values, 1));
}
inline Grid<float> at_blocks(const Grid<float>& coarse) {
  return subsample(coarse, kBlockStep / kCoarseStep);
}
/// The mean around each block.
inline Grid<float> pooled(const Grid<float>& blocks, float sigma) {
  return gaussian_blur(blocks, sigma / kBlockStep);
}
inline Grid<float> pooled(const Mask& blocks, float sigma) {
  return pooled(map_pixels([](std::uint8_t mark) -> float { return mark; }, blocks), sigma);
}

// regularity.cpp

/// For each block, 0 to 1: how well the wave on one side of it predicts that on the other, two periods away.
struct Regularity {
  Grid<float> across;  ///< The ridges. Clear skin has about 0.85, and text 0.1.
  Grid<float> along;
};
Regularity measure_regularity(const RidgeField& field);

// printed.cpp

/// The blocks that show a machine-made pattern.
Mask find_printed_patterns(const RidgeField& field, const Regularity& regularity);

/// The blocks that show little but the pattern. Its marks miss some of it, and cover a finger that is fainter
/// than it, so this goes by what is left after filtering it out.
Mask find_bare(const GrayImage& window, const RidgeField& field, const Mask& printed);

// notch.cpp

/// Filters the waves of a printed pattern out of a window, also where a finger was pressed on top of it.
GrayImage remove_pattern(const GrayImage& window, const Mask& printed);

// regions.cpp

/// A part of a window that may be a finger.
struct Region {
  Outline outline;
  Point centre;
  float heart = 0;      ///< The regularity of its best part, five ridges across.
  float body_area = 0;  ///< Of the blocks that are much like that part.
  float skin_area = 0;  ///< Of those, weighted by how regular they are.
  float strength = 0;   ///< Of its clearest ridges.
  float contrast = 0;   ///< The same in grey levels.
  float boldness = 0;   ///< The contrast, discounted if little of the body is skin.
  float frequency = 0;
  float squareness = 0;  ///< 1 if its flow keeps to one direction and the perpendicular, as made things do.
  float dominance = 0;   ///< Its share of all the contrast in the window, but for printed patterns.
  bool on_pattern = false;  ///< Whether the window has any.
};
/// Boldest first.
std::vector<Region> find_regions(const RidgeField& field, Regularity regularity, const Mask& printed);

// join.cpp

/// Both as one, if they are as bold as each other and the ridges run on from one to the other.
std::optional<Region> join_regions(const RidgeField& field, const Region& first, const Region& second);

// mask.cpp

Foreground find_foreground(const RidgeField& field, const Region& region);

// gate.cpp

/// Why something is no finger. The later ones came nearer to being one.
enum class Flaw { no_ridges, no_skin, too_regular, too_small, too_fine };
/// Regions with less skin than this are specks, and are not worth describing.
constexpr float kLeastSkinArea = 15;
/// Empty if the region, described as `print`, is a finger.
std::optional<Flaw> flaw_of(const Region& region, const VortexPrint& print, const GrayImage& image);
/// Throws the error that names the cause.
[[noreturn]] void refuse(Flaw flaw, const GrayImage& image);
/// The resolution to believe. Throws if the period is impossible at a given one.
float settle_resolution(float period, std::optional<double> dpi);

}  // namespace topoprint::vortex
