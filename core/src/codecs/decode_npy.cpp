// NumPy's .npy format, versions 1 to 3: a Python dictionary as text, and then the raw values.

#include <algorithm>
#include <charconv>
#include <vector>

#include "codecs/codecs.hpp"
#include "codecs/rearrange.hpp"
#include "codecs/samples.hpp"

namespace topoprint::codecs {
namespace {

constexpr std::string_view kFormat = "NumPy";
constexpr std::size_t kVersionOffset = 6;
constexpr std::size_t kLengthOffset = 8;

Error invalid_header() { return corrupt(kFormat, "its header is invalid"); }

void skip_any(std::string_view& text, std::string_view letters) {
  text.remove_prefix(std::min(text.find_first_not_of(letters), text.size()));
}

/// The header from the value of `key` on.
std::string_view value_of(std::string_view header, std::string_view key) {
  const std::size_t at = header.find(key);
  if (at == std::string_view::npos) throw invalid_header();
  header.remove_prefix(at + key.size());
  skip_any(header, "'\": ");
  return header;
}

/// Removes a number from the front of the text.
std::size_t take_number(std::string_view& text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc::invalid_argument) throw invalid_header();
  text.remove_prefix(end - text.data());
  return error == std::errc{} ? number : SIZE_MAX;
}

ArrayShape read_shape(std::string_view text) {
  if (!text.starts_with('(')) throw invalid_header();
  std::vector<std::size_t> lengths;
  // Python 2 wrote an L after each length.
  for (skip_any(text, "( "); !text.starts_with(')'); skip_any(text, "L, "))
    lengths.push_back(take_number(text));
  return ArrayShape::from_lengths(lengths);
}

struct ValueType {
  char kind = 0;  ///< NumPy's letter: b, u, i or f.
  std::size_t bytes = 0;
  bool big_endian = false;
};

ValueType read_type(std::string_view text) {
  ValueType type{.big_endian = text.starts_with('>')};
  skip_any(text, "<>|=");
  if (text.empty()) throw invalid_header();
  type.kind = text.front();
  if (type.kind == 'c')
    throw unsupported("a NumPy array of complex numbers", "save its real part or its modulus");
  if (std::string_view("buif").find(type.kind) == std::string_view::npos) {
    throw unsupported("a NumPy array of text, dates, records or objects", "save an array of numbers");
  }
  text.remove_prefix(1);
  type.bytes = take_number(text);
  // The file does not say which of several layouts its machine gave them.
  if (type.kind == 'f' && type.bytes > 8)
    throw unsupported("a NumPy array of long doubles", "save it as float64");
  const bool usual_size = type.bytes == 2 || type.bytes == 4 || type.bytes == 8;
  if (type.bytes == 1 ? type.kind == 'f' : !usual_size || type.kind == 'b') throw invalid_header();
  return type;
}

/// In Fortran's order z varies fastest, then y, then x.
void copy_fortran_order(Bytes values, const ArrayShape& shape, std::size_t value_bytes,
                        std::uint8_t* target) {
  const std::ptrdiff_t column = std::ptrdiff_t{shape.depth} * shape.height;
  if (shape.depth == 1) {
    copy_strided({values.data(), value_bytes, shape.width, shape.height, column, 1}, target, shape.width);
    return;
  }
  for (std::size_t y = 0; y < static_cast<std::size_t>(shape.height); ++y) {
    copy_strided({&values[y * shape.depth * value_bytes], value_bytes, shape.width, shape.depth, column, 1},
                 target + y * shape.width * value_bytes, std::ptrdiff_t{shape.width} * shape.height);
  }
}

}  // namespace

Array decode_npy(Bytes bytes) {
  const ByteReader file{bytes, kFormat, false};
  const std::uint32_t version = file.number(kVersionOffset, 1);
  if (version < 1 || version > 3) {
    throw unsupported("version " + std::to_string(version) + " of NumPy's format", "save it with numpy.save");
  }
  const int length_bytes = version == 1 ? 2 : 4;
  const std::string_view header =
      as_text(file.slice(kLengthOffset + length_bytes, file.number(kLengthOffset, length_bytes)));
  const ValueType type = read_type(value_of(header, "descr"));
  const ArrayShape shape = read_shape(value_of(header, "shape"));
  const std::string_view order = value_of(header, "fortran_order");
  if (!order.starts_with("True") && !order.starts_with("False")) throw invalid_header();
  const Bytes values =
      file.slice(kLengthOffset + length_bytes + header.size(), std::uint64_t{shape.size()} * type.bytes);

  const bool half = type.kind == 'f' && type.bytes == 2;
  SampleFormat format = type.kind == 'i' ? SampleFormat::signed_integer : SampleFormat::unsigned_integer;
  if (type.kind == 'f' && !half) format = SampleFormat::floating_point;
  Array array = blank_array(shape, format, type.bytes);
  const std::span<std::uint8_t> target = bytes_of(array);
  if (order.starts_with("True")) {
    copy_fortran_order(values, shape, type.bytes, target.data());
  } else {
    std::ranges::copy(values, target.begin());
  }
  to_native_order(target, type.bytes, type.big_endian);
  if (half) {
    std::vector<float> floats(shape.size());
    std::ranges::transform(std::get<std::vector<std::uint16_t>>(array.values), floats.begin(), half_to_float);
    array.values = std::move(floats);
  }
  return array;
}

}  // namespace topoprint::codecs
