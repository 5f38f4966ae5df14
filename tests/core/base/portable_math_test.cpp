#include "base/portable_math.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/random.hpp"

namespace topoprint::test {
namespace {

TEST(PortableMath, AgreesWithTheCLibrary) {
  constexpr double kTolerance = 2e-14;
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    const double x = random.uniform(-1, 1) * std::pow(10, random.uniform(-3, 2.8));
    const double y = random.uniform(-5, 5);
    ASSERT_NEAR(portable::sin(100 * x), std::sin(100 * x), kTolerance) << x;
    ASSERT_NEAR(portable::cos(100 * x), std::cos(100 * x), kTolerance) << x;
    ASSERT_NEAR(portable::atan2(y, x), std::atan2(y, x), kTolerance) << x;
    ASSERT_NEAR(portable::exp(x) / std::exp(x), 1, kTolerance) << x;
    ASSERT_NEAR(portable::exp2(x) / std::exp2(x), 1, kTolerance) << x;
    ASSERT_NEAR(portable::log(std::abs(x)), std::log(std::abs(x)), kTolerance) << x;
    ASSERT_NEAR(portable::log2(std::abs(x)), std::log2(std::abs(x)), kTolerance) << x;
    ASSERT_NEAR(portable::pow(std::abs(x), y) / std::pow(std::abs(x), y), 1, 2 * kTolerance) << x;
  }
}

TEST(PortableMath, IsExactWhereItSaysSo) {
  for (int power = -60; power <= 60; ++power) {
    EXPECT_EQ(portable::exp2(power), std::ldexp(1.0, power));
    EXPECT_EQ(portable::log2(std::ldexp(1.0, power)), power);
  }
  EXPECT_EQ(portable::cos(0.0), 1);
  EXPECT_EQ(portable::atan2(0.0, 0.0), 0);
  EXPECT_EQ(portable::pow(0.0, 2.0), 0);
  EXPECT_EQ(portable::exp(-HUGE_VAL), 0);
  EXPECT_EQ(portable::exp(1e300), HUGE_VAL);
  EXPECT_EQ(portable::log(0.0), -HUGE_VAL);
  EXPECT_TRUE(std::isnan(portable::log(-1.0)));
  EXPECT_TRUE(std::isnan(portable::exp(std::nan(""))));
}

}  // namespace
}  // namespace topoprint::test
