// A BMP is raw samples, or runs of them, behind a header. stb is no help here: it drops the last colours of
// an OS/2 palette, and invents the missing rows of a truncated file.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <utility>
#include <vector>

#include "codecs/codecs.hpp"
#include "codecs/rearrange.hpp"
#include "codecs/samples.hpp"

namespace topoprint::codecs {
namespace {

constexpr std::uint32_t kFileHeaderBytes = 14;
constexpr std::uint32_t kOs2HeaderBytes = 12;
constexpr std::uint32_t kWindowsHeaderBytes = 40;
constexpr std::uint32_t kLargestHeaderBytes = 124;
constexpr int kRowAlignment = 4;

enum Compression : std::uint8_t { plain = 0, rle8 = 1, rle4 = 2, bit_fields = 3, alpha_bit_fields = 6 };

struct Header {
  std::uint32_t size = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;  ///< Negative if the top row comes first.
  int bits = 0;
  std::uint32_t compression = plain;
  std::uint32_t pixels_offset = 0;

  [[nodiscard]] bool has_runs() const {
    return compression == (bits == 8 ? rle8 : rle4) && (bits == 8 || bits == 4);
  }
  [[nodiscard]] std::uint64_t row_bytes() const { return (width * bits + 31) / 32 * kRowAlignment; }
};

Header read_header(const ByteReader& file) {
  Header header{.size = file.number(14, 4), .pixels_offset = file.number(10, 4)};
  // Two letters are a weak signature: plain text may start with them too.
  if (header.size > kLargestHeaderBytes) throw unknown_format();
  const bool os2 = header.size == kOs2HeaderBytes;
  header.width = os2 ? file.number(18, 2) : file.number(18, 4);
  header.height = static_cast<std::int32_t>(os2 ? file.number(20, 2) : file.number(22, 4));
  header.bits = static_cast<int>(file.number(os2 ? 24 : 28, 2));
  if (header.size >= 20) header.compression = file.number(30, 4);
  if (header.size < kOs2HeaderBytes || header.width == 0 || header.height == 0 ||
      header.pixels_offset < std::uint64_t{kFileHeaderBytes} + header.size) {
    throw corrupt("BMP", "its header is invalid");
  }
  check_image_size(header.width, std::abs(header.height));

  const bool masked = header.compression == bit_fields || header.compression == alpha_bit_fields;
  if (header.compression != plain && !header.has_runs() && !(masked && header.bits >= 16)) {
    throw unsupported("BMP compression " + std::to_string(header.compression));
  }
  if (header.bits != 24 && (header.bits > 32 || !std::has_single_bit(static_cast<unsigned>(header.bits)))) {
    throw unsupported(std::to_string(header.bits) + "-bit BMP");
  }
  return header;
}

/// The colours lie between the header and the pixels, as blue, green, red. Missing ones are black.
std::vector<std::uint16_t> read_palette(const ByteReader& file, const Header& header) {
  const std::size_t start = kFileHeaderBytes + header.size;
  const std::size_t stride = header.size == kOs2HeaderBytes ? 3 : 4;
  const std::size_t count = std::size_t{1} << header.bits;
  const std::size_t stored = std::min(count, (header.pixels_offset - start) / stride);
  if (stored == 0) throw corrupt("BMP", "its palette is missing");
  std::vector<std::uint16_t> palette(3 * count);
  for (std::size_t i = 0; i < stored; ++i) {
    for (std::size_t color = 0; color < 3; ++color) {
      palette[color * count + i] = 257 * file.number(start + stride * i + 2 - color, 1);
    }
  }
  return palette;
}

/// The bits of a pixel that hold red, green, blue and alpha.
std::array<std::uint32_t, 4> read_masks(const ByteReader& file, const Header& header) {
  if (header.compression == plain) {
    if (header.bits == 16) return {0x7c00, 0x3e0, 0x1f, 0};
    return {0xff0000, 0xff00, 0xff, 0};
  }
  constexpr std::uint32_t kStart = kFileHeaderBytes + kWindowsHeaderBytes;
  const bool has_alpha = header.compression == alpha_bit_fields || header.size >= kWindowsHeaderBytes + 16;
  return {file.number(kStart, 4), file.number(kStart + 4, 4), file.number(kStart + 8, 4),
          has_alpha ? file.number(kStart + 12, 4) : 0};
}

/// The masked bits, scaled to 0..255.
std::uint8_t channel_of(std::uint32_t pixel, std::uint32_t mask) {
  return mask == 0 ? 0 : static_cast<std::uint8_t>((std::uint64_t{pixel & mask} * 255 + mask / 2) / mask);
}

Image decode_indexed(const ByteReader& file, const Header& header, Bytes rows, SampleLayout layout) {
  layout.bits = header.bits;
  layout.color = SampleColor::palette;
  layout.palette = read_palette(file, header);
  return image_from_samples(rows, layout);
}

/// Undoes run-length coding, into rows as a plain file has them. Pixels that the runs skip have index 0.
std::vector<std::uint8_t> expand_runs(const ByteReader& file, const Header& header) {
  enum Escape : std::uint8_t { end_of_line = 0, end_of_picture = 1, jump = 2 };
  const std::int64_t height = std::abs(header.height);
  std::vector<std::uint8_t> rows(header.row_bytes() * height);
  std::int64_t x = 0;
  std::int64_t y = 0;
  // A byte holds one index, or two that take turns.
  const auto put = [&](std::uint32_t byte, std::uint32_t turn) {
    const std::uint32_t index = header.bits == 8 ? byte : (turn % 2 == 0 ? byte >> 4 : byte & 15);
    const int shift = header.bits == 4 && x % 2 == 0 ? 4 : 0;
    if (x < header.width) rows[y * header.row_bytes() + x * header.bits / 8] |= index << shift;
    ++x;
  };
  for (std::uint64_t at = header.pixels_offset; y < height && (y + 1 < height || x < header.width);) {
    const std::uint32_t count = file.number(at, 1);
    const std::uint32_t value = file.number(at + 1, 1);
    at += 2;
    if (count > 0) {
      for (std::uint32_t i = 0; i < count; ++i) put(value, i);
    } else if (value == end_of_picture) {
      break;
    } else if (value == end_of_line) {
      x = 0;
      ++y;
    } else if (value == jump) {
      x += file.number(at, 1);
      y += file.number(at + 1, 1);
      at += 2;
    } else {
      for (std::uint32_t i = 0; i < value; ++i) put(file.number(at + i * header.bits / 8, 1), i);
      at += (value * header.bits + 15) / 16 * 2;
    }
  }
  return rows;
}

/// Many writers declare an alpha channel and leave it all zero.
SampleAlpha alpha_of(Bytes four_channels) {
  for (std::size_t at = 3; at < four_channels.size(); at += 4) {
    if (four_channels[at] != 0) return SampleAlpha::straight;
  }
  return SampleAlpha::none;
}

Image decode_direct(const ByteReader& file, const Header& header, Bytes rows, SampleLayout layout) {
  const auto masks = read_masks(file, header);
  const int pixel_bytes = header.bits / 8;
  const bool has_alpha = masks[3] != 0;
  if (pixel_bytes >= (has_alpha ? 4 : 3) &&
      masks == std::array<std::uint32_t, 4>{0xff0000, 0xff00, 0xff, has_alpha ? 0xff000000 : 0}) {
    layout.channels = pixel_bytes;
    layout.color = SampleColor::bgr;
    if (has_alpha) layout.alpha = alpha_of(rows);
    return image_from_samples(rows, layout);
  }
  const ByteReader pixels{rows, "BMP", false};
  layout.channels = has_alpha ? 4 : 3;
  layout.color = SampleColor::rgb;
  std::vector<std::uint8_t> samples(layout.checked_bytes());
  for (int y = 0; y < layout.height; ++y) {
    std::uint8_t* target = &samples[y * layout.row_bytes()];
    for (std::size_t x = 0; std::cmp_less(x, layout.width); ++x) {
      const std::uint32_t pixel = pixels.number(y * header.row_bytes() + x * pixel_bytes, pixel_bytes);
      for (int channel = 0; channel < layout.channels; ++channel)
        *target++ = channel_of(pixel, masks[channel]);
    }
  }
  if (has_alpha) layout.alpha = alpha_of(samples);
  return image_from_samples(samples, layout);
}

}  // namespace

Image decode_bmp(Bytes bytes) {
  const ByteReader file{bytes, "BMP", false};
  const Header header = read_header(file);
  const SampleLayout layout{.width = static_cast<int>(header.width),
                            .height = static_cast<int>(std::abs(header.height)),
                            .row_alignment = kRowAlignment,
                            .orientation = header.height > 0 ? kBottomUp : 1};
  if (header.has_runs()) return decode_indexed(file, header, expand_runs(file, header), layout);
  const Bytes rows = file.slice(header.pixels_offset, header.row_bytes() * layout.height);
  return header.bits <= 8 ? decode_indexed(file, header, rows, layout)
                          : decode_direct(file, header, rows, layout);
}

}  // namespace topoprint::codecs
