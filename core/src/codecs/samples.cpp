#include "codecs/samples.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <string>
#include <type_traits>

#include "base/huge_pages.hpp"
#include "base/limits.hpp"
#include "codecs/luma.hpp"
#include "codecs/rearrange.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

constexpr int kMaxChannels = 8;

bool has_three_colors(SampleColor color) { return color == SampleColor::rgb || color == SampleColor::bgr; }

int color_channels(SampleColor color) {
  if (color == SampleColor::cmyk) return 4;
  return has_three_colors(color) ? 3 : 1;
}

bool is_readable_depth(const SampleLayout& layout) {
  if (layout.color == SampleColor::palette) {
    return layout.format == SampleFormat::unsigned_integer && layout.bits >= 1 && layout.bits <= 16;
  }
  if (layout.format == SampleFormat::floating_point) {
    return layout.bits == 16 || layout.bits == 32 || layout.bits == 64;
  }
  return (layout.bits >= 1 && layout.bits <= 32) || layout.bits == 64;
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

double sample_value(std::uint64_t word, const SampleLayout& layout) {
  if (layout.format == SampleFormat::floating_point) {
    if (layout.bits == 16) return half_to_float(word);
    if (layout.bits == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(word));
    return std::bit_cast<double>(word);
  }
  if (layout.format == SampleFormat::unsigned_integer) return static_cast<double>(word);
  const int spare_bits = 64 - layout.bits;
  return static_cast<double>(static_cast<std::int64_t>(word << spare_bits) >> spare_bits);
}

/// The sample value of full intensity and of full opacity.
double full_scale(const SampleLayout& layout) {
  if (layout.format == SampleFormat::floating_point) return 1;
  return std::ldexp(1.0, layout.bits - (layout.format == SampleFormat::signed_integer ? 1 : 0)) - 1;
}

double luma(double red, double green, double blue) {
  return (codecs::kRedShare * red + codecs::kGreenShare * green + codecs::kBlueShare * blue) / 65536;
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
    if (layout_.color == SampleColor::bgr) return gain_ * luma(sample(x, y, 2), sample(x, y, 1), first);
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

/// Reads a row in one of the layouts that cameras and canvases give, with `GrayReader`'s result. Says whether
/// it could.
bool read_color_row(const std::uint8_t* from, const SampleLayout& layout, std::uint8_t* to) {
  if (!has_three_colors(layout.color) || layout.bits != 8 || layout.planar || layout.channels > 4)
    return false;
  return codecs::mix_to_luma(from, layout.width, layout.channels, layout.color == SampleColor::bgr, to) ||
         layout.alpha == SampleAlpha::none;
}

template <class T>
Grid<T> read_upright(const std::uint8_t* samples, const SampleLayout& layout) {
  const GrayReader gray_at(samples, layout);
  Grid<T> grid(layout.width, layout.height);
  for (int y = 0; y < layout.height; ++y) {
    if constexpr (sizeof(T) == 1) {
      if (read_color_row(samples + y * layout.row_bytes(), layout, grid.row(y))) continue;
    }
    for (int x = 0; x < layout.width; ++x) grid(x, y) = stored_as<T>(gray_at(x, y));
  }
  return codecs::upright(std::move(grid), layout.orientation);
}

/// A pixel of one byte has only 256 meanings.
Grid<std::uint8_t> look_up_bytes(const std::uint8_t* samples, const SampleLayout& layout) {
  std::array<std::uint8_t, 256> bytes{};
  std::iota(bytes.begin(), bytes.end(), 0);
  const GrayReader gray_at(bytes.data(), layout);
  std::array<std::uint8_t, 256> grays{};
  for (const int byte : bytes) grays[byte] = stored_as<std::uint8_t>(gray_at(byte, 0));
  Grid<std::uint8_t> grid(layout.width, layout.height);
  for (int y = 0; y < grid.height; ++y, samples += layout.row_bytes())
    std::transform(samples, samples + grid.width, grid.row(y), [&](int byte) { return grays[byte]; });
  return codecs::upright(std::move(grid), layout.orientation);
}

/// Whether the first channel already holds the grey values, in a type that an array has.
bool is_verbatim(const SampleLayout& layout) {
  const bool half = layout.format == SampleFormat::floating_point && layout.bits == 16;
  return layout.color == SampleColor::gray && layout.alpha == SampleAlpha::none && !half &&
         layout.bits >= 8 && std::has_single_bit(static_cast<unsigned>(layout.bits));
}

codecs::Strided upright_view(const std::uint8_t* samples, const SampleLayout& layout) {
  const std::ptrdiff_t step = layout.planar ? 1 : layout.channels;
  const auto value_bytes = static_cast<std::size_t>(layout.bits / 8);
  const auto row_step = static_cast<std::ptrdiff_t>(layout.row_bytes() / value_bytes);
  return codecs::upright({samples, value_bytes, layout.width, layout.height, step, row_step},
                         layout.orientation);
}

void copy_verbatim(const codecs::Strided& view, bool big_endian, void* target) {
  codecs::copy_strided(view, target, view.width);
  codecs::to_native_order({static_cast<std::uint8_t*>(target), view.value_bytes * view.width * view.height},
                          view.value_bytes, big_endian);
}

template <class T>
Grid<T> read_grid(const std::uint8_t* samples, const SampleLayout& layout) {
  const bool floats = layout.format == SampleFormat::floating_point;
  if (!is_verbatim(layout) || layout.bits != 8 * sizeof(T) || floats != std::is_floating_point_v<T>) {
    return read_upright<T>(samples, layout);
  }
  const codecs::Strided view = upright_view(samples, layout);
  Grid<T> grid(view.width, view.height);
  copy_verbatim(view, layout.big_endian, grid.values.data());
  return grid;
}

void check_samples(std::span<const std::uint8_t> samples, const SampleLayout& layout) {
  require(samples.size() >= layout.checked_bytes(),
          "there are fewer samples than the image's size calls for");
}

/// Gives `values` its alternative of this format and size, looking from the `kIndex`th on.
template <std::size_t kIndex = 0>
void choose_type(AnySamples<SampleVector>& values, SampleFormat format, std::size_t value_bytes) {
  if constexpr (kIndex < std::variant_size_v<AnySamples<SampleVector>>) {
    using T = typename std::variant_alternative_t<kIndex, AnySamples<SampleVector>>::value_type;
    const auto integer = std::is_signed_v<T> ? SampleFormat::signed_integer : SampleFormat::unsigned_integer;
    if (sizeof(T) == value_bytes &&
        format == (std::is_integral_v<T> ? integer : SampleFormat::floating_point)) {
      values.emplace<kIndex>();
    }
    choose_type<kIndex + 1>(values, format, value_bytes);
  }
}

}  // namespace

float half_to_float(std::uint16_t word) {
  const int exponent = word >> 10 & 31;
  const auto fraction = static_cast<float>(word & 1023);
  float magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) magnitude = fraction == 0 ? HUGE_VALF : std::numeric_limits<float>::quiet_NaN();
  return word >> 15 != 0 ? -magnitude : magnitude;
}

