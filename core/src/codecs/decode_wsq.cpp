// Wavelet scalar quantization, as the FBI's specification IAFIS-IC-0110 defines it: marker segments as in
// JPEG, and Huffman-coded bin indices of 64 subbands.

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "codecs/codecs.hpp"
#include "codecs/samples.hpp"
#include "codecs/wsq_transform.hpp"

namespace topoprint::codecs {
namespace {

constexpr std::string_view kFormat = "WSQ";
constexpr std::uint32_t kMaxFilterLength = 32;
constexpr int kMaxCodeBits = 16;
constexpr std::size_t kHuffmanTables = 8;

enum Marker : std::uint8_t {
  end_of_image = 0xa1,
  start_of_frame = 0xa2,
  start_of_block = 0xa3,
  transform_table = 0xa4,
  quantization_table = 0xa5,
  huffman_tables = 0xa6,
  restart_interval = 0xa7,
  comment = 0xa8,
  first_restart = 0xb0,
  last_restart = 0xb7,
};

/// What a Huffman code stands for. Symbols below these are runs of zeros, and those above are small indices.
enum Symbol : std::uint8_t {
  positive_8_bits = 101,
  negative_8_bits = 102,
  positive_16_bits = 103,
  negative_16_bits = 104,
  zero_run_8_bits = 105,
  zero_run_16_bits = 106,
  index_zero = 180,
};

struct HuffmanTable {
  Bytes counts;  ///< Of the codes of each length from 1 to 16 bits.
  Bytes symbols;
};

struct Quantizer {
  float bin_width = 0;  ///< Zero for a subband that is left out.
  float zero_bin_width = 0;
};

/// All that the segments of a file say.
struct Content {
  int width = 0;
  int height = 0;
  float mean = 0;
  float scale = 0;
  wsq::Filters filters;
  float bin_centre = 0;
  std::vector<Quantizer> quantizers;
  std::array<HuffmanTable, kHuffmanTables> tables;
  std::vector<int> indices;
};

/// A byte that counts decimal places, and then the digits.
float decimal(const ByteReader& segment, std::size_t at, int digit_bytes = 2) {
  double value = segment.number(at + 1, digit_bytes);
  for (std::uint32_t places = segment.number(at, 1); places > 0; --places) value /= 10;
  return static_cast<float>(value);
}

void read_frame(const ByteReader& segment, Content& content) {
  if (content.width != 0) throw corrupt(kFormat, "it has two headers");
  content.height = static_cast<int>(segment.number(2, 2));
  content.width = static_cast<int>(segment.number(4, 2));
  if (std::min(content.width, content.height) < wsq::kLeastSide) {
    throw corrupt(kFormat, "its header gives a side of under 32 pixels");
  }
  check_image_size(content.width, content.height);
  content.mean = decimal(segment, 6);
  content.scale = decimal(segment, 9);
}

wsq::Filters read_filters(const ByteReader& segment) {
  constexpr std::size_t kTapBytes = 6;
  wsq::Filters filters{.even = segment.number(0, 1) % 2 == 0};
  std::size_t at = 2;
  for (const int which : {0, 1}) {
    const std::uint32_t length = segment.number(which, 1);
    if (length == 0 || length > kMaxFilterLength || (length % 2 == 0) != filters.even) {
      throw corrupt(kFormat, "its filters are invalid");
    }
    for (std::uint32_t tap = 0; tap < (length + 1) / 2; ++tap, at += kTapBytes) {
      const float size = decimal(segment, at + 1, 4);
      (which == 0 ? filters.lowpass : filters.highpass).push_back(segment.number(at, 1) == 0 ? size : -size);
    }
  }
  return filters;
}

void read_quantizers(const ByteReader& segment, Content& content) {
  content.bin_centre = decimal(segment, 0);
  content.quantizers.clear();
  for (std::size_t band = 0; band < wsq::kSubbands; ++band) {
    content.quantizers.push_back({decimal(segment, 3 + 6 * band), decimal(segment, 6 + 6 * band)});
  }
}

HuffmanTable& table_numbered(std::uint32_t number, Content& content) {
  if (number >= kHuffmanTables) throw corrupt(kFormat, "a Huffman table's number is invalid");
  return content.tables[number];
}

void read_huffman_tables(const ByteReader& segment, Content& content) {
  for (std::size_t at = 0; at < segment.bytes.size();) {
    HuffmanTable& table = table_numbered(segment.number(at, 1), content);
    table.counts = segment.slice(at + 1, kMaxCodeBits);
    table.symbols =
        segment.slice(at + 1 + kMaxCodeBits, std::reduce(table.counts.begin(), table.counts.end(), 0));
    at += 1 + kMaxCodeBits + table.symbols.size();
  }
}

/// The bits between two markers, in which a zero follows each byte of 255.
class BitReader {
 public:
  BitReader(const ByteReader& file, std::size_t at) : file_(file), at_(at) {}

  /// Whether all that is left is the ones that fill the last byte.
  bool done() {
    fill();
    return count_ < 8 && peek(count_) == (1U << count_) - 1;
  }

  std::uint32_t take(int bits) {
    fill();
    if (bits > count_) throw corrupt(kFormat, "a block ends in the middle of a code");
    const std::uint32_t value = peek(bits);
    count_ -= bits;
    return value;
  }

