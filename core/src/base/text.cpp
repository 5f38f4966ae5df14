#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "base/decimal.hpp"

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

/// By the Grisu2 routine that writes JSON's numbers.
template <class T>
char* write_any(T value, char* out) {
  if (!std::isfinite(value)) return std::ranges::copy(non_finite(value), out).out;
  char* const end = nlohmann::detail::to_chars(out, out + kShortestRoom, value);
  return std::string_view(out, end).ends_with(".0") ? end - 2 : end;
}

}  // namespace

char* write_shortest(float value, char* out) {
  return is_plain_decimal(value) ? DecimalText(shortest_decimal(value)).write(value < 0, out)
                                 : write_any(value, out);
}

char* write_shortest(double value, char* out) { return write_any(value, out); }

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
