#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Numbers to and from text, the same in every locale.
namespace topoprint {

/// The shortest text that reads back as the same number.
std::string shortest(float value);
std::string shortest(double value);
/// The same into a buffer of `kShortestRoom` letters, for long tables. Returns the end of the text.
char* write_shortest(float value, char* out);
char* write_shortest(double value, char* out);
inline constexpr std::size_t kShortestRoom = 32;

std::string fixed(double value, int decimals);
std::string significant(double value, int digits);
std::string hexadecimal(std::uint64_t value);

/// Nothing, unless the text is all digits.
std::optional<std::uint64_t> whole_number(std::string_view text, int base = 10);

/// With a decimal point or comma, and a hyphen or a minus sign. "inf" and "nan" are numbers too.
std::optional<double> decimal_number(std::string text);

/// Changes ASCII letters alone.
std::string lower_case(std::string_view text);

}  // namespace topoprint
