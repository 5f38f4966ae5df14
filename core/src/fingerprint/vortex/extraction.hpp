#pragma once

#include <cstdint>
#include <vector>

#include "fingerprint/vortex/plane.hpp"
#include "topoprint/fingerprint/vortex/print.hpp"

/// The stages that describe a print, in order; fingers.hpp finds it.
/// Lengths are in working pixels unless stated.
namespace topoprint::vortex {

/// Every print is resampled to this ridge period, so all later lengths are shares of a ridge.
constexpr float kWorkingPeriod = 5;
constexpr float kWorkingFrequency = kTurn / kWorkingPeriod;
/// Smooth quantities, and the wave that a print keeps, are held at every second working pixel.
constexpr int kCoarseStep = 2;

constexpr float kAssumedDpi = 500;
/// In pixels at the assumed resolution.
constexpr float kTypicalPeriod = 9.3F;

inline float quality_of(WaveSample sample) { return static_cast<float>(sample.quality) * (1.0F / 255); }

/// Of a coarse cell, in square ridge periods.
constexpr float kCellArea = kCoarseStep * kCoarseStep / (kWorkingPeriod * kWorkingPeriod);

/// Room for a rolled print, 100 ridges across.
constexpr int kLargestWindow = 512;

// tile_spectrum.cpp

constexpr int kTileSide = 32;
/// The strongest plane wave in a tile.
struct TilePeak {
  float cycles = 0;  ///< Across the tile.
  float share = 0;   ///< Of the tile's power.
  float amplitude = 0;
  Point direction;
};
TilePeak find_tile_peak(const GrayImage& image, Pixel corner);

// contrast.cpp

struct Contrast {
  Grid<float> ridges;    ///< Band-passed, with a local mean square near 1.
  Grid<float> strength;  ///< Coarse. The local contrast of the image, over that of its clearest ridges.
  float clearest = 0;    ///< The contrast of those, in grey levels.
};
Contrast normalize_contrast(const GrayImage& image);
/// The local mean square, as a coarse grid.
Grid<float> local_energy(const Grid<float>& grid, float sigma);

// field.cpp

/// The complex field Z. Its phase grows along the normal, which has no natural sign: where the normals of two
/// pixels oppose, one value must be conjugated before they are compared.
struct RidgeField {
  Grid<float> contrast;
  Grid<float> normal;  ///< 0 to π.
  Grid<float> phase;
  Grid<float> amplitude;  ///< Over its local mean.
  Grid<float> frequency;  ///< Coarse. Radians a pixel.
  Grid<float> strength;   ///< Coarse. The local contrast of the image, over that of its clearest ridges.
  Grid<float> explained;  ///< Coarse. The share of the local energy that the wave explains.
  Grid<float> order;      ///< Coarse. 0 to 1: how well the gradients around agree on one normal.
  float clearest = 0;     ///< The grey levels that a strength of 1 stands for.

  /// The phase at a pixel, as it would be with a normal near `reference`.
  [[nodiscard]] float phase_along(float reference, int x, int y) const {
    return std::abs(normal(x, y) - reference) > kPi / 2 ? -phase(x, y) : phase(x, y);
  }
};
RidgeField estimate_ridge_field(const GrayImage& image);

// flow.cpp

struct Flow {
  Grid<float> normal;
  Grid<float> order;  ///< Coarse.
};
/// `reach` is the distance over which gradients are pooled.
Flow estimate_flow(const Grid<float>& ridges, float reach);
/// Averages along the curved ridges, which closes pores and short gaps.
Grid<float> smooth_along_flow(const Grid<float>& ridges, const Grid<float>& normal, float stride);
/// Interpolates a coarse grid to the working grid's size.
Grid<float> refine(const Grid<float>& coarse, int width, int height);

// wave_filter.cpp

struct Wave {
  Grid<float> real;
  Grid<float> phase;
  Grid<float> amplitude;
};
/// Z at each pixel, from a complex Gabor kernel that suits its normal and (coarse) frequency.
Wave filter_wave(const Grid<float>& ridges, const Grid<float>& normal, const Grid<float>& frequency);

// vortices.cpp

/// Where one finger lies in a window, as coarse grids. See regions.hpp.
struct Foreground {
  Grid<float> depth;    ///< The distance to the edge of the print, 0 outside.
  Grid<float> quality;  ///< 0 to 1.
};

constexpr std::size_t kMostVortices = 96;
/// On the working grid, most trusted first.
std::vector<Vortex> find_vortices(const RidgeField& field, const Foreground& foreground);

// pack.cpp

/// The wave, cut to the bounds of the foreground, and the vortices. Empty if the foreground is.
VortexPrint pack_print(const RidgeField& field, const Foreground& foreground, GridPlacement placement);

}  // namespace topoprint::vortex
