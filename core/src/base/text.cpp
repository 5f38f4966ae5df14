#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/decimal.hpp"

// The tables of std::to_chars for floats add about 100 KB to a page's download, so only the writer of long
// tables calls it, which a page that compares two images does not link.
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

std::string with_exponent(float value) {
  if (value == 0) return std::signbit(value) ? "-0" : "0";  // Tables of features are full of these.
  if (!std::isfinite(value)) return non_finite(value);
  for (int digits = 6;; ++digits) {
    std::string text = significant(value, digits);
    if (nlohmann::json::parse(text).get<float>() == value) return text;
  }
}

}  // namespace

char* write_shortest(float value, char* out) {
  if (!is_plain_decimal(value)) return std::ranges::copy(with_exponent(value), out).out;
  Decimals one;
  one.values[0] = value;
  one.spell(1);
  return one.write(0, value < 0, out);
}

char* write_shortest(double value, char* out) {
  const bool is_plain = std::abs(value) >= 1e-4 && std::abs(value) < 1e16;
  return std::to_chars(out, out + kShortestRoom, value,
                       is_plain ? std::chars_format::fixed : std::chars_format::general)
      .ptr;
}

std::string shortest(float value) {
  std::array<char, kShortestRoom> buffer;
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

std::optional<double> decimal_number(std::string text) {
  if (constexpr std::string_view kMinus = "\u2212"; text.starts_with(kMinus))
    text.replace(0, kMinus.size(), "-");
  std::ranges::replace_if(
      text, [](char letter) { return letter == '.' || letter == ','; }, *std::localeconv()->decimal_point);
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return !text.empty() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

}  // namespace topoprint
