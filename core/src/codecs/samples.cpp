#include "codecs/samples.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <string>
#include <type_traits>

#include "base/limits.hpp"

namespace topoprint {
namespace {

constexpr int kMaxChannels = 8;

int color_channels(SampleColor color) {
  if (color == SampleColor::cmyk) return 4;
  return color == SampleColor::rgb ? 3 : 1;
}

bool is_readable_depth(const SampleLayout& layout) {
  if (layout.color == SampleColor::palette) {
    return layout.format == SampleFormat::unsigned_integer && layout.bits >= 1 && layout.bits <= 16;
  }
  if (layout.format == SampleFormat::floating_point) {
    return layout.bits == 16 || layout.bits == 32 || layout.bits == 64;
  }
  return layout.bits >= 1 && layout.bits <= 32;
}

/// The bits of the `index`th sample in a row.
std::uint64_t sample_bits(const std::uint8_t* row, std::size_t index, const SampleLayout& layout) {
  const std::uint64_t start = std::uint64_t{index} * layout.bits;
  const std::uint8_t* first = row + start / 8;
  const int skipped = static_cast<int>(start % 8);
  const int count = (skipped + layout.bits + 7) / 8;
  const bool whole_bytes = layout.bits % 8 == 0;
  const bool high_first = layout.big_endian || !whole_bytes;
  std::uint64_t word = 0;
  for (int i = 0; i < count; ++i) word = word << 8 | first[high_first ? i : count - 1 - i];
  if (whole_bytes) return word;
  return (word >> (8 * count - skipped - layout.bits)) & ((std::uint64_t{1} << layout.bits) - 1);
}

double half_to_double(std::uint64_t word) {
  const int exponent = static_cast<int>(word >> 10 & 31);
  const auto fraction = static_cast<double>(word & 1023);
  double magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) magnitude = fraction == 0 ? HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
  return word >> 15 != 0 ? -magnitude : magnitude;
}

double sample_value(std::uint64_t word, const SampleLayout& layout) {
  if (layout.format == SampleFormat::floating_point) {
    if (layout.bits == 16) return half_to_double(word);
    if (layout.bits == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(word));
    return std::bit_cast<double>(word);
  }
  const bool negative = layout.format == SampleFormat::signed_integer && word >> (layout.bits - 1) != 0;
  return static_cast<double>(word) - (negative ? std::ldexp(1.0, layout.bits) : 0);
}

/// The sample value of full intensity and of full opacity.
double full_scale(const SampleLayout& layout) {
  if (layout.format == SampleFormat::floating_point) return 1;
  return std::ldexp(1.0, layout.bits - (layout.format == SampleFormat::signed_integer ? 1 : 0)) - 1;
}

/// BT.601 in sixteen-bit fractions that sum to one, so that a grey pixel keeps its exact value.
double luma(double red, double green, double blue) {
  return (19595 * red + 38470 * green + 7471 * blue) / 65536;
}

/// Turns the samples of a pixel into a grey value on a scale where white is `white()`.
class GrayReader {
 public:
  GrayReader(const std::uint8_t* samples, const SampleLayout& layout)
      : samples_(samples), layout_(layout), row_bytes_(layout.row_bytes()), full_(full_scale(layout)) {
    const bool is_unsigned = layout.format == SampleFormat::unsigned_integer;
    white_ = is_unsigned && layout.bits <= 8 ? 255 : full_;
    gain_ = is_unsigned ? white_ / full_ : 1;
    if (layout.color == SampleColor::palette) read_palette();
  }

  double operator()(int x, int y) const {
    const double gray = opaque_gray(x, y);
    if (layout_.alpha == SampleAlpha::none) return gray;
    const double opacity = std::clamp(sample(x, y, color_channels(layout_.color)) / full_, 0.0, 1.0);
    if (layout_.alpha == SampleAlpha::straight) return gray * opacity + white_ * (1 - opacity);
    // Premultiplied ink already fades to white.
    if (layout_.color == SampleColor::inverted_gray || layout_.color == SampleColor::cmyk) return gray;
    return gray + white_ * (1 - opacity);
  }

 private:
  void read_palette() {
    const auto& palette = layout_.palette;
    const std::size_t count = palette.size() / 3;
    // Writers widen 8-bit colours as v, 256 v or 257 v, and each must give v back.
    const bool narrow = std::ranges::max(palette) < 256;
    const int shift = narrow || layout_.bits > 8 ? 0 : 8;
    for (std::size_t i = 0; i < count; ++i) {
      palette_.push_back(
          luma(palette[i] >> shift, palette[count + i] >> shift, palette[2 * count + i] >> shift));
    }
    if (layout_.bits > 8) white_ = 65535;
  }

  [[nodiscard]] double sample(int x, int y, int channel) const {
    const std::size_t row = layout_.planar ? static_cast<std::size_t>(channel) * layout_.height + y : y;
    const std::size_t index = layout_.planar ? x : static_cast<std::size_t>(x) * layout_.channels + channel;
    const std::uint8_t* start = samples_ + row * row_bytes_;
    if (layout_.bits == 8 && layout_.format == SampleFormat::unsigned_integer) return start[index];
    return sample_value(sample_bits(start, index, layout_), layout_);
  }

