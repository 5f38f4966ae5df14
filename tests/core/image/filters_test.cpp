#include "image/filters.hpp"

#include <cmath>
#include <numbers>

#include "base/random.hpp"
#include "image/resample.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

/// Walks an index back inside, one reflection or wrap at a time.
int fold(int index, int size, Border border) {
  while (border != Border::zero && (index < 0 || index >= size)) {
    if (border == Border::wrap) index += index < 0 ? size : -size;
    if (border == Border::mirror) index = index < 0 ? -1 - index : 2 * size - 1 - index;
  }
  return index;
}

double filter_directly(const Grid<float>& grid, const Taps& along_x, const Taps& along_y, Pixel at) {
  double sum = 0;
  for (int j = 0; j < std::ssize(along_y.weights); ++j) {
    for (int i = 0; i < std::ssize(along_x.weights); ++i) {
      const int x = fold(at.x + i - along_x.origin, grid.width, along_x.border);
      const int y = fold(at.y + j - along_y.origin, grid.height, along_y.border);
      if (grid.contains(x, y)) sum += along_x.weights[i] * along_y.weights[j] * grid(x, y);
    }
  }
  return sum;
}

TEST(Filters, AgreeWithTheDirectSum) {
  Random random(1);
  const auto upto = [&](std::size_t bound) { return static_cast<int>(random.below(bound)); };
  const auto random_taps = [&] {
    Taps taps{.weights = std::vector<float>(1 + upto(12)), .border = static_cast<Border>(upto(3))};
    for (float& weight : taps.weights) weight = static_cast<float>(random.uniform(-1, 1));
    taps.origin = upto(taps.weights.size());
    return taps;
  };
  for (int trial = 0; trial < 60; ++trial) {
    Grid<float> grid(1 + upto(trial % 2 == 0 ? 5 : 120), 1 + upto(9));
    for (float& value : grid.values) value = static_cast<float>(random.uniform());
    const Taps along_x = random_taps(), along_y = random_taps();
    const int step = 1 + upto(3);
    const auto filtered = filter_separable(grid, along_x, along_y, step);
    for (std::size_t i = 0; i < filtered.size(); ++i) {
      const auto [x, y] = filtered.pixel_at(i);
      ASSERT_NEAR(filtered(x, y), filter_directly(grid, along_x, along_y, {step * x, step * y}), 1e-4);
    }
  }
}

Grid<float> wave(int width, double period) {
  Grid<float> grid(width, 8);
  for (std::size_t i = 0; i < grid.size(); ++i) {
    grid.values[i] = static_cast<float>(std::sin(2 * std::numbers::pi * (grid.pixel_at(i).x + 0.5) / period));
  }
  return grid;
}

TEST(Resample, KeepsSlowWavesAndDropsThoseItCannotHold) {
  const auto enlarged = rescale(wave(100, 20), 2);
  const auto shrunk = rescale(wave(200, 2.3), 0.25);
  const auto expected = wave(200, 40);
  for (int x = 5; x < 45; ++x) {
    EXPECT_NEAR(enlarged(x, 3), expected(x, 3), 0.005);
    EXPECT_NEAR(shrunk(x, 1), 0, 0.02);
  }
  EXPECT_EQ(error_code_of([&] { rescale(expected, 1e9); }), ErrorCode::limit_exceeded);
}

TEST(Resample, TurnsClockwiseAndCropsWithFill) {
  const auto grid = grid_of<float>({{1, 2, 3}, {4, 5, 6}});
  const auto turned =
      map_pixels([](float value) { return std::round(value); }, rotate(grid, std::numbers::pi / 2, 0));
  EXPECT_EQ(turned, grid_of<float>({{4, 1}, {5, 2}, {6, 3}}));
  EXPECT_EQ(crop(grid, {2, -1}, 2, 2, 9.0F), grid_of<float>({{9, 9}, {3, 9}}));
}

}  // namespace
}  // namespace topoprint::test