  /// Codes are canonical: those of one length count up from twice the end of the length before.
  std::uint32_t take_symbol(const HuffmanTable& table) {
    fill();
    std::uint32_t first_code = 0;
    std::size_t first_symbol = 0;
    for (int bits = 1; bits <= std::min(count_, kMaxCodeBits); ++bits) {
      const std::uint32_t codes = table.counts[bits - 1];
      if (const std::uint32_t rank = peek(bits) - first_code; rank < codes) {
        count_ -= bits;
        return table.symbols[first_symbol + rank];
      }
      first_code = 2 * (first_code + codes);
      first_symbol += codes;
    }
    throw corrupt(kFormat, "a block holds an invalid code");
  }

  /// Of the next marker, once `done`.
  [[nodiscard]] std::size_t position() const { return at_; }

 private:
  [[nodiscard]] std::uint32_t peek(int bits) const { return buffer_ >> (count_ - bits) & ((1U << bits) - 1); }

  void fill() {
    while (count_ < kMaxCodeBits) {
      const std::uint32_t pair = file_.number(at_, 2);
      if (pair > 0xff00) return;
      buffer_ = buffer_ << 8 | pair >> 8;
      count_ += 8;
      at_ += pair == 0xff00 ? 2 : 1;
    }
  }

  const ByteReader& file_;
  std::size_t at_;
  std::uint32_t buffer_ = 0;
  int count_ = 0;
};

/// Reads coded indices from `at`, and returns where they end.
std::size_t read_indices(const ByteReader& file, std::size_t at, const HuffmanTable& table,
                         Content& content) {
  if (table.counts.empty()) throw corrupt(kFormat, "a block has no Huffman table");
  const std::size_t pixels = static_cast<std::size_t>(content.width) * content.height;
  BitReader bits(file, at);
  while (!bits.done()) {
    const auto symbol = static_cast<int>(bits.take_symbol(table));
    std::size_t repeats = 1;
    int index = 0;
    if (symbol < positive_8_bits) {
      repeats = symbol;
    } else if (symbol > zero_run_16_bits) {
      index = symbol - index_zero;
    } else if (symbol >= zero_run_8_bits) {
      repeats = bits.take(symbol == zero_run_8_bits ? 8 : 16);
    } else {
      index = static_cast<int>(bits.take(symbol >= positive_16_bits ? 16 : 8));
      if (symbol == negative_8_bits || symbol == negative_16_bits) index = -index;
    }
    if (content.indices.size() + repeats > pixels) throw corrupt(kFormat, "it holds too many coefficients");
    for (; repeats > 0; --repeats) content.indices.push_back(index);
  }
  return bits.position();
}

Content read_content(const ByteReader& file) {
  Content content;
  HuffmanTable block_table;
  for (std::size_t at = 2;;) {
    if (file.number(at, 1) != 0xff) throw corrupt(kFormat, "a marker is missing");
    while (file.number(at, 1) == 0xff) ++at;
    const std::uint32_t marker = file.number(at++, 1);
    if (marker == end_of_image) return content;
    if (marker >= first_restart && marker <= last_restart) {
      at = read_indices(file, at, block_table, content);
      continue;
    }
    const std::uint32_t length = file.number(at, 2);
    if (marker < start_of_frame || marker > comment || length < 2)
      throw corrupt(kFormat, "a marker is invalid");
    const ByteReader segment{file.slice(at + 2, length - 2), kFormat};
    at += length;
    if (marker == start_of_frame) read_frame(segment, content);
    if (marker == transform_table) content.filters = read_filters(segment);
    if (marker == quantization_table) read_quantizers(segment, content);
    if (marker == huffman_tables) read_huffman_tables(segment, content);
    if (marker == start_of_block) {
      block_table = table_numbered(segment.number(0, 1), content);
      at = read_indices(file, at, block_table, content);
    }
  }
}

std::vector<wsq::Subband> dequantize(const Content& content) {
  auto subbands = wsq::subbands_of(content.width, content.height);
  std::span<const int> indices = content.indices;
  for (std::size_t band = 0; band < subbands.size(); ++band) {
    const float bin_width = content.quantizers[band].bin_width;
    if (bin_width == 0) continue;
    const std::size_t count = static_cast<std::size_t>(subbands[band].width) * subbands[band].height;
    if (indices.size() < count) throw corrupt(kFormat, "it holds too few coefficients");
    const float offset = content.quantizers[band].zero_bin_width / 2 - content.bin_centre * bin_width;
    subbands[band].values.resize(count);
    std::ranges::transform(indices.first(count), subbands[band].values.begin(), [&](int index) {
      const int sign = static_cast<int>(index > 0) - static_cast<int>(index < 0);
      return static_cast<float>(index) * bin_width + static_cast<float>(sign) * offset;
    });
    indices = indices.subspan(count);
  }
  if (!indices.empty()) throw corrupt(kFormat, "it holds too many coefficients");
  return subbands;
}

}  // namespace

Image decode_wsq(Bytes bytes) {
  Content content = read_content({bytes, kFormat});
  if (content.width == 0) throw corrupt(kFormat, "it holds no picture");
  if (content.filters.lowpass.empty() || content.quantizers.empty()) {
    throw unsupported("abbreviated WSQ, whose tables are in another file");
  }
  auto subbands = dequantize(content);
  content.indices = std::vector<int>();
  const auto to_byte = [mean = content.mean, scale = content.scale](float value) {
    // In this order, the NaN that damaged filters can give becomes 0.
    return static_cast<std::uint8_t>(std::min(255.0F, std::max(0.0F, value * scale + mean + 0.5F)));
  };
  return map_pixels(to_byte,
                    wsq::synthesize(std::move(subbands), content.width, content.height, content.filters));
}

}  // namespace topoprint::codecs
