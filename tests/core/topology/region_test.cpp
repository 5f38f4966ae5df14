#include "topoprint/topology/region.hpp"

#include <map>

#include "support/data.hpp"
#include "topology/fields.hpp"
#include "topoprint/topology/vectorize.hpp"

namespace topoprint::test {
namespace {

TEST(Region, IsTheComponentJustBeforeItDies) {
  const Image row = grid_of<std::uint8_t>({{0, 5, 3, 1, 4, 5}});
  const auto h0 = compute_persistence(row).h0;
  ASSERT_EQ(h0.size(), 2U);
  EXPECT_EQ(pair_region(row, {}, 0, h0[0]), grid_of<std::uint8_t>({{0, 0, 1, 1, 1, 0}}));
  EXPECT_EQ(pair_region(row, {}, 0, h0[1]), Mask(6, 1, 1));
}

TEST(Region, IsTheHoleAtItsBirth) {
  const Image ring = grid_of<float>({{0, 0, 2, 0, 0}, {0, 3, 9, 2, 0}, {0, 0, 0, 0, 0}});
  const auto h1 = compute_persistence(ring).h1;
  ASSERT_EQ(bars_of(h1), (Bars{{2, 9}}));
  EXPECT_EQ(pair_region(ring, {}, 1, h1[0]),
            grid_of<std::uint8_t>({{0, 0, 0, 0, 0}, {0, 1, 1, 0, 0}, {0, 0, 0, 0, 0}}));
}

void expect_clicks_find_each_live_pair(const Mask& grid, const PersistenceOptions& options, int dimension,
                                       double level) {
  const auto persistence = compute_persistence(grid, options);
  const Diagram& diagram = dimension == 0 ? persistence.h0 : persistence.h1;
  std::map<std::size_t, Mask> regions;
  for (std::size_t i = 0; i < grid.size(); ++i) {
    const auto index = pair_at(grid, options, dimension, diagram, grid.pixel_at(i), level);
    const bool in_set = options.superlevel ? grid.values[i] >= level : grid.values[i] <= level;
    EXPECT_TRUE(dimension == 0 ? index.has_value() == in_set : !(index && in_set));
    if (!index) continue;
    if (!regions.contains(*index)) regions[*index] = pair_region(grid, options, dimension, diagram[*index]);
    EXPECT_EQ(regions[*index].values[i], 1);
  }
  EXPECT_EQ(static_cast<float>(regions.size()), betti_curve(diagram, {level, level, 1})[0]);
}

TEST(Region, ClicksFindEachLivePairWithinItsRegion) {
  Random random(1);
  for (const auto& options : every_filtration()) {
    const auto grid = random_field<std::uint8_t>(random, 14, 11, 6);
    for (const double level : {-1.0, 1.0, 2.5, 3.0, 4.0, 5.0}) {
      for (const int dimension : {0, 1}) expect_clicks_find_each_live_pair(grid, options, dimension, level);
    }
  }
}

TEST(Region, FollowsTheLevelAndTheMask) {
  const auto row = grid_of<double>({{0, 5, 3, 1 + 1e-12, 4, 5}});
  const PersistencePair pair = compute_persistence(row).h0[0];
  EXPECT_EQ(pair_region(row, {}, 0, pair, 3), grid_of<std::uint8_t>({{0, 0, 1, 1, 0, 0}}));
  EXPECT_EQ(error_code_of([&] { pair_region(row, {}, 0, pair, 1); }), ErrorCode::invalid_argument);
  const Mask mask = grid_of<std::uint8_t>({{1, 0, 1, 1, 1, 1}});
  const PersistenceOptions options{.mask = mask};
  EXPECT_EQ(pair_region(row, options, 0, compute_persistence(row, options).h0.back()),
            grid_of<std::uint8_t>({{1, 0, 0, 0, 0, 0}}));
}

TEST(Region, RefusesWhatIsNotOfTheImage) {
  const Image row = grid_of<std::uint8_t>({{0, 5, 3}});
  EXPECT_EQ(error_code_of([&] { pair_region(row, {}, 0, {3, 5, 7, 1}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { pair_region(row, {}, 2, {3, 5, 2, 1}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { pair_at(row, {}, 0, {}, {3, 0}, 1); }), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
