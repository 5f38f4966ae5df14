#include "topology/diagram_text.hpp"

#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "topology/array_values.hpp"
#include "topology/figures.hpp"

namespace topoprint {
namespace {

/// A diagram can hold millions of pairs, so even its JSON is written pair by pair, through one buffer.
class PairWriter {
 public:
  PairWriter(const ImageDiagram& diagram, DiagramFormat format, const Sink& sink)
      : diagram_(diagram), format_(format), sink_(sink), has_z_(diagram.shape.axes == 3) {
    const auto [width, height, depth, axes] = diagram.shape;
    const std::size_t pairs = diagram.pairs.h0.size() + diagram.pairs.h1.size();
    wholes_.resize(std::min<std::size_t>(
        {pairs, kMostListed, static_cast<std::size_t>(std::max({width, height, depth, 256}))}));
    for (int number = 0; Digits& digits : wholes_) {
      digits.back() =
          static_cast<char>(std::to_chars(digits.data(), &digits.back(), number++).ptr - digits.data());
    }
  }

  void write_all() {
    constexpr std::size_t kFlushBytes = 1 << 16, kLongestPair = 256;
    std::vector<char> buffer(kFlushBytes + kBatch * kLongestPair);
    char *const first = buffer.data(), *out = first;
    for (int dimension = 0; dimension < 3; ++dimension) {
      for (std::span<const PersistencePair> left = diagram_.pairs[dimension]; !left.empty();) {
        const std::span batch = left.first(std::min(kBatch, left.size()));
        left = left.subspan(batch.size());
        if (diagram_.single_precision) spell_fractions(batch);
        for (in_batch_ = 0; in_batch_ < batch.size(); ++in_batch_, ++pairs_written_) {
          out = format_ == DiagramFormat::json ? put_object(dimension, batch[in_batch_], out)
                                               : put_line(dimension, batch[in_batch_], out);
        }
        if (out > first + kFlushBytes) sink_({first, std::exchange(out, first)});
      }
    }
    sink_({first, out});
  }

 private:
  static constexpr std::size_t kBatch = Decimals::kMost / 2, kLongestWhole = 12, kMostListed = 1 << 16;
  using Digits = std::array<char, 8>;  ///< The last says how many there are.

  static bool is_small_whole(double value) {
    return std::abs(value) < 0x1p24 && value == static_cast<int>(value);
  }

  /// Gets the batch's births and deaths ready, unless they are grey levels.
  void spell_fractions(std::span<const PersistencePair> batch) {
    const auto is_whole = [](const PersistencePair& pair) {
      return is_small_whole(pair.birth) && is_small_whole(pair.death);
    };
    if (std::ranges::all_of(batch, is_whole)) return;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      fractions_.values[2 * i] = static_cast<float>(batch[i].birth);
      fractions_.values[2 * i + 1] = static_cast<float>(batch[i].death);
    }
    fractions_.spell(2 * static_cast<int>(batch.size()));
  }

  // Each of these writes at `out`, and returns the end of what it wrote.

  static char* put(std::string_view text, char* out) { return std::copy_n(text.data(), text.size(), out); }

  char* put_whole(int number, char* out) const {
    if (static_cast<unsigned>(number) >= wholes_.size()) [[unlikely]]
      return std::to_chars(out, out + kLongestWhole, number).ptr;
    const Digits digits = wholes_[number];
    std::memcpy(out, digits.data(), sizeof digits);
    return out + digits.back();
  }

  /// `side` is 0 for a birth, and 1 for a death.
  [[gnu::always_inline]] char* put_value(double value, int side, char* out) const {
    value *= sign_;
    if (is_small_whole(value)) return put_whole(static_cast<int>(value), out);
    if (diagram_.single_precision && is_plain_decimal(value))
      return fractions_.write(2 * static_cast<int>(in_batch_) + side, value < 0, out);
    return put_unusual(value, side, out);
  }

  [[gnu::noinline]] char* put_unusual(double value, int side, char* out) const {
    if (std::isinf(value) && format_ == DiagramFormat::json) return put("null", out);
    if (diagram_.single_precision) return write_shortest(static_cast<float>(value), out);
    if (diagram_.exact.empty() || std::isinf(value)) return write_shortest(value, out);
    const std::string_view exact = diagram_.exact[2 * pairs_written_ + side];
    return put(exact.substr(exact.starts_with('-') ? 1 : 0), put(value < 0 ? "-" : "", out));
  }

