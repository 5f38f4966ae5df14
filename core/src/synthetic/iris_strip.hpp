#pragma once

#include <cstdint>

#include "base/random.hpp"
#include "topoprint/image/grid.hpp"

namespace topoprint {

/// Radial fibres inside the collarette, mottled stroma and contraction furrows outside it, and crypts. It is
/// 432x48, unwrapped.
Grid<float> draw_iris(Random random);

/// A 432x48 strip of an iris that belongs to nobody. The seed and subject fix its fibres, crypts and furrows.
/// Each impression has its own turn, pupil size, focus, light, eyelids, lashes, highlights and noise.
Grid<std::uint8_t> synthesize_iris_strip(std::uint64_t seed, int subject, int impression);

}  // namespace topoprint
