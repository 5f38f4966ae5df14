#pragma once

// Writers of small image files, for the decoding tests and as seeds for the fuzzer.

#include <tiffio.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "image/resample.hpp"

namespace topoprint::test {

using Bytes = std::vector<std::uint8_t>;

inline Bytes bytes_of(std::string_view text) { return {text.begin(), text.end()}; }

inline Bytes join(std::initializer_list<Bytes> parts) {
  Bytes whole;
  for (const Bytes& part : parts) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

inline Bytes little(std::uint64_t value, int count) {
  Bytes digits(count);
  for (int i = 0; i < count; ++i) digits[i] = value >> (8 * i) & 255;
  return digits;
}

inline Bytes big(std::uint64_t value, int count) {
  const Bytes digits = little(value, count);
  return {digits.rbegin(), digits.rend()};
}

inline Bytes png_chunk(std::string_view type, const Bytes& data) {
  const Bytes body = join({bytes_of(type), data});
  std::uint32_t crc = ~0U;
  for (const std::uint8_t byte : body) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc & 1) != 0 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
  }
  return join({big(data.size(), 4), body, big(~crc, 4)});
}

enum class PngColor { gray = 0, rgb = 2, palette = 3, gray_alpha = 4, rgba = 6 };

/// `rows` are stored unfiltered and uncompressed, after any `chunks`.
inline Bytes png_file(int width, int height, std::uint8_t bits, PngColor color,
                      const std::vector<Bytes>& rows, const Bytes& chunks = {}) {
  Bytes raw;
  for (const Bytes& row : rows) raw = join({raw, {0}, row});
  std::uint32_t sum = 1;
  std::uint32_t sum_of_sums = 0;
  for (const std::uint8_t byte : raw) {
    sum = (sum + byte) % 65521;
    sum_of_sums = (sum_of_sums + sum) % 65521;
  }
  const Bytes header =
      join({big(width, 4), big(height, 4), {bits, static_cast<std::uint8_t>(color), 0, 0, 0}});
  const Bytes zlib = join(
      {{0x78, 1, 1}, little(raw.size(), 2), little(~raw.size(), 2), raw, big(sum_of_sums, 2), big(sum, 2)});
  return join({bytes_of("\x89PNG\r\n\x1a\n"), png_chunk("IHDR", header), chunks, png_chunk("IDAT", zlib),
               png_chunk("IEND", {})});
}

/// `table` is the palette or the bit masks. `rows` come padded, in the order that the sign of `height` says.
inline Bytes bmp_file(int width, int height, int bits, const Bytes& rows, const Bytes& table = {},
                      int compression = 0) {
  const std::size_t start = 54 + table.size();
  return join({bytes_of("BM"), little(start + rows.size(), 8), little(start, 4), little(40, 4),
               little(width, 4), little(height, 4), little(1, 2), little(bits, 2), little(compression, 4),
               Bytes(20), table, rows});
}

inline Bytes jpeg_segment(std::uint8_t marker, const Bytes& data) {
  return join({{0xff, marker}, big(data.size() + 2, 2), data});
}

/// A 16x8 baseline JPEG whose left half is 192 and whose right half is 65. `frame` is its header's marker.
inline Bytes jpeg_file(const Bytes& segments = {}, std::uint8_t frame = 0xc0) {
  // Each table has the one code 0. For the mean it says "a 7-bit step follows", and for the rest "no detail".
  const auto table = [](std::uint8_t id, std::uint8_t meaning) {
    return join({{id, 1}, Bytes(15), {meaning}});
  };
  const Bytes steps{0b0'1000000, 0b0'0'000000, 0b0'0'111111};  // +64 and -127.
  return join({{0xff, 0xd8},
               segments,
               jpeg_segment(0xdb, join({{0}, Bytes(64, 8)})),
               jpeg_segment(frame, {8, 0, 8, 0, 16, 1, 1, 0x11, 0}),
               jpeg_segment(0xc4, join({table(0x00, 7), table(0x10, 0)})),
               jpeg_segment(0xda, {1, 1, 0, 0, 63, 0}),
               steps,
               {0xff, 0xd9}});
}

/// EXIF data that holds only an orientation.
inline Bytes exif_data(int orientation, Bytes (*number)(std::uint64_t, int) = big) {
  return join({bytes_of(number == big ? "MM" : "II"), number(42, 2), number(8, 4), number(1, 2),
               number(274, 2), number(3, 2), number(1, 4), number(orientation, 2), Bytes(6)});
}

inline Bytes exif_segment(const Bytes& data) {
  return jpeg_segment(0xe1, join({bytes_of("Exif"), {0, 0}, data}));
}

/// `type` and `shape` are as NumPy prints them, such as "<f8" and "(2, 3)".
inline Bytes npy_file(const std::string& type, const std::string& shape, const Bytes& values,
                      bool fortran = false) {
  const std::string header = "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") +
                             ", 'shape': " + shape + ", }  \n";
  return join({bytes_of("\x93NUMPY"), {1, 0}, little(header.size(), 2), bytes_of(header), values});
}