  [[nodiscard]] double opaque_gray(int x, int y) const {
    const double first = sample(x, y, 0);
    if (layout_.color == SampleColor::gray) return gain_ * first;
    if (layout_.color == SampleColor::inverted_gray) return gain_ * (full_ - first);
    if (layout_.color == SampleColor::palette) return palette_[static_cast<std::size_t>(first)];
    const double mixed = luma(first, sample(x, y, 1), sample(x, y, 2));
    if (layout_.color == SampleColor::rgb) return gain_ * mixed;
    return gain_ * (full_ - mixed) * (1 - sample(x, y, 3) / full_);
  }

  const std::uint8_t* samples_;
  const SampleLayout& layout_;
  std::size_t row_bytes_;
  double full_;
  double white_;
  double gain_;
  std::vector<double> palette_;
};

template <class T>
T stored_as(double gray) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(std::min<double>(gray + 0.5, std::numeric_limits<T>::max()));
  } else {
    return static_cast<T>(gray);
  }
}

template <class T>
Grid<T> read_upright(const std::uint8_t* samples, const SampleLayout& layout) {
  const GrayReader gray_at(samples, layout);
  const int code = layout.orientation;
  const bool transposed = code >= 5;
  const bool mirror_x = code == 2 || code == 3 || code == 7 || code == 8;
  const bool mirror_y = code == 3 || code == 4 || code == 6 || code == 7;
  Grid<T> grid(transposed ? layout.height : layout.width, transposed ? layout.width : layout.height);
  for (int y = 0; y < layout.height; ++y) {
    const int down = mirror_y ? layout.height - 1 - y : y;
    for (int x = 0; x < layout.width; ++x) {
      const int across = mirror_x ? layout.width - 1 - x : x;
      (transposed ? grid(down, across) : grid(across, down)) = stored_as<T>(gray_at(x, y));
    }
  }
  return grid;
}

bool is_plain_gray8(const SampleLayout& layout) {
  return layout.bits == 8 && layout.channels == 1 && layout.color == SampleColor::gray &&
         layout.format == SampleFormat::unsigned_integer && layout.orientation == 1;
}

}  // namespace

void check_image_size(std::int64_t width, std::int64_t height) {
  require(width > 0 && height > 0, "the image is empty; its width and height must be at least 1");
  if (width > static_cast<std::int64_t>(limits::kPixels) / height) {
    throw Error(ErrorCode::limit_exceeded, "the image is " + std::to_string(width) + "x" +
                                               std::to_string(height) + " pixels; the limit is " +
                                               std::to_string(limits::kPixels >> 20) +
                                               " megapixels, so crop or shrink it");
  }
}

std::size_t SampleLayout::row_bytes() const {
  return (static_cast<std::uint64_t>(width) * (planar ? 1 : channels) * bits + 7) / 8;
}

std::size_t SampleLayout::checked_bytes() const {
  check_image_size(width, height);
  if (!is_readable_depth(*this) || channels > kMaxChannels) {
    throw Error(ErrorCode::unsupported_format, "pixels of " + std::to_string(channels) + " " +
                                                   std::to_string(bits) + "-bit " +
                                                   std::string(name_in(kSampleFormats, format)) +
                                                   " samples are not read; convert to 8 or 16-bit grey");
  }
  require(channels >= color_channels(color) + (alpha == SampleAlpha::none ? 0 : 1),
          "the pixels have too few channels for their colour and alpha");
  require(orientation >= 1 && orientation <= 8, "the orientation must be from 1 to 8");
  require(color != SampleColor::palette || palette.size() == std::size_t{3} << bits,
          "the palette must hold a red, a green and a blue for every sample value");
  if (static_cast<std::uint64_t>(width) * height * channels * bits / 8 > limits::kFileBytes) {
    throw Error(ErrorCode::limit_exceeded, "the image unpacks to more than " +
                                               std::to_string(limits::kFileBytes >> 20) +
                                               " MiB; convert it to grey, or crop it");
  }
  return row_bytes() * height * (planar ? channels : 1);
}

Image image_from_samples(std::span<const std::uint8_t> samples, const SampleLayout& layout) {
  require(samples.size() >= layout.checked_bytes(),
          "there are fewer samples than the image's size calls for");
  if (is_plain_gray8(layout)) {
    Grid<std::uint8_t> grid(layout.width, layout.height);
    std::copy_n(samples.data(), grid.size(), grid.values.data());
    return grid;
  }
  if (layout.format != SampleFormat::unsigned_integer || layout.bits > 16) {
    return read_upright<float>(samples.data(), layout);
  }
  if (layout.bits > 8) return read_upright<std::uint16_t>(samples.data(), layout);
  return read_upright<std::uint8_t>(samples.data(), layout);
}

}  // namespace topoprint
