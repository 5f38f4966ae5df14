#pragma once

#include <cstdint>

#include "topoprint/image/grid.hpp"

namespace topoprint {

struct SyntheticEyeOptions {
  std::uint64_t seed = 0;
  int subject = 0;  ///< With the seed, fixes the iris: that of `synthesize_iris_strip`.
  int impression = 0;
  float openness = 1;  ///< From 0, for a closed eye, to 1.
};

/// A 320x240 near-infrared photo of an eye that belongs to nobody. Each impression has its own place, tilt,
/// pupil, lids, lashes, highlights, focus, light and noise.
Grid<std::uint8_t> synthesize_eye(const SyntheticEyeOptions& options);

}  // namespace topoprint
