#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint::test {

struct JpegOptions {
  int quality = 90;
  int channels = 1;  ///< Grey, RGB (stored as 4:2:0, as by a phone) or CMYK.
  bool progressive = false;
  bool arithmetic = false;
};

/// A JPEG file of interleaved samples, written by libjpeg.
std::vector<std::uint8_t> jpeg_of(int width, int height, std::span<const std::uint8_t> samples,
                                  const JpegOptions& options);

inline std::vector<std::uint8_t> jpeg_of(const Grid<std::uint8_t>& grid, int quality = 90) {
  return jpeg_of(grid.width, grid.height, grid.values, {.quality = quality});
}

}  // namespace topoprint::test
