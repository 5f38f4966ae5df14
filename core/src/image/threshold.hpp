#pragma once

#include "topoprint/image/grid.hpp"

namespace topoprint {

struct ValueRange {
  double low = 0;
  double high = 0;
};

/// The highest value of the dark class, in the split that Otsu's method chooses. Floats are split at one
/// of 65,536 even steps across their range. A constant image gives its value.
double otsu_threshold(const Image& image);

}  // namespace topoprint
