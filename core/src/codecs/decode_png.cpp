// stb checks neither checksums nor palette indices, so the chunks are walked here before it sees them.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

#include "base/crc32.hpp"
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
#define STBI_ONLY_PNG
#include <stb_image.h>

namespace topoprint::codecs {
namespace {

constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t kFullPaletteBytes = 3 * 256;
/// The most that Deflate can pack into one byte.
constexpr std::uint64_t kMaxBitsPerByte = 8 * 1032;

SampleLayout read_header(const ByteReader& file) {
  constexpr std::array kChannelsOfColorType{1, 1, 3, 3, 2, 2, 4, 4};
  if (as_text(file.slice(0, kSignature.size())) != kSignature) {
    throw corrupt("PNG", "its line endings were changed; copy it again as a binary file");
  }
  const std::string_view first_chunk = as_text(file.slice(12, 4));
  if (first_chunk == "CgBI") throw unsupported("Apple's CgBI variant of PNG", "save it as an ordinary PNG");
  const std::uint32_t width = file.number(16, 4);
  const std::uint32_t height = file.number(20, 4);
  if (first_chunk != "IHDR" || width == 0 || height == 0) throw corrupt("PNG", "its header is invalid");
  check_image_size(width, height);
  const std::uint32_t bits = file.number(24, 1);
  if (std::uint64_t{width} * height * bits > kMaxBitsPerByte * file.bytes.size()) throw truncated("PNG");
  return {.width = static_cast<int>(width),
          .height = static_cast<int>(height),
          .channels = kChannelsOfColorType[file.number(25, 1) % kChannelsOfColorType.size()],
          .bits = bits == 16 ? 16 : 8,
          .big_endian = std::endian::native == std::endian::big};
}

/// The file with its palette filled up with black, which is what browsers show for an index beyond it.
std::vector<std::uint8_t> with_full_palette(Bytes bytes, Bytes palette) {
  std::vector<std::uint8_t> file(bytes.begin(), bytes.end());
  const auto start = file.begin() + (palette.data() - bytes.data());
  std::ranges::copy(std::array<std::uint8_t, 4>{0, 0, kFullPaletteBytes / 256, 0}, start - 8);
  file.insert(start + std::ssize(palette), kFullPaletteBytes - palette.size(), 0);
  return file;
}

Image decode_with_stb(Bytes bytes, SampleLayout layout) {
  // Buffers double as they grow. Each row has a filter byte, and interlacing nearly doubles the rows.
  constexpr std::size_t kSlack = 1 << 16;
  growth_limit = 2 * (layout.checked_bytes() + 2 * std::size_t{1} * layout.height + bytes.size() + kSlack);
  out_of_memory = false;

  const auto load = [&](auto loader) -> void* {
    return loader(bytes.data(), static_cast<int>(bytes.size()), &layout.width, &layout.height,
                  &layout.channels, 0);
  };
  const std::unique_ptr<void, void (*)(void*)> pixels(
      layout.bits == 16 ? load(stbi_load_16_from_memory) : load(stbi_load_from_memory), stbi_image_free);
  if (!pixels && out_of_memory) throw std::bad_alloc();
  if (!pixels) throw corrupt("PNG", "its pixels cannot be decoded");
  layout.color = layout.channels >= 3 ? SampleColor::rgb : SampleColor::gray;
  layout.alpha = layout.channels % 2 == 0 ? SampleAlpha::straight : SampleAlpha::none;
  return image_from_samples({static_cast<const std::uint8_t*>(pixels.get()), layout.checked_bytes()}, layout);
}

}  // namespace

Image decode_png(Bytes bytes) {
  const ByteReader file{bytes, "PNG"};
  SampleLayout header = read_header(file);
  Bytes palette;
  std::string_view type;
  for (std::size_t at = kSignature.size(); type != "IEND";) {
    const Bytes data = file.slice(at + 8, file.number(at, 4));
    const std::uint32_t checksum = file.number(at + 8 + data.size(), 4);
    type = as_text(file.slice(at + 4, 4));
    const bool shapes_pixels = type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT";
    if (shapes_pixels && crc32(file.slice(at + 4, 4 + data.size())) != checksum) {
      throw corrupt("PNG", "a checksum does not match");
    }
    if (type == "PLTE") palette = data;
    if (type == "eXIf") header.orientation = exif_orientation(data);
    at += 12 + data.size();
  }
  if (palette.empty() || palette.size() >= kFullPaletteBytes) return decode_with_stb(bytes, header);
  return decode_with_stb(with_full_palette(bytes, palette), header);
}

}  // namespace topoprint::codecs
