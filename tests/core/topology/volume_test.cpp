#include <cmath>
#include <tuple>

#include "support/data.hpp"
#include "topology/reduction.hpp"

namespace topoprint::test {
namespace {

std::vector<double>& values_of(Array& array) { return std::get<std::vector<double>>(array.values); }

template <class T>
Array as_type(Array array, T offset = 0) {
  std::vector<T> values;
  for (const double value : values_of(array))
    values.push_back(static_cast<T>(static_cast<T>(value) + offset));
  return {array.shape, std::move(values)};
}

std::vector<PersistenceOptions> volume_filtrations() {
  auto all = every_filtration();
  std::erase_if(all, [](const auto& options) { return options.complex == Complex::triangulated; });
  return all;
}

/// `mask_one_in` is 0 for no mask.
void expect_agrees_with_reduction(Random& random, Array array, std::size_t mask_one_in) {
  const ArrayShape shape = array.shape;
  const Array mask = random_array(random, shape, mask_one_in);
  for (auto options : volume_filtrations()) {
    SCOPED_TRACE(testing::Message() << shape.width << "x" << shape.height << "x" << shape.depth << " "
                                    << name_in(kComplexes, options.complex) << " " << options.superlevel);
    Array blanked = array;
    for (std::size_t i = 0; mask_one_in > 0 && i < shape.size(); ++i) {
      if (std::get<std::vector<double>>(mask.values)[i] == 0)
        values_of(blanked)[i] = options.superlevel ? -kNever : kNever;
    }
    const Persistence expected = reduce_boundary_matrix(blanked, options),
                      infinite = compute_persistence(blanked, options);
    if (mask_one_in > 0) options.mask = mask;
    const Persistence found = compute_persistence(array, options);
    ASSERT_EQ(found, infinite);
    for (const int dimension : {0, 1, 2}) {
      ASSERT_EQ(bars_of(found[dimension]), bars_of(expected[dimension])) << dimension;
      for (const auto& pair : found[dimension]) {
        ASSERT_EQ(values_of(array).at(pair.birth_pixel), pair.birth);
        ASSERT_EQ(pair.death_pixel == kNoPixel, std::isinf(pair.death));
        ASSERT_TRUE(std::isinf(pair.death) || values_of(array).at(pair.death_pixel) == pair.death);
      }
    }
  }
}

TEST(Volume, AgreesWithMatrixReductionOnEachSmallShape) {
  Random random(1);
  const ArrayShape sides{4, 4, 4};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const auto [x, y, z] = sides.voxel_at(i);
    expect_agrees_with_reduction(random, random_array(random, {x + 1, y + 1, z + 1}, 2 + random.below(i + 1)),
                                 i % 3 * 2);
  }
}

TEST(Volume, AgreesWithMatrixReductionWithTiesMasksAndThinShapes) {
  Random random(2);
  for (const ArrayShape& shape :
       {ArrayShape{7, 6, 8}, ArrayShape{2, 3, 25}, ArrayShape{35, 3, 3}, ArrayShape{1, 9, 9}}) {
    for (const auto& [levels, mask_one_in] : {std::pair{2, 0}, {5, 6}, {100'000, 0}, {100'000, 3}}) {
      expect_agrees_with_reduction(random, random_array(random, shape, levels), mask_one_in);
    }
  }
}

TEST(Volume, AHollowCubeHasAVoidAndNamesItsVoxel) {
  std::vector<std::uint8_t> values(60, 10);
  const ArrayShape shape{3, 4, 5};
  values[(3 * 4 + 2) * 3 + 1] = 200;
  const Persistence found = compute_persistence(ArrayView(shape, values.data()));
  EXPECT_EQ(found.dimensions, 3);
  EXPECT_EQ(found[0], (Diagram{{10, kNever, 0, kNoPixel}}));
  EXPECT_EQ(bars_of(found[1]), Bars());
  ASSERT_EQ(bars_of(found[2]), (Bars{{10, 200}}));
  EXPECT_EQ(shape.voxel_at(found.h2[0].death_pixel), (Voxel{1, 2, 3}));
}

TEST(Volume, OneDimensionAloneIsTheSame) {
  Random random(3);
  const Array array = random_array(random, {9, 8, 7}, 30);
  for (auto options : volume_filtrations()) {
    const Persistence all = compute_persistence(array, options);
    for (const int dimension : {0, 1, 2}) {
      std::tie(options.components, options.loops, options.voids) =
          std::tuple(dimension == 0, dimension == 1, dimension == 2);
      Persistence expected{.dimensions = 3};
      expected[dimension] = all[dimension];
      EXPECT_EQ(compute_persistence(array, options), expected);
    }
  }
}

/// Births and deaths are left out, since they are in each array's own numbers.
std::vector<std::uint32_t> pixels_of(const Persistence& found) {
  std::vector<std::uint32_t> pixels;
  for (const int dimension : {0, 1, 2}) {
    for (const auto& pair : found[dimension])
      pixels.insert(pixels.end(), {pair.birth_pixel, pair.death_pixel});
  }
  return pixels;
}

TEST(ExactValues, OnlyTheOrderOfTheValuesDecidesThePixels) {
  Random random(4);
  for (const ArrayShape& shape : {ArrayShape{40, 30}, ArrayShape{9, 8, 7}}) {
    const Array array = random_array(random, shape, 100);
    // Two clusters, each far narrower than a float can resolve from the other.
    Array fine = array;
    for (double& value : values_of(fine)) value = (value < 50 ? -1e6 : 1e6) + value * 1e-9;
    for (const auto& options : volume_filtrations()) {
      const auto expected = pixels_of(compute_persistence(as_type<std::uint8_t>(array), options));
      for (const Array& other :
           {fine, as_type<std::int8_t>(array, -50), as_type<std::int16_t>(array, -30'000),
            as_type<std::int32_t>(array, -2'000'000'000), as_type<std::uint32_t>(array, 4'000'000'000),
            as_type<std::int64_t>(array, -(std::int64_t{1} << 62)),
            as_type<std::uint64_t>(array, (std::uint64_t{1} << 63) - 50)}) {
        EXPECT_EQ(pixels_of(compute_persistence(other, options)), expected) << other.values.index();
      }
    }
  }
}

TEST(ExactValues, AreReportedAsTheyWere) {
  Grid<double> ring(3, 3, 1);
  ring(1, 1) = 1.000000001;
  EXPECT_EQ(bars_of(compute_persistence(ring).h1), (Bars{{1, 1.000000001}}));
  EXPECT_EQ(bars_of(compute_persistence(grid_of<std::int64_t>({{-7, 1LL << 60, 16'777'217}})).h0),
            (Bars{{-7, kNever}, {16'777'217, 0x1p60}}));
}

TEST(Masks, NanIsRefusedUnlessItIsMasked) {
  Grid<float> ring(3, 3, 1);
  ring(1, 1) = std::nanf("");
  const auto error = error_of([&] { compute_persistence(ring); });
  ASSERT_TRUE(error);
  EXPECT_STREQ(error->what(),
               "the value at (1, 1) is NaN; to leave such cells out, give a mask that is 0 there");
  Mask mask(3, 3, 255);
  mask(1, 1) = 0;
  EXPECT_EQ(bars_of(compute_persistence(ring, {.mask = mask}).h1), (Bars{{1, kNever}}));
  EXPECT_EQ(compute_persistence(ring, {.mask = Mask(3, 3)}), Persistence());
  EXPECT_EQ(error_code_of([&] { compute_persistence(ring, {.mask = Mask(9, 1)}); }),
            ErrorCode::invalid_argument);
}

TEST(Masks, TheOtherInfinityEntersFirst) {
  EXPECT_EQ(bars_of(compute_persistence(grid_of<float>({{-kNever, 4, -kNever}})).h0),
            (Bars{{-kNever, 4}, {-kNever, kNever}}));
}

TEST(MinPersistence, KeepsWhatLivesLonger) {
  const auto row = grid_of<std::uint8_t>({{0, 5, 3, 5, 2}});
  EXPECT_EQ(bars_of(compute_persistence(row, {.min_persistence = 2}).h0), (Bars{{0, kNever}, {2, 5}}));
  EXPECT_EQ(bars_of(compute_persistence(row, {.superlevel = true, .min_persistence = 2}).h0),
            (Bars{{5, -kNever}}));
}

TEST(Volume, RefusesWhatItCannotDo) {
  const std::vector<float> values(8);
  EXPECT_EQ(error_code_of([&] { compute_persistence({{2, 2, 2}, values.data()}, {Complex::triangulated}); }),
            ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { compute_persistence(Array{{2, 2, 3}, values}); }),
            ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { compute_persistence(Array{{1024, 1024, 1024}, values}); }),
            ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace topoprint::test
