#pragma once

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// A strip made ready for the Euler matcher. Each grid is 432x48.
struct IrisTexture {
  GrayImage strip;      ///< Unwrapped again about the true pupil, so that none of the pupil is left in it.
  Grid<float> texture;  ///< Its fine detail, in units of the local RMS.
  Grid<float> weight;   ///< Near 1 on clear iris; low on eyelids and lashes; 0 on highlights and flat areas.
};

/// Takes a strip of any size. Throws `not_an_iris_strip` for anything else.
IrisTexture iris_texture(const GrayImage& strip);

}  // namespace topoprint
