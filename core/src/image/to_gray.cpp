#include <algorithm>
#include <bit>
#include <cmath>

#include "image/check_grid.hpp"
#include "topoprint/image/grid.hpp"

namespace topoprint {
namespace {

/// The values that stand for black and white.
struct Range {
  double black = 0;
  double white = 255;
};

Range range_of(const Grid<std::uint8_t>& /*grid*/) { return {}; }

/// Sensors store 10, 12 or 14 bits in 16-bit files, so white is the top of the bits that are in use.
Range range_of(const Grid<std::uint16_t>& grid) {
  const int bits = std::max<int>(8, std::bit_width(std::ranges::max(grid.values)));
  return {0, std::ldexp(1.0, bits) - 1};
}

/// Floats have no fixed scale. 0..1 and 0..255 are kept where the values fill a fair part of them.
Range range_of(const Grid<float>& grid) {
  constexpr double kFairPart = 0.125;
  const auto [low, high] = std::ranges::minmax(grid.values);
  for (const double white : {1.0, 255.0}) {
    if (low >= 0 && high <= white && (high - low >= kFairPart * white || high == low)) return {0, white};
  }
  return low < high ? Range{low, high} : Range{std::min(0.0F, low), std::max(0.0F, high)};
}

}  // namespace

GrayImage to_gray(const Image& image) {
  return std::visit(
      [](const auto& grid) {
        check_finite_grid(grid);
        const Range range = range_of(grid);
        const double gain = 255 / (range.white - range.black);
        return map_pixels([=](auto value) { return static_cast<float>((value - range.black) * gain); }, grid);
      },
      image);
}

}  // namespace topoprint
