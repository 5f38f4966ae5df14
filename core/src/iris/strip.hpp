#pragma once

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// The size of the IIT Delhi strips. The Euler matcher brings every strip to it.
inline constexpr int kIrisStripWidth = 432;
inline constexpr int kIrisStripHeight = 48;

/// A strip is an iris unwrapped around the pupil: angle along x, and radius along y with the pupil at the
/// top. Throws `not_an_iris_strip` for an image that is blank, tiny, or less than three times as wide as
/// high.
void require_iris_strip(const GrayImage& image);

}  // namespace topoprint
