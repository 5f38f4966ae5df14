#include <bit>
#include <cstdlib>
#include <memory>
#include <new>

#include "codecs/codecs.hpp"
#include "codecs/samples.hpp"

namespace {

/// stb grows its buffer for as long as a PNG's data inflates, however small the picture is.
thread_local std::size_t growth_limit = 0;
thread_local bool out_of_memory = false;

void* noting_failure(void* block) {
  out_of_memory |= block == nullptr;
  return block;
}

}  // namespace

// Zeroed, so that a damaged file cannot show what the heap held before.
#define STBI_MALLOC(size) noting_failure(std::calloc(1, (size)))
#define STBI_REALLOC(block, size) \
  ((size) > growth_limit ? nullptr : noting_failure(std::realloc((block), (size))))
#define STBI_FREE std::free
// Static, so that these symbols cannot clash with another copy of stb in the same program.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD  // One JPEG path gives the same pixels on every processor.
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#include <stb_image.h>

namespace topoprint::codecs {

Image decode_with_stb(Bytes bytes, const CheckedHeader& header) {
  SampleLayout layout{.width = header.width,
                      .height = header.height,
                      .channels = header.channels,
                      .bits = header.bits,
                      .big_endian = std::endian::native == std::endian::big,
                      .orientation = header.orientation};
  // Buffers double as they grow. Each row has a filter byte, and interlacing nearly doubles the rows.
  constexpr std::size_t kSlack = 1 << 16;
  growth_limit = 2 * (layout.checked_bytes() + 2 * std::size_t{1} * layout.height + bytes.size() + kSlack);
  out_of_memory = false;

  const auto load = [&](auto loader) -> void* {
    return loader(bytes.data(), static_cast<int>(bytes.size()), &layout.width, &layout.height,
                  &layout.channels, 0);
  };
  const std::unique_ptr<void, void (*)(void*)> pixels(
      header.bits == 16 ? load(stbi_load_16_from_memory) : load(stbi_load_from_memory), stbi_image_free);
  if (!pixels && out_of_memory) throw std::bad_alloc();
  if (!pixels) throw corrupt(header.format, "its pixels cannot be decoded");
  layout.color = layout.channels >= 3 ? SampleColor::rgb : SampleColor::gray;
  layout.alpha = layout.channels % 2 == 0 ? SampleAlpha::straight : SampleAlpha::none;
  return image_from_samples({static_cast<const std::uint8_t*>(pixels.get()), layout.checked_bytes()}, layout);
}

}  // namespace topoprint::codecs
