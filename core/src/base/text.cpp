#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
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

/// The number that is `digits` with a point before the last `decimals` of them.
std::string with_point(bool negative, std::uint32_t digits, std::size_t decimals) {
  for (; decimals > 0 && digits % 10 == 0; --decimals) digits /= 10;
  std::string text = std::to_string(digits);
  if (text.size() <= decimals) text.insert(0, decimals + 1 - text.size(), '0');
  if (decimals > 0) text.insert(text.size() - decimals, 1, '.');
  return negative ? '-' + text : text;
}

}  // namespace

std::string shortest(float value) {
  if (!std::isfinite(value)) return non_finite(value);
  // Six digits always read back as what they were, and nine tell any two floats apart.
  const double size = std::abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) {
    for (int digits = 6;; ++digits) {
      std::string text = significant(value, digits);
      if (nlohmann::json::parse(text).get<float>() == value) return text;
    }
  }
  std::size_t decimals = 0;
  for (double scale = 1;; scale *= 10, ++decimals) {
    const double digits = std::rint(size * scale);
    if ((digits == size * scale || digits >= 1e5) && static_cast<float>(digits / scale) == size)
      return with_point(std::signbit(value), static_cast<std::uint32_t>(digits), decimals);
  }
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
