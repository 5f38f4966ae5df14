#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "image/check_grid.hpp"
#include "topoprint/image/array.hpp"

namespace topoprint {

enum class SampleFormat { unsigned_integer, signed_integer, floating_point };
/// What a pixel's first channels mean. In `inverted_gray`, zero is white.
enum class SampleColor { gray, inverted_gray, palette, rgb, bgr, cmyk };
/// What the channel after the colour channels means. Any further channels are ignored.
enum class SampleAlpha { none, straight, premultiplied };

/// How uncompressed samples lie in memory: row by row, each row starting on a whole byte.
/// A canvas's RGBA is `{.width, .height, .channels = 4, .color = rgb, .alpha = straight}`.
struct SampleLayout {
  int width = 0;
  int height = 0;
  int channels = 1;
  /// Of one sample: 1 to 32 or 64 for integers; 16, 32 or 64 for floats. Part bytes fill from the high bit.
  int bits = 8;
  SampleFormat format = SampleFormat::unsigned_integer;
  SampleColor color = SampleColor::gray;
  SampleAlpha alpha = SampleAlpha::none;
  bool planar = false;      ///< One whole picture for each channel, instead of interleaved channels.
  bool big_endian = false;  ///< For samples of two or more whole bytes.
  int row_alignment = 1;    ///< Rows are padded to a multiple of this many bytes.
  int orientation = 1;      ///< The TIFF and EXIF code, 1 to 8. The result is turned upright.
  /// As in TIFF: 2^bits reds, then the greens, then the blues, each from 0 to 65535.
  std::vector<std::uint16_t> palette;

  [[nodiscard]] std::size_t row_bytes() const;
  /// The bytes of the whole picture. Refuses a layout that is invalid, unsupported or over a limit, so a
  /// decoder calls it before it takes memory.
  [[nodiscard]] std::size_t checked_bytes() const;
};

/// Grey values from raw samples: ITU-R BT.601 luma, with transparency composited on white.
/// Unsigned samples of up to 8 bits are scaled to 0..255, those of up to 16 bits keep their values in a
/// 16-bit grid, and all others become floats.
Image image_from_samples(std::span<const std::uint8_t> samples, const SampleLayout& layout);

/// The same, but plain grey samples of 8, 16, 32 or 64 bits keep their own type, and others that a float
/// would round become doubles.
Array array_from_samples(std::span<const std::uint8_t> samples, const SampleLayout& layout);

/// Zeros, of the type that has this format and size.
Array blank_array(const ArrayShape& shape, SampleFormat format, std::size_t value_bytes);
std::span<std::uint8_t> bytes_of(Array& array);

/// From the bits of an IEEE half-precision number.
float half_to_float(std::uint16_t word);

}  // namespace topoprint
