#include "codecs/rearrange.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace topoprint::codecs {
namespace {

/// In values. A tile's rows and columns both stay in the cache, whichever way they are read.
constexpr int kTileSide = 64;

template <std::ptrdiff_t kBytes>
void copy_tiles(const Strided from, std::uint8_t* to, std::ptrdiff_t row_step) {
  for (int top = 0; top < from.height; top += kTileSide) {
    for (int left = 0; left < from.width; left += kTileSide) {
      const int columns = std::min(kTileSide, from.width - left);
      for (int y = top; y < std::min(top + kTileSide, from.height); ++y) {
        const std::uint8_t* source = from.first + (y * from.down + left * from.across) * kBytes;
        std::uint8_t* target = to + (y * row_step + left) * kBytes;
        for (int x = 0; x < columns; ++x)
          std::memcpy(target + x * kBytes, source + x * from.across * kBytes, kBytes);
      }
    }
  }
}

}  // namespace

void copy_strided(const Strided& from, void* to, std::ptrdiff_t row_step) {
  auto* target = static_cast<std::uint8_t*>(to);
  const auto bytes = static_cast<std::ptrdiff_t>(from.value_bytes);
  if (from.across == 1) {
    for (int y = 0; y < from.height; ++y) {
      std::copy_n(from.first + y * from.down * bytes, from.width * bytes, target + y * row_step * bytes);
    }
  } else if (bytes <= 2) {
    (bytes == 1 ? copy_tiles<1> : copy_tiles<2>)(from, target, row_step);
  } else {
    (bytes == 4 ? copy_tiles<4> : copy_tiles<8>)(from, target, row_step);
  }
}

Strided upright(Strided stored, int orientation) {
  const auto mirror = [&](std::ptrdiff_t& step, int length) {
    stored.first += step * (length - 1) * static_cast<std::ptrdiff_t>(stored.value_bytes);
    step = -step;
  };
  const int code = orientation;
  if (code == 2 || code == 3 || code == 7 || code == 8) mirror(stored.across, stored.width);
  if (code == 3 || code == 4 || code == 6 || code == 7) mirror(stored.down, stored.height);
  if (code >= 5) {
    std::swap(stored.width, stored.height);
    std::swap(stored.across, stored.down);
  }
  return stored;
}

void to_native_order(std::span<std::uint8_t> values, std::size_t value_bytes, bool big_endian) {
  if (value_bytes == 1 || big_endian == (std::endian::native == std::endian::big)) return;
  for (std::size_t at = 0; at < values.size(); at += value_bytes) {
    std::ranges::reverse(values.subspan(at, value_bytes));
  }
}

}  // namespace topoprint::codecs
