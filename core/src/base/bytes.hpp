#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "topoprint/base/error.hpp"

/// The fields of a stored template, in order and with no padding.
namespace topoprint {

static_assert(std::endian::native == std::endian::little, "stored numbers are little-endian");

using Bytes = std::vector<std::uint8_t>;

/// Throws `corrupt_file` unless the condition holds.
inline void expect_sound_template(bool condition) {
  if (!condition) throw Error(ErrorCode::corrupt_file, "the template is damaged; extract it again");
}

struct ByteWriter {
  Bytes bytes;

  template <class Number>
    requires std::is_arithmetic_v<Number>
  void put(Number value) {
    append(std::bit_cast<std::array<std::uint8_t, sizeof value>>(value));
  }
  void append(std::span<const std::uint8_t> more) { bytes.insert(bytes.end(), more.begin(), more.end()); }
  /// Its length in one byte, then its characters.
  void put_name(std::string_view name) {
    put(static_cast<std::uint8_t>(name.size()));
    bytes.insert(bytes.end(), name.begin(), name.end());
  }
};

/// Reading past the end throws `corrupt_file`.
struct ByteReader {
  std::span<const std::uint8_t> rest;

  std::span<const std::uint8_t> take(std::size_t count) {
    expect_sound_template(count <= rest.size());
    const auto taken = rest.first(count);
    rest = rest.subspan(count);
    return taken;
  }
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Number get() {
    Number value{};
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }
  std::string get_name() {
    const auto name = take(get<std::uint8_t>());
    return {name.begin(), name.end()};
  }
};

}  // namespace topoprint
