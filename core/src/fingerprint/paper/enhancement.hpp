#pragma once

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// The side of the images that the fingerprint paper's methods assume, in pixels at 500 dpi.
inline constexpr int kPaperSide = 300;

/// The ridges (1) of a print at its own size, by the stages in hong.hpp. An image with two grey levels is
/// taken as already enhanced: the rarer level is the ridges. Throws `no_fingerprint` if there are none.
Mask enhance_ridges(const GrayImage& at_500_dpi);

/// The same, of a print at any resolution.
Mask ridges_at_500_dpi(const GrayImage& image, double dpi);

/// The ridges at 500 dpi, cut or padded to the `kPaperSide` square about their centroid.
/// An image that already has that size keeps its framing.
Mask paper_ridge_map(const GrayImage& image, double dpi = 500);

}  // namespace topoprint