Array blank_array(const ArrayShape& shape, SampleFormat format, std::size_t value_bytes) {
  Array array{shape};
  choose_type(array.values, format, value_bytes);
  std::visit([&](auto& values) { resize_large(values, shape.size()); }, array.values);
  return array;
}

std::span<std::uint8_t> bytes_of(Array& array) {
  return std::visit(
      [](auto& values) {
        return std::span(reinterpret_cast<std::uint8_t*>(values.data()), values.size() * sizeof(values[0]));
      },
      array.values);
}

std::size_t SampleLayout::row_bytes() const {
  const std::uint64_t used = (static_cast<std::uint64_t>(width) * (planar ? 1 : channels) * bits + 7) / 8;
  return (used + row_alignment - 1) / row_alignment * row_alignment;
}

std::size_t SampleLayout::checked_bytes() const {
  check_image_size(width, height);
  if (!is_readable_depth(*this) || channels > kMaxChannels) {
    const std::string kind = format == SampleFormat::floating_point ? "float" : "integer";
    throw Error(ErrorCode::unsupported_format, "pixels of " + std::to_string(channels) + " " +
                                                   std::to_string(bits) + "-bit " + kind +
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
  check_samples(samples, layout);
  if (layout.format != SampleFormat::unsigned_integer || layout.bits > 16) {
    return read_grid<float>(samples.data(), layout);
  }
  if (layout.bits > 8) return read_grid<std::uint16_t>(samples.data(), layout);
  if (layout.bits == 8 && layout.channels == 1 && !is_verbatim(layout))
    return look_up_bytes(samples.data(), layout);
  return read_grid<std::uint8_t>(samples.data(), layout);
}

Array array_from_samples(std::span<const std::uint8_t> samples, const SampleLayout& layout) {
  check_samples(samples, layout);
  if (is_verbatim(layout)) {
    const codecs::Strided view = upright_view(samples.data(), layout);
    Array array = blank_array({view.width, view.height}, layout.format, view.value_bytes);
    copy_verbatim(view, layout.big_endian, bytes_of(array).data());
    return array;
  }
  const int float_bits =
      layout.format == SampleFormat::floating_point ? 32 : std::numeric_limits<float>::digits;
  if (layout.bits <= float_bits) return to_array(image_from_samples(samples, layout));
  Grid<double> grid = read_upright<double>(samples.data(), layout);
  return {{grid.width, grid.height}, std::move(grid.values)};
}

}  // namespace topoprint
