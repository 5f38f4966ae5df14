// stb checks neither checksums nor palette indices, so the chunks are walked here before it sees them.

#include <algorithm>
#include <array>
#include <vector>

#include "codecs/codecs.hpp"
#include "codecs/samples.hpp"

namespace topoprint::codecs {
namespace {

constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t kFullPaletteBytes = 3 * 256;
/// The most that Deflate can pack into one byte.
constexpr std::uint64_t kMaxBitsPerByte = 8 * 1032;

constexpr auto kCrcTable = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; ++bit) table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * 0xedb88320;
  }
  return table;
}();

std::uint32_t crc32(Bytes bytes) {
  std::uint32_t crc = ~0U;
  for (const std::uint8_t byte : bytes) crc = kCrcTable[(crc ^ byte) & 255] ^ crc >> 8;
  return ~crc;
}

CheckedHeader read_header(const ByteReader& file) {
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
  return {.format = "PNG",
          .width = static_cast<int>(width),
          .height = static_cast<int>(height),
          .channels = kChannelsOfColorType[file.number(25, 1) % kChannelsOfColorType.size()],
          .bits = bits == 16 ? 16 : 8};
}

/// The file with its palette filled up with black, which is what browsers show for an index beyond it.
std::vector<std::uint8_t> with_full_palette(Bytes bytes, Bytes palette) {
  std::vector<std::uint8_t> file(bytes.begin(), bytes.end());
  const auto start = file.begin() + (palette.data() - bytes.data());
  std::ranges::copy(std::array<std::uint8_t, 4>{0, 0, kFullPaletteBytes / 256, 0}, start - 8);
  file.insert(start + std::ssize(palette), kFullPaletteBytes - palette.size(), 0);
  return file;
}

}  // namespace

Image decode_png(Bytes bytes) {
  const ByteReader file{bytes, "PNG"};
  CheckedHeader header = read_header(file);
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
