#pragma once

#include <vector>

#include "topoprint/image/grid.hpp"

/// The wavelet transform of WSQ, in the terms of the FBI's specification, IAFIS-IC-0110.
namespace topoprint::codecs::wsq {

inline constexpr int kSubbands = 64;
/// In pixels. Five halvings of a shorter side would leave empty subbands.
inline constexpr int kLeastSide = 32;

/// The right halves of the two analysis filters, from their centres outwards, as a file gives them.
struct Filters {
  std::vector<float> lowpass;
  std::vector<float> highpass;
  /// Filters of even length are centred between two samples, and their highpass is antisymmetric.
  bool even = false;
};

struct Subband {
  int width = 0;
  int height = 0;
  std::vector<float> values;  ///< Row by row. Empty if the subband was left out, and so is all zero.
};

/// The subbands of an image, in their order in a file, with no values yet.
std::vector<Subband> subbands_of(int width, int height);

/// The image that has these subbands.
Grid<float> synthesize(std::vector<Subband> subbands, int width, int height, const Filters& filters);

}  // namespace topoprint::codecs::wsq
