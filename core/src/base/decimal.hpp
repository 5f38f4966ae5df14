#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace topoprint {

/// Whether a float is written without an exponent, and is not 0. `Decimals` spells only those.
inline bool is_plain_decimal(double value) { return std::abs(value) >= 1e-4 && std::abs(value) < 1e9; }

/// The shortest texts that read back as some floats. Finding them on vectors, many at a time, writes a table
/// of millions several times as fast as `std::to_chars` does.
struct Decimals {
  static constexpr int kMost = 128;
  static constexpr int kDigits = 9;  ///< They tell any two floats apart.

  std::array<float, kMost> values;

  /// Gets the first `count` values ready for `write`. Others than plain decimals may be among them.
  void spell(int count);

  /// Returns the end of the text, and may write up to 19 letters in all.
  char* write(int index, bool negative, char* out) const {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t kZeros = 0x3030'3030'3030'3030;
    const std::uint64_t rest = middle[index] | std::uint64_t{last[index]} << 32;
    const int whole = kDigits - places[index], kept = kDigits - std::countl_zero(rest) / 8;
    const auto put = [](std::uint64_t digits, char* at) {  // Copies of one length are single instructions.
      digits |= kZeros;
      std::memcpy(at, &digits, sizeof digits);
    };
    *out = '-';
    out += negative ? 1 : 0;
    if (whole <= 0) {
      put(0, out);
      out[1] = '.';
      out += 2 - whole;
    }
    *out = static_cast<char>('0' + first[index]);
    put(rest, out + 1);
    if (whole <= 0) return out + kept;
    out[whole] = '.';
    put(rest >> (8 * (whole - 1) % 64), out + whole + 1);
    return out + (kept > whole ? kept + 1 : whole);
  }

  /// The nine digits of each, as one, four and four. They take a byte each, with the leftmost in the lowest.
  std::array<std::uint32_t, kMost> first, middle, last;
  std::array<int, kMost> places;  ///< After the point.
};

}  // namespace topoprint
