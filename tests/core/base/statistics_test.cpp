#include "base/statistics.hpp"

#include "support/data.hpp"

namespace topoprint::test {
namespace {

TEST(Statistics, QuantilesInterpolateAndTheSdDividesByOneLess) {
  const std::vector<double> values{10, 1, 4, 3, 2};
  EXPECT_DOUBLE_EQ(quantile(values, 0), 1);
  EXPECT_DOUBLE_EQ(quantile(values, 0.875), 7);
  EXPECT_DOUBLE_EQ(quantile(values, 1), 10);
  EXPECT_DOUBLE_EQ(mean_and_sd(values).mean, 4);
  EXPECT_DOUBLE_EQ(mean_and_sd(values).sd * mean_and_sd(values).sd, 12.5);
}

}  // namespace
}  // namespace topoprint::test
