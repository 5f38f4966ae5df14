#include "base/text.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <charconv>
#include <cmath>

#include "base/random.hpp"

namespace topoprint::test {
namespace {

std::size_t digits_in(std::string text) {
  text = text.substr(0, text.find('e'));
  std::erase_if(text, [](char letter) { return letter == '-' || letter == '.'; });
  return text.find_last_not_of('0') + 1 - text.find_first_not_of('0');
}

TEST(Shortest, ReadsBackWithNoMoreDigitsThanTheStandardLibraryTakes) {
  Random random(1);
  for (int round = 0; round < 20'000; ++round) {
    const auto value = static_cast<float>(random.normal() * std::pow(10, random.uniform(-9, 7)));
    const std::string text = shortest(value);
    ASSERT_EQ(std::stof(text), value) << text;
    std::array<char, 32> buffer{};
    std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, std::chars_format::scientific);
    ASSERT_EQ(digits_in(text), digits_in(buffer.data())) << text;
  }
  for (const char* text : {"0", "255", "-0.1", "0.00025", "1.5e-07", "3e+20", "inf"})
    EXPECT_EQ(shortest(std::stof(text)), text);
}

TEST(Shortest, SpellsFloatsAroundEachPowerAsTheStandardLibraryDoes) {
  std::array<char, 32> buffer{};
  for (const double base : {2, 10}) {
    for (double power = std::pow(base, -13); power < 1e9; power *= base) {
      const auto middle = static_cast<float>(power);
      for (const float value : {std::nextafter(middle, 0.0F), middle, std::nextafter(middle, 1e9F)}) {
        if (value < 1e-4 || value >= 1e9) continue;
        char* const end = std::to_chars(buffer.data(), &buffer.back(), -value, std::chars_format::fixed).ptr;
        EXPECT_EQ(shortest(-value), std::string(buffer.data(), end));
      }
    }
  }
}

}  // namespace
}  // namespace topoprint::test
