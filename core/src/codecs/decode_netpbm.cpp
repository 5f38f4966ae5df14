// PBM, PGM and PPM, as text or binary. stb reads only binary PGM and PPM, and ignores their maximum value.

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "codecs/codecs.hpp"
#include "codecs/samples.hpp"

namespace topoprint::codecs {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n\v\f";

/// Reads decimal numbers between white space and comments.
struct Scanner {
  std::string_view rest;
  std::string_view format;

  std::uint32_t number(std::size_t max_digits = 16) {
    skip_until(rest.find_first_not_of(kWhiteSpace));
    while (rest.front() == '#') {
      skip_until(rest.find_first_of("\r\n"));
      skip_until(rest.find_first_not_of(kWhiteSpace));
    }
    std::uint32_t value = 0;
    const std::string_view digits = rest.substr(0, max_digits);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc{}) throw corrupt(format, "a number is invalid");
    rest.remove_prefix(end - rest.data());
    return value;
  }

  void skip_until(std::size_t position) {
    if (position == std::string_view::npos) throw truncated(format);
    rest.remove_prefix(position);
  }

  /// Moves from the header's last number to a binary raster of `size` bytes.
  void skip_to_raster(std::size_t size) {
    // Writers also end the header with CR LF, or with a comment. Only the file's length tells those from
    // pixels.
    const std::string_view gap = rest.substr(0, rest.size() - std::min(size, rest.size()));
    const std::size_t comment = gap.find_first_not_of(kWhiteSpace);
    const bool commented =
        comment < gap.size() && gap[comment] == '#' && gap.find('\n', comment) == gap.size() - 1;
    if (gap == "\r\n" || commented) {
      rest.remove_prefix(gap.size());
      return;
    }
    // By the standard, comments may follow the number, and then one byte of white space does.
    while (rest.starts_with('#')) {
      skip_until(rest.find_first_of("\r\n"));
      rest.remove_prefix(1);
    }
    if (rest.empty()) throw truncated(format);
    if (kWhiteSpace.find(rest.front()) != std::string_view::npos) rest.remove_prefix(1);
  }
};

/// Gathers samples from 0 to `maximum`. Bytes are scaled to 0..255, and deeper samples keep their values.
Image gather(const SampleLayout& layout, std::uint32_t maximum, std::string_view format, auto next_sample) {
  std::vector<std::uint8_t> samples(layout.checked_bytes());
  for (auto target = samples.begin(); target != samples.end();) {
    const std::uint32_t value = next_sample();
    if (value > maximum) throw corrupt(format, "a sample is above the maximum in its header");
    if (layout.bits == 16) *target++ = value >> 8;
    *target++ = layout.bits == 16 ? value & 255 : (value * 255 + maximum / 2) / maximum;
  }
  return image_from_samples(samples, layout);
}

}  // namespace

Image decode_netpbm(Bytes bytes) {
  constexpr std::array<std::string_view, 3> kFormats{"PBM", "PGM", "PPM"};
  const std::string_view format = kFormats[(bytes[1] - '1') % 3];
  const bool is_text = bytes[1] <= '3';
  const bool is_bitmap = format == "PBM";
  Scanner scanner{as_text(bytes).substr(2), format};
  const std::uint32_t width = scanner.number();
  const std::uint32_t height = scanner.number();
  const std::uint32_t maximum = is_bitmap ? 1 : scanner.number();
  if (width == 0 || height == 0 || maximum == 0 || maximum > 65535)
    throw corrupt(format, "its header is invalid");
  check_image_size(width, height);

  SampleLayout layout{.width = static_cast<int>(width),
                      .height = static_cast<int>(height),
                      .channels = format == "PPM" ? 3 : 1,
                      .bits = maximum > 255 ? 16 : 8,
                      .color = format == "PPM" ? SampleColor::rgb : SampleColor::gray,
                      .big_endian = true};
  if (is_bitmap) layout.color = SampleColor::inverted_gray;
  if (is_text) {
    if (scanner.rest.size() < std::size_t{width} * height * layout.channels) throw truncated(format);
    return gather(layout, maximum, format, [&] { return is_bitmap ? scanner.number(1) : scanner.number(); });
  }

  if (is_bitmap) layout.bits = 1;
  scanner.skip_to_raster(layout.checked_bytes());
  const std::size_t start = bytes.size() - scanner.rest.size();
  const ByteReader raster{ByteReader{bytes, format}.slice(start, layout.checked_bytes()), format};
  if (is_bitmap || maximum == 255 || maximum == 65535) return image_from_samples(raster.bytes, layout);
  const int sample_bytes = layout.bits / 8;
  return gather(layout, maximum, format, [&, index = std::size_t{0}]() mutable {
    return raster.number(sample_bytes * index++, sample_bytes);
  });
}

}  // namespace topoprint::codecs