  char* put_place(std::uint32_t pixel, char* out) const {
    if (pixel == kNoPixel) return put(has_z_ ? ",," : ",", out);
    const std::uint32_t width = diagram_.shape.width, row = pixel / width;
    out = put(",", put_whole(static_cast<int>(pixel % width), out));
    if (!has_z_) return put_whole(static_cast<int>(row), out);
    const std::uint32_t height = diagram_.shape.height;
    out = put(",", put_whole(static_cast<int>(row % height), out));
    return put_whole(static_cast<int>(row / height), out);
  }

  char* put_line(int dimension, const PersistencePair& pair, char* out) const {
    const char separator = format_ == DiagramFormat::csv ? ',' : ' ';
    *out++ = static_cast<char>('0' + dimension);
    *out++ = separator;
    out = put_value(pair.birth, 0, out);
    *out++ = separator;
    out = put_value(pair.death, 1, out);
    if (format_ == DiagramFormat::csv) {
      out = put_place(pair.birth_pixel, put(",", out));
      out = put_place(pair.death_pixel, put(",", out));
    }
    return put("\n", out);
  }

  char* put_object(int dimension, const PersistencePair& pair, char* out) const {
    if (pairs_written_ > 0) *out++ = ',';
    out = put_whole(dimension, put("\n{\"dim\":", out));
    out = put_value(pair.birth, 0, put(",\"birth\":", out));
    out = put_value(pair.death, 1, put(",\"death\":", out));
    out = has_z_ ? put(",\"birth_xyz\":[", out) : put(",\"birth_xy\":[", out);
    out = put_place(pair.birth_pixel, out);
    out = has_z_ ? put("],\"death_xyz\":", out) : put("],\"death_xy\":", out);
    if (pair.death_pixel == kNoPixel) return put("null}", out);
    return put("]}", put_place(pair.death_pixel, put("[", out)));
  }

  const ImageDiagram& diagram_;
  DiagramFormat format_;
  const Sink& sink_;
  bool has_z_;
  double sign_ = format_ == DiagramFormat::pers && diagram_.superlevel ? -1 : 1;
  std::vector<Digits> wholes_;  ///< Of the numbers that coordinates and grey levels repeat.
  Decimals fractions_;
  std::size_t pairs_written_ = 0, in_batch_ = 0;
};

std::string header_of(const ImageDiagram& diagram, DiagramFormat format) {
  const ArrayShape& shape = diagram.shape;
  if (format == DiagramFormat::pers) return diagram.superlevel ? std::string(kNegatedComment) + "\n" : "";
  if (format == DiagramFormat::csv) {
    return shape.axes == 3 ? "dim,birth,death,birth_x,birth_y,birth_z,death_x,death_y,death_z\n"
                           : "dim,birth,death,birth_x,birth_y,death_x,death_y\n";
  }
  return "{\"width\":" + std::to_string(shape.width) + ",\"height\":" + std::to_string(shape.height) +
         (shape.axes == 3 ? ",\"depth\":" + std::to_string(shape.depth) : "") +
         (diagram.superlevel ? ",\"superlevel\":true" : "") + ",\"pairs\":[";
}

template <class T>
void add_exact(const ArrayView& array, ImageDiagram& diagram) {
  const auto* values = std::get_if<SampleSpan<T>>(&array.values);
  if (values == nullptr || std::max(-diagram.range.low, diagram.range.high) < 1e15) return;
  for (int dimension = 0; dimension < 3; ++dimension) {
    for (const PersistencePair& pair : diagram.pairs[dimension]) {
      for (const std::uint32_t pixel : {pair.birth_pixel, pair.death_pixel}) {
        diagram.exact.push_back(pixel == kNoPixel ? "" : std::to_string((*values)[pixel]));
      }
    }
  }
}

}  // namespace

ImageDiagram describe_pairs(Persistence pairs, const ArrayView& values, const PersistenceOptions& options) {
  ImageDiagram diagram{std::move(pairs), values.shape, finite_range(values, options.mask), options.superlevel,
                       fits_floats(values)};
  add_exact<std::int64_t>(values, diagram);
  add_exact<std::uint64_t>(values, diagram);
  return diagram;
}

void write_diagram(const ImageDiagram& diagram, DiagramFormat format, const Sink& sink) {
  if (format == DiagramFormat::svg)
    return sink(draw_figure(diagram.pairs, {.range = diagram.range, .superlevel = diagram.superlevel}));
  sink(header_of(diagram, format));
  PairWriter(diagram, format, sink).write_all();
  if (format == DiagramFormat::json) sink("\n]}\n");
}

}  // namespace topoprint
