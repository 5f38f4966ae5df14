// stb invents the missing part of a truncated JPEG and trusts its Huffman tables, so the segments are walked
// here before it sees them.

#include <bitset>
#include <numeric>

#include "codecs/codecs.hpp"
#include "codecs/samples.hpp"

namespace topoprint::codecs {
namespace {

enum Marker : std::uint8_t {
  baseline_frame = 0xc0,
  progressive_frame = 0xc2,
  huffman_tables = 0xc4,
  first_arithmetic_frame = 0xc9,
  last_frame = 0xcf,
  first_restart = 0xd0,
  last_restart = 0xd7,
  end_of_image = 0xd9,
  start_of_scan = 0xda,
  quantization_tables = 0xdb,
  exif_segment = 0xe1,
  jpeg_ls_frame = 0xf7,
};

/// Each scan passes over the whole picture, however few bytes it has. Encoders write about ten.
constexpr int kMaxScans = 100;
/// Every 8x8 block takes at least one bit.
constexpr std::size_t kMaxPixelsPerByte = 8 * 64;

struct Structure {
  CheckedHeader header{.format = "JPEG"};
  bool progressive = false;
  bool quantized = false;
  std::bitset<256> tables;  ///< By class and number, as the file writes them.
  int scans = 0;
};

/// Moves `at` past the next marker, skipping coded data, and returns the marker.
std::uint32_t next_marker(const ByteReader& file, std::size_t& at) {
  while (true) {
    at = as_text(file.bytes).find('\xff', at);
    if (at == std::string_view::npos) throw truncated("JPEG");
    const std::uint32_t code = file.number(++at, 1);
    if (code == 0 || code == 0xff || (code >= first_restart && code <= last_restart)) continue;
    ++at;
    return code;
  }
}

void read_frame(std::uint32_t marker, const ByteReader& segment, Structure& structure) {
  if (marker == jpeg_ls_frame) throw unsupported("JPEG-LS");
  if (marker >= first_arithmetic_frame) throw unsupported("arithmetic-coded JPEG");
  if (marker > progressive_frame) throw unsupported("lossless or hierarchical JPEG");
  if (segment.number(0, 1) != 8) throw unsupported(std::to_string(segment.number(0, 1)) + "-bit JPEG");
  CheckedHeader& header = structure.header;
  if (header.width != 0) throw corrupt("JPEG", "it has two headers");
  header.height = static_cast<int>(segment.number(1, 2));
  header.width = static_cast<int>(segment.number(3, 2));
  header.channels = static_cast<int>(segment.number(5, 1));
  if (header.height == 0) throw unsupported("a JPEG that gives its height last (DNL)");
  if (header.width == 0 || header.channels == 0) throw corrupt("JPEG", "its header is invalid");
  check_image_size(header.width, header.height);
  structure.progressive = marker == progressive_frame;
}

void read_huffman_tables(const ByteReader& segment, Structure& structure) {
  constexpr std::size_t kCodeLengths = 16;
  for (std::size_t at = 0; at < segment.bytes.size();) {
    structure.tables.set(segment.number(at, 1));
    const Bytes counts = segment.slice(at + 1, kCodeLengths);
    const std::size_t codes = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
    at += 1 + kCodeLengths + codes;
    if (codes > 256 || at > segment.bytes.size()) throw corrupt("JPEG", "a Huffman table is invalid");
  }
}

void read_scan(const ByteReader& segment, Structure& structure) {
  if (++structure.scans > kMaxScans) throw corrupt("JPEG", "it has too many scans");
  if (!structure.quantized) throw corrupt("JPEG", "it has no quantization table");
  const std::uint32_t channels = segment.number(0, 1);
  const bool starts_at_dc = segment.number(1 + 2 * channels, 1) == 0;
  const bool refines = segment.number(3 + 2 * channels, 1) >> 4 != 0;
  const bool needs_dc = starts_at_dc && !refines;
  const bool needs_ac = !structure.progressive || !starts_at_dc;
  for (std::uint32_t channel = 0; channel < channels; ++channel) {
    const std::uint32_t numbers = segment.number(2 + 2 * channel, 1);
    if ((needs_dc && !structure.tables[numbers >> 4]) || (needs_ac && !structure.tables[16 + numbers % 16])) {
      throw unsupported("a JPEG without Huffman tables (a Motion JPEG frame)");
    }
  }
}

}  // namespace

Image decode_jpeg(Bytes bytes) {
  constexpr std::string_view kExifPrefix{"Exif\0\0", 6};
  const ByteReader file{bytes, "JPEG"};
  Structure structure;
  std::size_t at = 2;
  for (auto marker = next_marker(file, at); marker != end_of_image; marker = next_marker(file, at)) {
    const std::uint32_t length = file.number(at, 2);
    if (length < 2) throw corrupt("JPEG", "a segment has no length");
    const ByteReader segment{file.slice(at + 2, length - 2), "JPEG"};
    at += length;
    if (marker == huffman_tables) {
      read_huffman_tables(segment, structure);
    } else if ((marker >= baseline_frame && marker <= last_frame) || marker == jpeg_ls_frame) {
      read_frame(marker, segment, structure);
    } else if (marker == quantization_tables) {
      structure.quantized = true;
    } else if (marker == start_of_scan) {
      read_scan(segment, structure);
    } else if (marker == exif_segment && as_text(segment.bytes).starts_with(kExifPrefix)) {
      structure.header.orientation = exif_orientation(segment.bytes.subspan(kExifPrefix.size()));
    }
  }
  const auto pixels = static_cast<std::size_t>(structure.header.width) * structure.header.height;
  if (pixels == 0 || structure.scans == 0) throw corrupt("JPEG", "it holds no picture");
  if (pixels / kMaxPixelsPerByte > at) throw truncated("JPEG");
  return decode_with_stb(bytes.first(at), structure.header);
}

}  // namespace topoprint::codecs
