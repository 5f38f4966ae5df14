#include "image/threshold.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

/// The summed squared distance of each value from the mean of its class.
double scatter_within_classes(const std::vector<std::uint16_t>& values, double threshold) {
  double scatter = 0;
  for (const bool dark : {true, false}) {
    double count = 0, sum = 0, squares = 0;
    for (const double value : values) {
      if ((value <= threshold) != dark) continue;
      count += 1;
      sum += value;
      squares += value * value;
    }
    if (count > 0) scatter += squares - sum * sum / count;
  }
  return scatter;
}

TEST(Threshold, OtsuLeavesTheLeastScatterWithinClasses) {
  Random random(1);
  for (const std::size_t levels : {5, 256, 65536}) {
    Grid<std::uint16_t> grid(12, 9);
    for (auto& value : grid.values) value = random.below(random.below(levels) + 1);
    const double best = std::ranges::min(
        grid.values, {}, [&](double threshold) { return scatter_within_classes(grid.values, threshold); });
    EXPECT_EQ(otsu_threshold(grid), best);
    EXPECT_EQ(otsu_threshold(map_pixels([](float value) { return value / 64 - 3; }, grid)), best / 64 - 3);
  }
}

TEST(Threshold, AConstantImageIsAllDark) { EXPECT_EQ(otsu_threshold(Grid<std::uint8_t>(4, 4, 9)), 9); }

TEST(Threshold, RefusesNaN) {
  EXPECT_EQ(error_code_of([] { otsu_threshold(grid_of<float>({{0, std::nanf("")}})); }),
            ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
