#include "topology/diagram_text.hpp"

#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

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
    for (int dimension = 0; dimension < 3; ++dimension) {
      for (const PersistencePair& pair : diagram_.pairs[dimension]) {
        if (format_ == DiagramFormat::json) {
          put_object(dimension, pair);
        } else {
          put_line(dimension, pair);
        }
        if (end_ > buffer_.data() + kFlushBytes) flush();
      }
    }
    flush();
  }

 private:
  static constexpr std::size_t kFlushBytes = 1 << 16, kLongestPair = 256, kLongestWhole = 12,
                               kMostListed = 1 << 16;
  using Digits = std::array<char, 8>;  ///< The last says how many there are.

  void flush() { sink_({buffer_.data(), std::exchange(end_, buffer_.data())}); }
  void put(char letter) { *end_++ = letter; }
  void put(std::string_view text) { end_ = std::ranges::copy(text, end_).out; }
  void put_whole(int number) {
    if (static_cast<unsigned>(number) < wholes_.size()) {
      const Digits digits = wholes_[number];
      char* const start = std::exchange(end_, end_ + digits.back());
      std::memcpy(start, digits.data(), sizeof digits);
    } else {
      end_ = std::to_chars(end_, end_ + kLongestWhole, number).ptr;
    }
  }

  void put_value(double value) {
    const bool negated = format_ == DiagramFormat::pers && diagram_.superlevel;
    const std::size_t place = values_written_++;
    if (negated) value = -value;
    if (std::abs(value) < 0x1p24 && value == static_cast<int>(value)) {
      put_whole(static_cast<int>(value));
    } else if (std::isinf(value)) {
      put(format_ == DiagramFormat::json ? "null" : value > 0 ? "inf" : "-inf");
    } else if (!diagram_.exact.empty()) {
      if (value < 0) put('-');
      put(std::string_view(diagram_.exact[place]).substr(diagram_.exact[place].starts_with('-') ? 1 : 0));
    } else if (diagram_.single_precision) {
      end_ = write_shortest(static_cast<float>(value), end_);
    } else {
      put(shortest(value));
    }
  }

  void put_place(std::uint32_t pixel) {
    if (pixel == kNoPixel) return put(has_z_ ? ",," : ",");
    const std::uint32_t width = diagram_.shape.width, height = diagram_.shape.height, row = pixel / width;
    put_whole(static_cast<int>(pixel % width));
    put(',');
    put_whole(static_cast<int>(has_z_ ? row % height : row));
    if (!has_z_) return;
    put(',');
    put_whole(static_cast<int>(row / height));
  }

  void put_line(int dimension, const PersistencePair& pair) {
    const char separator = format_ == DiagramFormat::csv ? ',' : ' ';
    put(static_cast<char>('0' + dimension));
    for (const double value : {pair.birth, pair.death}) {
      put(separator);
      put_value(value);
    }
    if (format_ == DiagramFormat::csv) {
      for (const std::uint32_t pixel : {pair.birth_pixel, pair.death_pixel}) {
        put(',');
        put_place(pixel);
      }
    }
    put('\n');
  }

  void put_object(int dimension, const PersistencePair& pair) {
    put(values_written_ == 0 ? "\n{\"dim\":" : ",\n{\"dim\":");
    put_whole(dimension);
    put(",\"birth\":");
    put_value(pair.birth);
    put(",\"death\":");
    put_value(pair.death);
    put(has_z_ ? ",\"birth_xyz\":[" : ",\"birth_xy\":[");
    put_place(pair.birth_pixel);
    put(has_z_ ? "],\"death_xyz\":" : "],\"death_xy\":");
    if (pair.death_pixel == kNoPixel) return put("null}");
    put('[');
    put_place(pair.death_pixel);
    put("]}");
  }

  const ImageDiagram& diagram_;
  DiagramFormat format_;
  const Sink& sink_;
  bool has_z_;
  std::vector<Digits> wholes_;  ///< Of the numbers that coordinates and grey levels repeat.
  std::vector<char> buffer_ = std::vector<char>(kFlushBytes + kLongestPair);
  char* end_ = buffer_.data();
  std::size_t values_written_ = 0;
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
