#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "topoprint/image/grid.hpp"
#include "topoprint/topology/persistence.hpp"

namespace topoprint {

inline constexpr int kPaperGridSide = 150;    ///< The working grid takes every second pixel of the ridge map.
inline constexpr int kPaperPatchRadius = 12;  ///< In steps of the working grid: four or five ridges.
inline constexpr int kPaperMaxDistance = 20;  ///< In pixels. Every filtration ends here.
inline constexpr int kPaperLevelsPerPixel = 10;       ///< Persistence sees distances rounded to tenths.
inline constexpr std::size_t kPaperCurveLength = 50;  ///< Samples in one Betti curve.

struct PaperOptions {
  Complex complex = Complex::triangulated;  ///< The one behind the published figures.
  std::vector<Pixel> anchors;               ///< On the working grid. If empty, they are drawn.
  std::size_t anchor_count = 64;            ///< How many to draw from the grid's ridge pixels.
  std::uint64_t seed = 0;                   ///< Joins the ridge map's content in seeding that draw.
};

/// What grows from the ridges, or from the valleys. Births and deaths are distances in pixels.
struct PaperChannel {
  Grid<float> distance;        ///< To the nearest ridge (or valley) pixel, at full resolution.
  Grid<std::uint8_t> levels;   ///< That distance on the working grid, clamped, in tenths of a pixel.
  Diagram global;              ///< The loops of `levels`.
  std::vector<Diagram> local;  ///< The loops of each anchor's patch. Their pixels index the patch.
};

struct PaperStages {
  double ridge_fraction = 0;   ///< Of the ridge map's pixels.
  std::vector<Pixel> anchors;  ///< On the working grid.
  PaperChannel ridge;
  PaperChannel valley;
};

/// Everything between a `paper_ridge_map` and its features.
PaperStages trace_paper_stages(const Mask& ridge_map, const PaperOptions& options = {});

struct PaperPatch {
  Pixel corner;               ///< Its top-left pixel on the working grid.
  Grid<std::uint8_t> levels;  ///< The square about the anchor, cropped to the grid; highest outside the disc.
};

PaperPatch paper_patch(const PaperChannel& channel, Pixel anchor);

/// Both distance transforms on a 50x50 or a 150x150 grid, scaled together to a root mean square of 1.
std::vector<float> distance_vector_50(const PaperStages& stages);
std::vector<float> distance_vector_150(const PaperStages& stages);

/// The ridge and the valley Betti curve, divided by the ridge fraction.
std::vector<float> betti_vector(const PaperStages& stages);

/// The ridge and the valley persistence image, 20x20 each, scaled together to unit length.
std::vector<float> persistence_image_vector(const PaperStages& stages);

/// `betti_vector`, then for ridge and for valley the mean, the top-ten mean and the SD of the anchors' Betti
/// curves, also divided by the ridge fraction.
std::vector<float> topolr_vector(const PaperStages& stages);

enum class TopoLrVariant { full, no_top_ten, global_only, local_only };

/// The entries of a `topolr_vector` that a variant learns from.
std::vector<float> topolr_subset(std::span<const float> vector, TopoLrVariant variant);

/// One 30x30 persistence image of unit length an anchor, or of zeros if its patch has no loop.
/// Patches have small loops, so only a few dozen bins are ever used, and only those are kept.
struct LpotDescriptors {
  std::vector<std::uint16_t> bins;     ///< Ascending.
  Grid<float> values;                  ///< One row a kept bin, one column an anchor.
  std::vector<float> squared_lengths;  ///< One an anchor: 1 or 0.

  bool operator==(const LpotDescriptors&) const = default;
};

struct LpotFeatures {
  std::vector<Point> positions;  ///< The anchors about their mean, in widths of the working grid.
  LpotDescriptors ridge;
  LpotDescriptors valley;
  std::uint64_t checksum = 0;  ///< Of the anchors and their loops. It orders a pair by content alone.

  bool operator==(const LpotFeatures&) const = default;
};

LpotFeatures lpot_features(const PaperStages& stages);

/// Bottleneck distances, in pixels, between the loops at full resolution and those on the working grid.
struct ResolutionControl {
  double ridge = 0;
  double valley = 0;
};

ResolutionControl resolution_control(const Mask& ridge_map, Complex complex = Complex::triangulated);

}  // namespace topoprint
