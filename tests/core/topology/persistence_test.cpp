#include "topoprint/topology/persistence.hpp"

#include <cmath>

#include "support/data.hpp"
#include "topology/plane/persistence.hpp"
#include "topology/reduction.hpp"

namespace topoprint::test {
namespace {

template <class T>
void expect_places_hold_values(const Grid<T>& grid, const Diagram& diagram) {
  for (const auto& pair : diagram) {
    EXPECT_EQ(grid.values.at(pair.birth_pixel), pair.birth);
    if (std::isinf(pair.death)) {
      EXPECT_EQ(pair.death_pixel, kNoPixel);
    } else {
      EXPECT_EQ(grid.values.at(pair.death_pixel), pair.death);
    }
  }
}

template <class T>
void expect_agrees_with_reduction(const Grid<T>& grid) {
  for (const auto& options : every_filtration()) {
    SCOPED_TRACE(testing::Message() << grid.width << "x" << grid.height << " "
                                    << name_in(kComplexes, options.complex) << " " << options.superlevel);
    const auto found = compute_persistence(grid, options);
    const auto expected = reduce_boundary_matrix(grid, options);
    ASSERT_EQ(bars_of(found.h0), bars_of(expected.h0));
    ASSERT_EQ(bars_of(found.h1), bars_of(expected.h1));
    expect_places_hold_values(grid, found.h0);
    expect_places_hold_values(grid, found.h1);
  }
}

TEST(Persistence, AgreesWithMatrixReductionOnSmallFields) {
  Random random(1);
  for (int width = 1; width <= 7; ++width) {
    for (int height = 1; height <= 7; ++height) {
      expect_agrees_with_reduction(random_field<std::uint8_t>(random, width, height, 2 + random.below(4)));
      expect_agrees_with_reduction(random_field<float>(random, width, height, 1000));
    }
  }
}

TEST(Persistence, AgreesWithMatrixReductionAtEachDepth) {
  Random random(2);
  for (const auto& [width, height] : {std::pair{25, 25}, {70, 9}, {2, 90}, {131, 4}}) {
    expect_agrees_with_reduction(random_field<std::uint8_t>(random, width, height, 256));
    expect_agrees_with_reduction(random_field<std::uint16_t>(random, width, height, 65536));
    Grid<float> field(width, height);
    for (float& value : field.values) value = static_cast<float>(random.normal());
    expect_agrees_with_reduction(field);
    // Rounding leaves ties, among them zeros of both signs.
    expect_agrees_with_reduction(map_pixels([](float value) { return std::round(value); }, field));
  }
}

TEST(Persistence, AgreesWithMatrixReductionBetweenWidePlateaus) {
  Random random(4);
  for (const int width : {191, 200, 256}) {
    auto grid = random_field<std::uint8_t>(random, width, 7, 3);
    for (int y = 0; y < grid.height; ++y) std::fill_n(grid.row(y) + 20 + random.below(4), 150, 1);
    expect_agrees_with_reduction(grid);
  }
}

TEST(Persistence, TellsTheComplexesApart) {
  const auto grid = grid_of<std::uint8_t>({{5, 4, 0}, {3, 6, 7}, {1, 8, 2}});
  const auto bars = [&](Complex complex) { return bars_of(compute_persistence(grid, {complex}).h0); };
  EXPECT_EQ(bars(Complex::cubical), (Bars{{0, kNever}, {1, 4}, {2, 6}}));
  EXPECT_EQ(bars(Complex::vertex), (Bars{{0, kNever}, {1, 5}, {2, 7}}));
  EXPECT_EQ(bars(Complex::triangulated), (Bars{{0, kNever}, {1, 5}, {2, 6}}));
}

TEST(Persistence, ReadsRowByRow) {
  auto grid = grid_of<std::uint8_t>({{0, 2, 1, 3, 2}, {0, 0, 2, 2, 1}, {0, 2, 3, 3, 1}, {0, 0, 1, 0, 3}});
  EXPECT_EQ(bars_of(compute_persistence(grid).h1), (Bars{{2, 3}}));
  std::swap(grid.width, grid.height);
  EXPECT_TRUE(compute_persistence(grid).h1.empty());
}

TEST(Persistence, KeepsSixteenBits) {
  Grid<std::uint16_t> ring(3, 3, 8192);
  ring(1, 1) = 8213;
  EXPECT_EQ(bars_of(compute_persistence(ring).h1), (Bars{{8192, 8213}}));
}

TEST(Persistence, SuperlevelDoesNotWrap) {
  const auto found = compute_persistence(grid_of<std::uint8_t>({{255, 0, 78}}), {.superlevel = true});
  EXPECT_EQ(found.h0, (Diagram{{78, 0, 2, 1}, {255, -kNever, 0, kNoPixel}}));
}

TEST(Persistence, ConstantImagesHaveOneEndlessBar) {
  for (const auto& options : every_filtration()) {
    for (const auto& [width, height] : {std::pair{1, 1}, {1, 9}, {9, 1}, {70, 5}}) {
      const auto found = compute_persistence(Grid<float>(width, height, 7), options);
      EXPECT_EQ(found.h0, (Diagram{{7, options.superlevel ? -kNever : kNever, 0, kNoPixel}}));
      EXPECT_TRUE(found.h1.empty());
    }
  }
}

TEST(Persistence, OneDimensionAloneIsTheSame) {
  Random random(3);
  const auto grid = random_field<std::uint8_t>(random, 60, 45, 12);
  for (const auto& options : every_filtration()) {
    const auto both = compute_persistence(grid, options);
    const auto components = compute_persistence(grid, {options.complex, options.superlevel, true, false});
    const auto loops = compute_persistence(grid, {options.complex, options.superlevel, false, true});
    EXPECT_EQ(components.h0, both.h0);
    EXPECT_EQ(loops.h1, both.h1);
    EXPECT_TRUE(components.h1.empty() && loops.h0.empty());
  }
}

template <class T>
void expect_bands_change_nothing(const Grid<T>& grid) {
  const topology::Plane plane{std::span<const T>(grid.values), grid.width, grid.height};
  for (const auto& options : every_filtration()) {
    const auto whole = topology::plane_persistence(plane, options, {.threads = 1}, grid.height);
    for (const int rows : {1, 2, 7}) {
      SCOPED_TRACE(testing::Message() << grid.width << "x" << grid.height << " in bands of " << rows);
      ASSERT_EQ(topology::plane_persistence(plane, options, {.threads = 1}, rows), whole);
    }
    auto loops_alone = options;
    loops_alone.components = false;
    ASSERT_EQ(topology::plane_persistence(plane, loops_alone, {.threads = 1}, 3).h1, whole.h1);
  }
}

TEST(Persistence, BandsChangeNothing) {
  Random random(4);
  for (const int width : {1, 2, 3, 4, 9, 33, 70}) {
    for (const std::size_t levels : {2, 5, 256}) {
      const auto bytes = random_field<std::uint8_t>(random, width, 23, levels);
      expect_bands_change_nothing(bytes);
      Grid<float> slope(width, 23);
      Grid<double> close(width, 23);  // Many of these differ by less than a float can tell.
      for (int i = 0; i < std::ssize(bytes.values); ++i) {
        const int drop = i / 40;
        slope.values[i] = bytes.values[i] == 0 ? kNever : static_cast<float>(bytes.values[i] - drop);
        close.values[i] = bytes.values[i] + 1e-12 * static_cast<double>(random.below(4));
      }
      expect_bands_change_nothing(slope);
      expect_bands_change_nothing(close);
    }
  }
}

TEST(Persistence, ALargeImageIsTheSameOnTwoThreadsAndInOneBand) {
  Random random(5);
  const auto grid = random_field<float>(random, 700, 760, 5000);
  const topology::Plane plane{std::span<const float>(grid.values), grid.width, grid.height};
  EXPECT_TRUE(compute_persistence(grid, {}, {.threads = 2}) ==
              topology::plane_persistence(plane, {}, {.threads = 1}, grid.height));
}

TEST(Persistence, RefusesBadFields) {
  Grid<float> short_of_values(3, 3);
  short_of_values.values.pop_back();
  for (const auto& grid : {grid_of<float>({{0, std::nanf("")}}), Grid<float>(), short_of_values}) {
    EXPECT_EQ(error_code_of([&] { compute_persistence(grid); }), ErrorCode::invalid_argument);
  }
  Grid<std::uint8_t> huge;
  huge.width = huge.height = 1 << 16;
  EXPECT_EQ(error_code_of([&] { compute_persistence(huge); }), ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace topoprint::test
