#include "learn/binary_logistic.hpp"

#include "base/random.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

TEST(BinaryLogistic, FindsTheLikelihoodRatioOfTwoNormals) {
  // N(12, 2²) against N(10, 2²) has the log ratio 0.5·x − 5.5, however rare either class is.
  Random random(1);
  Grid<float> samples(3, 20'000);
  std::vector<std::uint8_t> positive;
  for (int i = 0; i < samples.height; ++i) {
    positive.push_back(i % 5 == 0 ? 1 : 0);
    samples(0, i) = static_cast<float>(10 + 2 * positive.back() + 2 * random.normal());
    samples(1, i) = static_cast<float>(random.normal());
    samples(2, i) = 7;
  }
  const BinaryLogistic model = fit_binary_logistic(samples, positive, 1e-6);
  EXPECT_NEAR(model.weights[0], 0.5, 0.03);
  EXPECT_NEAR(model.weights[1], 0, 0.05);
  EXPECT_EQ(model.weights[2], 0);
  EXPECT_NEAR(model.bias, -5.5, 0.3);
}

TEST(BinaryLogistic, StaysFiniteOnSeparableData) {
  const std::vector<std::uint8_t> positive{0, 0, 1, 1};
  const BinaryLogistic model = fit_binary_logistic(grid_of<float>({{0}, {1}, {3}, {4}}), positive, 1e-4);
  EXPECT_GT(model.weights[0], 1);
  EXPECT_NEAR(model.bias / model.weights[0], -2, 1e-4);
}

}  // namespace
}  // namespace topoprint::test
