#include "iris/grid_features.hpp"

#include <cmath>

#include "base/random.hpp"
#include "iris/strip.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

GrayImage noise(int width, int height) {
  Random random(width);
  GrayImage image(width, height);
  for (float& value : image.values) value = static_cast<float>(random.below(256));
  return image;
}

TEST(IrisStrip, AcceptsTheUsualSizes) {
  for (const auto& [width, height] : {Pixel{432, 48}, {512, 64}, {360, 80}, {240, 20}, {360, 100}}) {
    EXPECT_NO_THROW(require_iris_strip(noise(width, height)));
  }
}

TEST(IrisStrip, SaysWhatAStripIs) {
  for (const auto& image : {noise(320, 240), noise(640, 480), noise(388, 374), noise(48, 432), noise(40, 8),
                            noise(4000, 9), GrayImage(432, 48, 128), GrayImage()}) {
    const auto error = error_of([&] { require_iris_strip(image); });
    ASSERT_TRUE(error) << image.width;
    EXPECT_EQ(error->code(), ErrorCode::not_an_iris_strip);
    EXPECT_NE(std::string(error->what()).find("unwrapped"), std::string::npos);
  }
  auto broken = noise(432, 48);
  broken(7, 7) = NAN;
  EXPECT_EQ(error_code_of([&] { require_iris_strip(broken); }), ErrorCode::invalid_argument);
}

TEST(IrisGrid, ParsesRowsThenColumns) {
  EXPECT_EQ(parse_iris_grid("3x27"), (IrisGrid{3, 27}));
  EXPECT_EQ(name_of(IrisGrid{}), "6x54");
  for (const char* text : {"", "6", "6x", "x54", "0x5", "-1x5", "6x54x2", "6.5x4", "99999999999x1"}) {
    EXPECT_EQ(error_code_of([&] { parse_iris_grid(text); }), ErrorCode::invalid_argument) << text;
  }
  EXPECT_EQ(error_code_of([] { parse_iris_grid("65536x65536"); }), ErrorCode::limit_exceeded);
}

TEST(IrisGridFeatures, CountsDarkComponentsAndHoles) {
  GrayImage strip(96, 8, 200);
  for (const auto& [x, y] : {Pixel{2, 1}, {1, 2}, {3, 2}, {2, 3}, {6, 6}}) strip(x, y) = 0;
  const auto vector = iris_feature_vector(iris_grid_features(strip, {1, 2}));
  EXPECT_EQ(vector, (std::vector<float>{2, 1, 0.5, 0, 0, 0}));
}

TEST(IrisGridFeatures, TheForegroundIncludesTheMeanOfTheWholeStrip) {
  GrayImage strip(96, 8);
  for (std::size_t i = 0; i < strip.size(); ++i) strip.values[i] = static_cast<float>(i % 96 - i % 32);
  const Mask foreground = iris_grid_features(strip, {1, 3}).foreground;
  EXPECT_EQ(foreground, map_pixels([](float gray) -> std::uint8_t { return gray <= 32; }, strip));
}

TEST(IrisGridFeatures, UnevenCellsTileTheStripAndAgreeWithBoundaryMatrices) {
  const IrisGrid grid{3, 14};
  const auto features = iris_grid_features(noise(101, 20), grid);
  Mask covered(101, 20);
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const auto [bounds, mask] = iris_cell(features.foreground, grid, row, column);
      EXPECT_TRUE(bounds.width == 7 || bounds.width == 8);
      for (std::size_t i = 0; i < mask.size(); ++i) {
        ++covered(bounds.x + mask.pixel_at(i).x, bounds.y + mask.pixel_at(i).y);
      }
      const auto expected = homology_by_boundary_matrices(mask).homology;
      EXPECT_EQ(features.betti0(column, row), expected.betti0);
      EXPECT_EQ(features.betti1(column, row), expected.betti1);
    }
  }
  EXPECT_EQ(covered, Mask(101, 20, 1));
}

TEST(IrisGridFeatures, RefusesCellsThatDoNotExist) {
  EXPECT_EQ(error_code_of([] { iris_grid_features(noise(432, 48), {54, 6}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { iris_cell(Mask(432, 48), {}, 6, 0); }), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
