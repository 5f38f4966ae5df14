#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "topoprint/base/error.hpp"
#include "topoprint/image/array.hpp"

namespace topoprint::codecs {

using Bytes = std::span<const std::uint8_t>;

Image decode_png(Bytes bytes);
Image decode_jpeg(Bytes bytes);
Image decode_wsq(Bytes bytes);
Image decode_bmp(Bytes bytes);
Image decode_netpbm(Bytes bytes);
Image decode_tiff(Bytes bytes);
Array decode_tiff_array(Bytes bytes);
Array decode_npy(Bytes bytes);

/// The orientation in a block of EXIF data, or 1 (upright) if it holds no valid one.
int exif_orientation(Bytes exif);

/// Another library's message, as one lower-case line for `corrupt`.
std::string as_cause(std::string_view message);

inline Error corrupt(std::string_view format, std::string_view cause) {
  return {ErrorCode::corrupt_file, "the " + std::string(format) + " file is damaged: " + std::string(cause)};
}

inline Error truncated(std::string_view format) {
  return {ErrorCode::corrupt_file,
          "the " + std::string(format) + " file is truncated; copy or save it again"};
}

inline Error unsupported(std::string_view feature, std::string_view remedy = "convert it to PNG") {
  return {ErrorCode::unsupported_format, "cannot read " + std::string(feature) + "; " + std::string(remedy)};
}

inline Error unknown_format() {
  return {ErrorCode::unsupported_format,
          "not an image in a known format; use PNG, JPEG, TIFF, WSQ, BMP, PBM, PGM, PPM or NumPy's .npy"};
}

inline std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Reads parts of a file, and reports the file as truncated if one lies beyond its end.
struct ByteReader {
  Bytes bytes;
  std::string_view format;
  bool big_endian = true;

  [[nodiscard]] Bytes slice(std::uint64_t offset, std::uint64_t count) const {
    if (offset > bytes.size() || count > bytes.size() - offset) throw truncated(format);
    return bytes.subspan(offset, count);
  }

  /// An unsigned number of one to four bytes.
  [[nodiscard]] std::uint32_t number(std::uint64_t offset, int count) const {
    const Bytes digits = slice(offset, count);
    std::uint32_t value = 0;
    for (int i = 0; i < count; ++i) value = value << 8 | digits[big_endian ? i : count - 1 - i];
    return value;
  }
};

}  // namespace topoprint::codecs
