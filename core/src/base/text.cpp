#include "base/text.hpp"

#include <algorithm>
#include <array>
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

/// The number that is `digits` with a point before the last `decimals` of them.
char* write_with_point(std::uint32_t digits, int decimals, char* out) {
  for (; decimals > 0 && digits % 10 == 0; --decimals) digits /= 10;
  // Zeros come before the digits, and copies have one length, which makes them single instructions.
  constexpr int kCopied = 16;
  std::array<char, 3 * kCopied> text;
  text.fill('0');
  char* const first = text.data() + kCopied;
  const char* const point = std::to_chars(first, first + kCopied, digits).ptr - decimals;
  const char* const start = std::min<const char*>(first, point - 1);
  std::memcpy(out, start, kCopied);
  out += point - start;
  *out = '.';
  std::memcpy(out + 1, point, kCopied);
  return decimals > 0 ? out + 1 + decimals : out;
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
  if (!std::isfinite(value)) return std::ranges::copy(non_finite(value), out).out;
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return std::ranges::copy(with_exponent(value), out).out;
  if (std::signbit(value)) *out++ = '-';
  // Six digits always read back as what they were, and nine tell any two floats apart.
  int decimals = 0;
  for (int power = 0; power < 9; ++power) decimals += size * kPowersOfTen[power] < 1e5 ? 1 : 0;
  for (;; ++decimals) {
    constexpr double kNoFraction = 0x1p52;  // Adding this rounds to a whole number.
    const double digits = size * kPowersOfTen[decimals] + kNoFraction - kNoFraction;
    if (static_cast<float>(digits / kPowersOfTen[decimals]) == size)
      return write_with_point(static_cast<std::uint32_t>(digits), decimals, out);
  }
}

std::string shortest(float value) {
  std::array<char, 32> buffer;
  return {buffer.data(), write_shortest(value, buffer.data())};
}

std::string shortest(double value) {
  if (!std::isfinite(value)) return non_finite(value);
  std::string text = nlohmann::json(value).dump();
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text;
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
