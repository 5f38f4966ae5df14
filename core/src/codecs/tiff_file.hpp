#pragma once

#include <tiffio.h>

#include <cstdint>
#include <memory>
#include <string>

#include "codecs/codecs.hpp"

namespace topoprint::codecs {

/// A TIFF file in memory, open at its first page. libtiff's messages are kept instead of printed.
class TiffFile {
 public:
  explicit TiffFile(Bytes bytes);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  [[nodiscard]] TIFF* handle() const { return handle_.get(); }

  /// Opens the page whose tags lie at `offset`.
  void turn_to(std::uint64_t offset);
  /// Opens the next page, if there is one.
  bool turn_to_next();

  /// A tag that holds one value. `T` must be the type that libtiff documents for it.
  template <class T>
  [[nodiscard]] T field(std::uint32_t tag, T fallback = {}) const {
    TIFFGetField(handle(), tag, &fallback);
    return fallback;
  }

  /// Whether libtiff has met damage since the page was opened. Its fax and JPEG decoders carry on after it.
  [[nodiscard]] bool is_damaged() const { return damaged_; }
  /// The error to throw after a call to libtiff has failed.
  [[nodiscard]] Error failure() const;

 private:
  void accept_page(bool readable);
  static tmsize_t read(thandle_t self, void* target, tmsize_t count);
  static toff_t seek(thandle_t self, toff_t offset, int origin);
  static int on_error(TIFF*, void* self, const char*, const char* format, va_list arguments);
  static int on_warning(TIFF*, void* self, const char*, const char* format, va_list arguments);

  Bytes bytes_;
  std::uint64_t position_ = 0;
  bool read_past_end_ = false;
  bool damaged_ = false;
  std::string message_ = "its pixels cannot be decoded";
  std::unique_ptr<TIFF, void (*)(TIFF*)> handle_{nullptr, TIFFClose};
};

}  // namespace topoprint::codecs
