#pragma once

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// A strip made ready for the Euler matcher. Each grid is 432x48.
struct IrisTexture {
  GrayImage strip;      ///< Unwrapped about the true pupil, so that none of the pupil is left in it.
  Grid<float> texture;  ///< Its fine detail, in units of the local RMS.
  Grid<float> weight;  ///< Near 1 on clear iris; low on likely lids and lashes; 0 on what is masked or blank.
};

/// Of a strip of any size that came without a mask. Throws `not_an_iris_strip` for any other shape.
IrisTexture iris_texture(const GrayImage& strip);

/// Of a 432x48 strip that we unwrapped.
IrisTexture iris_texture(const GrayImage& strip, const Mask& visible);

}  // namespace topoprint
