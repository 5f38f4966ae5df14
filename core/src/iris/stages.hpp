#pragma once

#include "image/filters.hpp"
#include "topoprint/image/grid.hpp"

/// The stages of `iris_texture`. They take 432x48 strips, and their lengths are pixels of such a strip.
/// Their constants were chosen on subjects 1 to 112 of the IIT Delhi set.
namespace topoprint {

/// A Gaussian blur that wraps around the ring of the iris.
inline Grid<float> blur_iris(const Grid<float>& grid, Point sigma, int step = 1) {
  return filter_separable(grid, gaussian_taps(sigma.x, Border::wrap), gaussian_taps(sigma.y), step);
}
inline Grid<float> blur_iris(const Grid<float>& grid, float sigma, int step = 1) {
  return blur_iris(grid, {sigma, sigma}, step);
}

/// Where the circles that unwrapped an iris missed its pupil, a dark wave runs along the top of the strip
/// and the texture is displaced by many pixels. This undoes the displacement.
GrayImage recentre_on_pupil(const GrayImage& strip);

/// `energy` is the local mean square of the strip's fine detail.
Grid<float> weigh_occlusion(const GrayImage& strip, const Grid<float>& energy);

/// In squared grey levels. Detail weaker than this is rounding, not texture.
inline constexpr float kFlatIrisEnergy = 0.01F;

}  // namespace topoprint
