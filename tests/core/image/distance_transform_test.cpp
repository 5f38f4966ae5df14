#include "topoprint/image/distance_transform.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/random.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

Grid<float> distances_by_trying_every_pixel(const Mask& set) {
  Grid<float> distances(set.width, set.height, std::numeric_limits<float>::infinity());
  for (std::size_t source = 0; source < set.size(); ++source) {
    if (set.values[source] == 0) continue;
    const Pixel from = set.pixel_at(source);
    for (int y = 0; y < set.height; ++y) {
      for (int x = 0; x < set.width; ++x) {
        const double dx = x - from.x, dy = y - from.y;
        distances(x, y) = std::min(distances(x, y), static_cast<float>(std::sqrt(dx * dx + dy * dy)));
      }
    }
  }
  return distances;
}

TEST(DistanceTransform, IsExactForSparseAndDenseSets) {
  Random random(1);
  for (const auto& [width, height] :
       {std::pair{1, 1}, {1, 40}, {40, 1}, {33, 21}, {700, 40}, {3, 600}, {9000, 2}}) {
    for (const int pixels : {0, 1, 2, 7, 40, 300}) {
      Mask set(width, height);
      for (int i = 0; i < pixels; ++i) set.values[random.below(set.size())] = 1;
      ASSERT_TRUE(distance_transform(set) == distances_by_trying_every_pixel(set))
          << width << "x" << height << " with " << pixels;
    }
  }
}

TEST(DistanceTransform, RefusesAnEmptyOrMalformedGrid) {
  EXPECT_EQ(error_code_of([] { distance_transform(Mask()); }), ErrorCode::invalid_argument);
  Mask set(2, 2);
  set.values.pop_back();
  EXPECT_EQ(error_code_of([&] { distance_transform(set); }), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
