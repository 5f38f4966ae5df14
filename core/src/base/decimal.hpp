#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

// The shortest text of a float, in three steps with no branch. Each is a long chain of multiplications, so a
// table of millions is written twice as fast by taking many numbers through one step at a time.
namespace topoprint {

/// Whether a float is written without an exponent, and is not 0. The steps are only for those.
inline bool is_plain_decimal(float value) { return std::abs(value) >= 1e-4 && std::abs(value) < 1e9; }

/// A number of at most nine digits, with a point before the last `places` of them.
struct Decimal {
  std::uint32_t digits;
  int places;
};

/// One that reads back as the value's size. It has no digit to spare, but for zeros at the end.
inline Decimal shortest_decimal(float value) {
  static constexpr std::array kPowers{1e0, 1e1, 1e2, 1e3,  1e4,  1e5,  1e6,
                                      1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13};
  const double size = std::abs(value);
  // Six digits always read back as what they were, and nine tell any two floats apart.
  const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(size) >> 52) - 1023;
  int least = std::max(0, 4 - (exponent * 1233 >> 12));  // That ratio is log10(2).
  least += size * kPowers[least] < 1e5 ? 1 : 0;
  const auto digits_with = [size](int places) {
    constexpr double kNoFraction = 0x1p52;  // Adding this rounds to a whole number.
    return size * kPowers[places] + kNoFraction - kNoFraction;
  };
  int places = least;
  for (int more = 0, too_few = 1; more < 3; ++more) {
    too_few &=
        static_cast<float>(digits_with(least + more) / kPowers[least + more]) != std::abs(value) ? 1 : 0;
    places += too_few;
  }
  return {static_cast<std::uint32_t>(digits_with(places)), places};
}

class DecimalText {
 public:
  DecimalText() = default;

  explicit DecimalText(Decimal number) : places_(number.places) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t kZeros = 0x3030'3030'3030'3030;
    const std::uint64_t ninth = number.digits / 100'000'000, rest = eight_digits(number.digits % 100'000'000);
    letters_ = {kZeros | ninth << 56, kZeros | rest};
    whole_ = std::max(1, (ninth > 0 ? 9 : 8 - std::countr_zero(rest) / 8) - places_);
    const int kept = places_ - std::countl_zero(rest) / 8;
    length_ = whole_ + (kept > 0 ? 1 + kept : 0);
  }

  /// Returns the end of the text, and may write up to 27 letters in all.
  char* write(bool negative, char* out) const {
    constexpr int kCopied = 16;  // Copies of one length are single instructions.
    *out = '-';
    out += negative ? 1 : 0;
    const char* const point = reinterpret_cast<const char*>(&letters_[2]) - places_;
    std::memcpy(out, point - whole_, kCopied);
    out[whole_] = '.';
    std::memcpy(out + whole_ + 1, point, kCopied);
    return out + length_;
  }

 private:
  /// The digits of a number below 10^8, one a byte, with the first in the lowest. Each step halves every
  /// group of digits at once, by a multiplication that stands for a division.
  static std::uint64_t eight_digits(std::uint32_t number) {
    const std::uint64_t fours = number / 10'000 | std::uint64_t{number % 10'000} << 32;
    const std::uint64_t hundreds = fours * 10'486 >> 20 & 0x0000'007f'0000'007f;
    const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const std::uint64_t tens = twos * 103 >> 10 & 0x000f'000f'000f'000f;
    return tens | (twos - 10 * tens) << 8;
  }

  std::array<std::uint64_t, 4> letters_{};  ///< Sixteen digits, and room to read past them.
  int places_ = 0, whole_ = 0, length_ = 0;
};

}  // namespace topoprint
