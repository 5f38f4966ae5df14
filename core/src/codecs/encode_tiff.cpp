#ifndef __EMSCRIPTEN__

#include <tiffio.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <new>

#include "topoprint/image/decode.hpp"

namespace topoprint {
namespace {

/// A file in memory, for libtiff to write. It reads back what it wrote when it links one page to the next.
struct MemoryFile {
  std::vector<std::uint8_t> bytes;
  std::size_t position = 0;

  static MemoryFile& of(thandle_t self) { return *static_cast<MemoryFile*>(self); }

  static tmsize_t read(thandle_t self, void* target, tmsize_t count) {
    auto& [bytes, position] = of(self);
    if (position + count > bytes.size()) return 0;
    std::copy_n(bytes.data() + position, count, static_cast<std::uint8_t*>(target));
    position += count;
    return count;
  }

  static tmsize_t write(thandle_t self, void* source, tmsize_t count) try {
    auto& [bytes, position] = of(self);
    bytes.resize(std::max(bytes.size(), position + count));
    std::copy_n(static_cast<const std::uint8_t*>(source), count, bytes.data() + position);
    position += count;
    return count;
  } catch (const std::bad_alloc&) {
    return -1;
  }

  static toff_t seek(thandle_t self, toff_t offset, int origin) {
    auto& [bytes, position] = of(self);
    if (origin == SEEK_CUR) offset += position;
    if (origin == SEEK_END) offset += bytes.size();
    return position = offset;
  }
};

template <class T>
void write_page(TIFF* tiff, const ArrayShape& shape, const T* values) {
  int format = std::is_signed_v<T> ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
  if (std::is_floating_point_v<T>) format = SAMPLEFORMAT_IEEEFP;
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, shape.width);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, shape.height);
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, shape.height);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeof(T)));
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, format);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  const auto bytes = static_cast<tmsize_t>(sizeof(T) * shape.width * shape.height);
  if (TIFFWriteRawStrip(tiff, 0, const_cast<T*>(values), bytes) != bytes || TIFFWriteDirectory(tiff) == 0) {
    throw std::bad_alloc();
  }
}

}  // namespace

std::vector<std::uint8_t> encode_tiff(const ArrayView& array) {
  array.check();
  MemoryFile file;
  const auto close = [](thandle_t) { return 0; };
  const auto size = [](thandle_t self) -> toff_t { return MemoryFile::of(self).bytes.size(); };
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(
      TIFFClientOpen("", "wm", &file, MemoryFile::read, MemoryFile::write, MemoryFile::seek, close, size,
                     nullptr, nullptr),
      TIFFClose);
  if (!tiff) throw std::bad_alloc();
  const std::size_t page_size = array.shape.size() / array.shape.depth;
  for (int z = 0; z < array.shape.depth; ++z) {
    std::visit([&](auto values) { write_page(tiff.get(), array.shape, &values[z * page_size]); },
               array.values);
  }
  tiff.reset();
  return std::move(file.bytes);
}

}  // namespace topoprint

#endif
