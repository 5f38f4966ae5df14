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

template <class Float>
std::string shortest_of(Float value) {
  if (!std::isfinite(value)) return std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf";
  std::array<char, 32> buffer;
  std::string_view text(buffer.data(),
                        nlohmann::detail::to_chars(buffer.data(), buffer.data() + buffer.size(), value));
  if (text.ends_with(".0")) text.remove_suffix(2);
  return std::string(text);
}

std::string formatted(const char* format, int precision, double value) {
  std::array<char, 400> buffer;  // The largest double has 309 digits.
  std::snprintf(buffer.data(), buffer.size(), format, precision, value);
  std::string text = buffer.data();
  std::ranges::replace(text, ',', '.');  // The host program may have set a locale with a decimal comma.
  return text;
}

}  // namespace

std::string shortest(float value) { return shortest_of(value); }
std::string shortest(double value) { return shortest_of(value); }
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
