#pragma once

#include "topoprint/image/grid.hpp"

namespace topoprint {

struct ValueRange {
  double low = 0;
  double high = 0;
};

/// The lowest and the highest value in the image.
ValueRange value_range(const Image& image);

/// The highest value of the dark class, in the split that Otsu's method chooses. Floats are split at one
/// of 65,536 even steps across their range. A constant image gives its value.
double otsu_threshold(const Image& image);

/// The pixels at or below the threshold.
Mask mask_at_or_below(const Image& image, double threshold);

}  // namespace topoprint
