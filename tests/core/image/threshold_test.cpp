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

TEST(Threshold, AConstantImageIsAllDark) {
  const Image flat = Grid<std::uint8_t>(4, 4, 9);
  EXPECT_EQ(mask_at_or_below(flat, otsu_threshold(flat)), Mask(4, 4, 1));
}

TEST(Threshold, IncludesTies) {
  const Image row = grid_of<float>({{-2, 0.1F, 0.2F}});
  EXPECT_EQ(mask_at_or_below(row, 0.1), grid_of<std::uint8_t>({{1, 1, 0}}));
  EXPECT_EQ(value_range(row).low, -2);
  EXPECT_EQ(value_range(row).high, 0.2F);
}

TEST(Threshold, RefusesNaN) {
  EXPECT_EQ(error_code_of([] { otsu_threshold(grid_of<float>({{0, std::nanf("")}})); }),
            ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { mask_at_or_below(Mask(1, 1), std::nan("")); }), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
