#pragma once

#include "topoprint/image/grid.hpp"

/// The stages of Hong, Wan and Jain's enhancement at 500 dpi, as the fingerprint paper's authors ran it.
/// `enhance_ridges` chains them.
namespace topoprint {

/// Ridges are counted in square blocks of this many pixels, laid from the top left.
inline constexpr int kHongBlockSide = 38;

struct HongRegion {
  Mask mask;               ///< The blocks with enough contrast to hold ridges.
  Grid<float> normalized;  ///< The image, with mean 0 and SD 1 over the mask.
};

/// The direction along the ridges as a unit vector at twice its angle, with y pointing down.
/// Doubling makes opposite directions equal, so that directions can be averaged.
struct HongOrientation {
  Grid<float> cosine;
  Grid<float> sine;
};

struct HongFrequency {
  double mean = 0;     ///< Ridges a pixel, over the blocks where they could be counted.
  double rounded = 0;  ///< To two decimals: what the filter is tuned to.
};

/// Throws `no_fingerprint` for an image without contrast.
HongRegion hong_region(const GrayImage& image);

HongOrientation hong_orientation(const Grid<float>& normalized);

/// Throws `no_fingerprint` if no block shows ridges 5 to 15 pixels apart.
HongFrequency hong_frequency(const HongRegion& region, const HongOrientation& orientation);

/// The response of a Gabor filter turned along the ridges, which is negative on them.
/// It is 0 outside the mask, and where the filter would reach the image's edge.
Grid<float> hong_response(const HongRegion& region, const HongOrientation& orientation, double frequency);

}  // namespace topoprint
