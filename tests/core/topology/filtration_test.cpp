#include "topoprint/topology/filtration.hpp"

#include <cmath>

#include "support/data.hpp"
#include "topology/fields.hpp"

namespace topoprint::test {
namespace {

TEST(Filtration, MeasuresTheDistanceToRidgesOrValleys) {
  const Image row = grid_of<std::uint8_t>({{10, 20, 200, 210, 220}});
  EXPECT_EQ(filtration_values(row, Filtration::gray), row);
  EXPECT_EQ(filtration_values(row, Filtration::ridge), Image(grid_of<float>({{0, 0, 1, 2, 3}})));
  EXPECT_EQ(filtration_values(row, Filtration::valley), Image(grid_of<float>({{2, 1, 0, 0, 0}})));
  EXPECT_EQ(filtration_values(row, Filtration::ridge, 200), Image(grid_of<float>({{0, 0, 0, 1, 2}})));
}

TEST(Filtration, TakesGivenRidges) {
  const Mask ridges = grid_of<std::uint8_t>({{0, 0, 1}});
  EXPECT_EQ(filtration_values(ridges, Filtration::gray), Image(grid_of<std::uint8_t>({{255, 255, 0}})));
  EXPECT_EQ(filtration_values(ridges, Filtration::ridge), Image(grid_of<float>({{2, 1, 0}})));
}

TEST(Filtration, TheSignedDistanceIsNegativeInsideRidges) {
  EXPECT_EQ(filtration_values(grid_of<std::uint8_t>({{1, 1, 0, 0, 0}}), Filtration::signed_distance),
            Image(grid_of<float>({{-2, -1, 1, 2, 3}})));
}

TEST(Filtration, DistancesInAVolumeAreExact) {
  Random random(1);
  for (const ArrayShape& shape : {ArrayShape{9, 7, 8}, ArrayShape{1, 5, 30}, ArrayShape{40, 2, 3}}) {
    Array array = random_array(random, shape, 60);
    auto& values = std::get<std::vector<double>>(array.values);
    values[3] = 0;
    const auto found = std::get<std::vector<float>>(distance_filtration(array, Filtration::ridge, 0).values);
    for (std::size_t i = 0; i < values.size(); ++i) {
      int least = 1 << 20;
      for (std::size_t j = 0; j < values.size(); ++j) {
        const Voxel a = shape.voxel_at(i), b = shape.voxel_at(j);
        if (values[j] == 0)
          least = std::min(least,
                           (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
      }
      ASSERT_EQ(found[i], static_cast<float>(std::sqrt(least)));
    }
  }
}

TEST(Filtration, OtsuSeesExactValuesInsideTheMaskAlone) {
  const auto row = grid_of<double>({{1e9, 1e9 + 0.01, 1e9 + 1, 1e9 + 1.01, -5, kNever}});
  const Mask mask = grid_of<std::uint8_t>({{1, 1, 1, 1, 0, 1}});
  EXPECT_EQ(std::get<std::vector<float>>(distance_filtration(row, Filtration::ridge, {}, mask).values),
            (std::vector<float>{0, 0, 1, 2, 3, kNever}));
}

TEST(Filtration, RefusesADistanceToNothing) {
  const Image flat = Grid<float>(3, 3, 7);
  EXPECT_EQ(error_code_of([&] { filtration_values(flat, Filtration::valley); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { filtration_values(flat, Filtration::ridge, 6); }),
            ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
