#include "image/transpose.hpp"

#include <numeric>

#include "support/data.hpp"

namespace topoprint::test {
namespace {

TEST(Transpose, ExchangesTheAxesAtEverySize) {
  for (int width = 0; width < 10; ++width) {
    for (int height = 0; height < 10; ++height) {
      Grid<float> grid(width, height);
      std::iota(grid.values.begin(), grid.values.end(), 1.0F);
      Grid<float> expected(height, width);
      for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) expected(y, x) = grid(x, y);
      }
      EXPECT_EQ(transpose(grid), expected);
    }
  }
}

}  // namespace
}  // namespace topoprint::test
