#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>

// std::to_chars would do all of this, but for floats its tables add about 100 KB to a page's download.
namespace topoprint {
namespace {

std::string formatted(const char* format, int precision, double value) {
  std::array<char, 400> buffer;  // The largest double has 309 digits.
  std::snprintf(buffer.data(), buffer.size(), format, precision, value);
  std::string text = buffer.data();
  std::ranges::replace(text, ',', '.');  // The host program may have set a locale with a decimal comma.
  return text;
}

std::string non_finite(double value) { return std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf"; }

constexpr std::array<double, 14> kPowersOfTen{1,   1e1, 1e2, 1e3,  1e4,  1e5,  1e6,
                                              1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13};

/// The eight digits of a number below 10^8, one a byte, with the first in the lowest. Each step halves every
/// group of digits at once, by a multiplication that stands for a division.
std::uint64_t eight_digits(std::uint32_t number) {
  const std::uint64_t fours = number / 10'000 | std::uint64_t{number % 10'000} << 32;
  const std::uint64_t hundreds = fours * 10'486 >> 20 & 0x0000'007f'0000'007f;
  const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const std::uint64_t tens = twos * 103 >> 10 & 0x000f'000f'000f'000f;
  return tens | (twos - 10 * tens) << 8;
}

/// The number that is `digits`, at most 10^9 - 1, with a point before the last `decimals` of them. In a table
/// of noise every length is a coin toss, so none is a branch, and copies have one length.
char* write_with_point(std::uint32_t digits, int decimals, char* out) {
  static_assert(std::endian::native == std::endian::little);
  constexpr int kCopied = 16, kEnd = 16;
  const std::uint64_t ninth = digits / 100'000'000, rest = eight_digits(digits % 100'000'000);
  constexpr std::uint64_t kZeros = 0x3030'3030'3030'3030;
  const std::array<std::uint64_t, 4> text{kZeros | ninth << 56, kZeros | rest};
  const int length = ninth > 0 ? 9 : 8 - std::countr_zero(rest) / 8;
  const int whole = std::max(1, length - decimals), kept = decimals - std::countl_zero(rest) / 8;
  const char* const point = reinterpret_cast<const char*>(text.data()) + kEnd - decimals;
  std::memcpy(out, point - whole, kCopied);
  out[whole] = '.';
  std::memcpy(out + whole + 1, point, kCopied);
  return out + whole + (kept > 0 ? 1 + kept : 0);
}

std::string with_exponent(float value) {
  for (int digits = 6;; ++digits) {
    std::string text = significant(value, digits);
    if (nlohmann::json::parse(text).get<float>() == value) return text;
  }
}

}  // namespace

char* write_shortest(float value, char* out) {
  const double size = std::abs(value);
  if (!(size >= 1e-4 && size < 1e9)) [[unlikely]] {
    if (size == 0) return std::ranges::copy(std::string_view(std::signbit(value) ? "-0" : "0"), out).out;
    return std::ranges::copy(std::isfinite(value) ? with_exponent(value) : non_finite(value), out).out;
  }
  *out = '-';
  out += value < 0 ? 1 : 0;
  // Six digits always read back as what they were, and nine tell any two floats apart.
  const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(size) >> 52) - 1023;
  int decimals = std::max(0, 4 - (exponent * 1233 >> 12));  // That ratio is log10(2).
  decimals += size * kPowersOfTen[decimals] < 1e5 ? 1 : 0;
  const auto digits_with = [size](int places) {
    constexpr double kNoFraction = 0x1p52;  // Adding this rounds to a whole number.
    return size * kPowersOfTen[places] + kNoFraction - kNoFraction;
  };
  int too_few = 1;
  for (int places = decimals, last = decimals + 2; places <= last; ++places) {
    too_few &= static_cast<float>(digits_with(places) / kPowersOfTen[places]) != std::abs(value) ? 1 : 0;
    decimals += too_few;
  }
  return write_with_point(static_cast<std::uint32_t>(digits_with(decimals)), decimals, out);
}

char* write_shortest(double value, char* out) {
  if (!std::isfinite(value)) return std::ranges::copy(non_finite(value), out).out;
  char* const end = nlohmann::detail::to_chars(out, out + kShortestRoom, value);
  return std::string_view(out, end).ends_with(".0") ? end - 2 : end;
}

std::string shortest(float value) {
  std::array<char, kShortestRoom> buffer;
  return {buffer.data(), write_shortest(value, buffer.data())};
}

std::string shortest(double value) {
  std::array<char, kShortestRoom> buffer;
  return {buffer.data(), write_shortest(value, buffer.data())};
}

std::string fixed(double value, int decimals) { return formatted("%.*f", decimals, value); }
std::string significant(double value, int digits) { return formatted("%.*g", digits, value); }

std::string hexadecimal(std::uint64_t value) {
  std::array<char, 16> buffer;
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, 16).ptr};
}

std::optional<std::uint64_t> whole_number(std::string_view text, int base) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

}  // namespace topoprint
