#pragma once

#include <cstdint>

#include "synthetic/drawing.hpp"
#include "topoprint/image/grid.hpp"
#include "topoprint/synthetic/print.hpp"

/// Lengths are in pixels at 500 dpi.
namespace topoprint::print_stages {

using namespace drawing;

inline constexpr int kSkinWidth = 336;
inline constexpr int kSkinHeight = 384;
/// Ridges grow on a grid this many times coarser than the skin, which still has four cells to a ridge.
inline constexpr int kGrowthStep = 2;

/// What the ridges must do at each cell of the growth grid.
struct RidgePlan {
  Grid<float> direction;  ///< Along the ridges, in radians.
  Grid<float> period;     ///< From one ridge to the next.
};

RidgePlan plan_ridges(PrintPattern pattern, Random& random);

/// A wave on the growth grid: about 1 on ridges and -1 in valleys.
Grid<float> grow_ridges(const RidgePlan& plan, Random& random);

/// The height of the skin: the ridges at full size, with the marks that every impression shows.
Grid<float> sculpt_skin(const Grid<float>& ridges, Random& random);

/// One impression of the skin on a sensor.
Grid<std::uint8_t> press_skin(const Grid<float>& skin, const SyntheticPrintOptions& options, Random& random);

void check_pose(const PrintPose& pose);

/// Independent values from -1 to 1, on a lattice of this spacing that covers width x height.
inline Grid<float> noise_lattice(int width, int height, float spacing, Random& random) {
  Grid<float> lattice(static_cast<int>(static_cast<float>(width) / spacing) + 2,
                      static_cast<int>(static_cast<float>(height) / spacing) + 2);
  for (float& value : lattice.values) value = draw(random, -1, 1);
  return lattice;
}

/// Noise from about -1 to 1, in blobs about `grain` across.
Grid<float> smooth_noise(int width, int height, float grain, Random& random);

}  // namespace topoprint::print_stages
