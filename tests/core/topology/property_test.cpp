#include <hwy/targets.h>

#include <tuple>

#include "support/data.hpp"
#include "topology/fields.hpp"
#include "topoprint/image/distance_transform.hpp"
#include "topoprint/topology/distance.hpp"

namespace topoprint::test {
namespace {

template <class T>
Grid<T> flipped(Grid<T> grid) {
  for (int y = 0; y < grid.height; ++y) std::reverse(grid.row(y), grid.row(y) + grid.width);
  return grid;
}

template <class T>
Grid<T> turned(const Grid<T>& grid) {
  Grid<T> result(grid.height, grid.width);
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) result(grid.height - 1 - y, x) = grid(x, y);
  }
  return result;
}

TEST(PersistenceProperty, NoiseMovesADiagramNoFartherThanItMovesAPixel) {
  Random random(1);
  for (const auto& options : every_filtration()) {
    for (const double noise : {0.01, 1.0, 20.0}) {
      const auto clean = random_field<float>(random, 48, 40, 100);
      auto noisy = clean;
      double largest_change = 0;
      for (float& value : noisy.values) {
        const double before = value;
        value += static_cast<float>(random.uniform(-noise, noise));
        largest_change = std::max(largest_change, std::abs(value - before));
      }
      const auto a = compute_persistence(clean, options), b = compute_persistence(noisy, options);
      EXPECT_LE(bottleneck_distance(a.h0, b.h0), largest_change);
      EXPECT_LE(bottleneck_distance(a.h1, b.h1), largest_change);
    }
  }
}

TEST(PersistenceProperty, FlipsAndTurnsKeepTheDiagram) {
  Random random(2);
  for (const auto& options : every_filtration()) {
    for (const std::size_t levels : {2, 9, 256}) {
      // The triangulation is itself symmetric only where both sides are odd.
      auto grid =
          random_field<std::uint8_t>(random, 151, options.complex == Complex::triangulated ? 67 : 70, levels);
      const auto expected = compute_persistence(grid, options);
      for (int pose = 1; pose < 8; ++pose) {
        grid = pose == 4 ? flipped(grid) : turned(grid);
        const auto found = compute_persistence(grid, options);
        ASSERT_EQ(bars_of(found.h0), bars_of(expected.h0));
        ASSERT_EQ(bars_of(found.h1), bars_of(expected.h1));
      }
    }
  }
}

TEST(PersistenceProperty, EveryDepthGivesTheSamePairsInTheSameOrder) {
  Random random(3);
  for (const auto& options : every_filtration()) {
    const auto bytes = random_field<std::uint8_t>(random, 203, 131, 256);
    const auto expected = compute_persistence(bytes, options);
    for (const Image& image : {Image(map_pixels([](std::uint16_t value) { return value; }, bytes)),
                               Image(map_pixels([](float value) { return value; }, bytes))}) {
      const auto found = compute_persistence(image, options);
      EXPECT_TRUE(found.h0 == expected.h0 && found.h1 == expected.h1);
    }
  }
}

TEST(PersistenceProperty, EveryVectorWidthGivesTheSameResults) {
  const auto results = [] {
    Random random(4);
    std::vector<Diagram> diagrams;
    for (const auto& options : every_filtration()) {
      for (const int width : {1, 3, 33, 70}) {
        for (const Image& image : {Image(random_field<std::uint8_t>(random, width, 21, 7)),
                                   Image(random_field<float>(random, width, 21, 999))}) {
          const auto [h0, h1, h2, dimensions] = compute_persistence(image, options);
          diagrams.insert(diagrams.end(), {h0, h1});
        }
      }
    }
    const auto a = compute_persistence(random_field<float>(random, 40, 40, 999)).h1;
    const auto b = compute_persistence(random_field<float>(random, 40, 40, 999)).h1;
    const auto sparse = map_pixels([](float value) -> std::uint8_t { return value == 0; },
                                   random_field<float>(random, 333, 50, 900));
    return std::tuple(diagrams, bottleneck_distance(a, b), wasserstein_distance(a, b),
                      distance_transform(sparse));
  };
  const auto expected = results();
  // Each round switches off the widest instruction set that is left, down to the baseline.
  for (auto targets = hwy::SupportedTargets() & HWY_TARGETS; targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets);
    EXPECT_TRUE(results() == expected) << hwy::TargetName(targets & -targets);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(PersistenceProperty, ALargeImageHasTheLoopsOfItsTiles) {
  Random random(5);
  constexpr int kTile = 100, kTiles = 4;
  auto tile = random_field<std::uint8_t>(random, kTile, kTile, 256);
  // A frame that enters first keeps each tile's loops to itself.
  for (int i = 0; i < kTile; ++i) tile(i, 0) = tile(0, i) = tile(i, kTile - 1) = tile(kTile - 1, i) = 0;
  Grid<std::uint8_t> large(kTiles * kTile, kTiles * kTile);
  for (int y = 0; y < large.height; ++y) {
    for (int x = 0; x < large.width; ++x) large(x, y) = tile(x % kTile, y % kTile);
  }
  const Diagram once = compute_persistence(tile).h1;
  Diagram expected;
  for (int i = 0; i < kTiles * kTiles; ++i) expected.insert(expected.end(), once.begin(), once.end());
  EXPECT_EQ(bars_of(compute_persistence(large).h1), bars_of(expected));
}

}  // namespace
}  // namespace topoprint::test
