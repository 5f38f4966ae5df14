#pragma once

#include "base/random.hpp"
#include "topoprint/fingerprint/vortex/print.hpp"

namespace topoprint {

/// What a small sensor would see of the print in an image: a square of `side` pixels, or less if the image is
/// smaller. A finger is put down roughly on the middle of a sensor, so the place is drawn from the inner part
/// of the clear ridges.
GrayImage cut_patch(const GrayImage& image, const VortexPrint& print, int side, Random& random);

}  // namespace topoprint
