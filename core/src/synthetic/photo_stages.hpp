#pragma once

#include "synthetic/photo.hpp"
#include "synthetic/print_stages.hpp"

/// Pictures here hold grey values as a camera encodes them, from 0 to 255.
namespace topoprint::photo_stages {

using namespace drawing;
using print_stages::smooth_noise;

Grid<float> paint_background(PhotoBackground kind, int width, int height, Random& random);

/// A finger, alone.
struct PaintedFinger {
  Grid<float> tone;
  Grid<float> cover;     ///< 1 on the finger and 0 off it.
  Grid<float> distance;  ///< From the plane in focus: 0 in it, and 1 at the finger's rim or behind.
  Point shadow;          ///< How far it falls from the finger, in pixels.
  float zoom = 1;        ///< Pixels of the photo for each of the print's.
};
PaintedFinger paint_finger(const GrayImage& print, const SyntheticPhotoOptions& options, Random& random);

/// Rounds the cosine transform of each 8x8 block, as a JPEG file does at this quality, from 50 to 100.
void compress(Grid<float>& picture, float quality);

/// From `worst` to `best` by the options' quality, or by a draw of its own.
inline float by_quality(const SyntheticPhotoOptions& options, float worst, float best, Random& random) {
  return worst + (best - worst) * options.quality.value_or(draw(random, 0, 1));
}

}  // namespace topoprint::photo_stages