struct TiffOptions {
  int channels = 1;
  int bits = 8;
  int photometric = PHOTOMETRIC_MINISBLACK;  ///< Negative to leave the tag out.
  int compression = COMPRESSION_NONE;
  int tile = 0;  ///< The side of a tile. Zero gives strips.
  bool planar = false;
  const char* mode = "wl";  ///< "wb" is big-endian and "w8" is BigTIFF.
  std::vector<std::pair<std::uint32_t, int>> tags;
  const char* description = nullptr;
  Bytes earlier_pages;  ///< A file to add this page to.
};

/// Written by libtiff. `samples` are in native byte order, plane after plane if planar. A palette is grey,
/// from white at index zero down to black.
inline Bytes tiff_file(int width, int height, Bytes samples, const TiffOptions& options = {}) {
  constexpr int kStripRows = 8;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  for (const std::uint8_t byte : options.earlier_pages) std::fputc(byte, file.get());
  std::fflush(file.get());
  lseek(fileno(file.get()), 0, SEEK_SET);
  TIFF* tiff = TIFFFdOpen(fileno(file.get()), "test", options.earlier_pages.empty() ? options.mode : "a");
  std::vector<std::pair<std::uint32_t, int>> tags{
      {TIFFTAG_IMAGEWIDTH, width},
      {TIFFTAG_IMAGELENGTH, height},
      {TIFFTAG_SAMPLESPERPIXEL, options.channels},
      {TIFFTAG_BITSPERSAMPLE, options.bits},
      {TIFFTAG_PHOTOMETRIC, options.photometric},
      {TIFFTAG_COMPRESSION, options.compression},
      {TIFFTAG_PLANARCONFIG, options.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
      {options.tile > 0 ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
       options.tile > 0 ? options.tile : kStripRows}};
  if (options.tile > 0) tags.emplace_back(TIFFTAG_TILEWIDTH, options.tile);
  tags.insert(tags.end(), options.tags.begin(), options.tags.end());
  for (const auto& [tag, value] : tags) {
    if (value >= 0) TIFFSetField(tiff, tag, value);
  }
  if (options.description != nullptr) TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, options.description);
  if (options.photometric == PHOTOMETRIC_PALETTE) {
    std::vector<std::uint16_t> ramp(std::size_t{1} << options.bits);
    for (std::size_t i = 0; i < ramp.size(); ++i) ramp[i] = 65535 - 65535 * i / (ramp.size() - 1);
    TIFFSetField(tiff, TIFFTAG_COLORMAP, ramp.data(), ramp.data(), ramp.data());
  }
  if (options.channels == 2) {
    const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
  }

  const int planes = options.planar ? options.channels : 1;
  const auto row_bytes = static_cast<int>(samples.size()) / planes / height;
  const int block_rows = options.tile > 0 ? options.tile : kStripRows;
  const int block_bytes = options.tile > 0 ? static_cast<int>(TIFFTileRowSize(tiff)) : row_bytes;
  std::uint32_t index = 0;
  for (int plane = 0; plane < planes; ++plane) {
    Grid<std::uint8_t> rows(row_bytes, height);
    std::copy_n(&samples[plane * rows.size()], rows.size(), rows.values.begin());
    for (int top = 0; top < height; top += block_rows) {
      for (int left = 0; left < row_bytes; left += block_bytes) {
        auto block = crop(rows, {left, top}, block_bytes,
                          options.tile > 0 ? block_rows : std::min(block_rows, height - top));
        const auto write = options.tile > 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
        write(tiff, index++, block.values.data(), std::ssize(block.values));
      }
    }
  }
  TIFFCleanup(tiff);
  std::fseek(file.get(), 0, SEEK_END);
  Bytes bytes(std::ftell(file.get()));
  std::fseek(file.get(), 0, SEEK_SET);
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  return bytes;
}

}  // namespace topoprint::test
