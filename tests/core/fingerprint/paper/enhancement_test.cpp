#include <algorithm>

#include "fingerprint/paper/hong.hpp"
#include "fingerprint/paper/prints.hpp"
#include "image/resample.hpp"

namespace topoprint::test {
namespace {

GrayImage paint(const Mask& mask, float ridge, float valley) {
  return map_pixels([&](std::uint8_t value) { return value != 0 ? ridge : valley; }, mask);
}

double agreement(const Mask& a, const Mask& b) {
  const auto same = map_pixels([](auto first, auto second) { return first == second ? 1 : 0; }, a, b);
  return static_cast<double>(std::ranges::count(same.values, 1)) / static_cast<double>(same.size());
}

/// Every stage on the whole image.
Grid<float> response_of(const GrayImage& image) {
  const auto region = hong_region(image);
  const auto orientation = hong_orientation(region.normalized);
  return hong_response(region, orientation, hong_frequency(region, orientation).rounded);
}

TEST(PaperEnhancement, FindsTheDirectionSpacingAndPlaceOfStripes) {
  for (const double angle : {0.0, 0.4, 1.3, 2.5}) {
    GrayImage image(160, 130);
    for (std::size_t i = 0; i < image.size(); ++i) {
      const auto [x, y] = image.pixel_at(i);
      const double across = y * std::cos(angle) - x * std::sin(angle);
      image.values[i] = static_cast<float>(128 + 100 * std::cos(2 * std::numbers::pi * across / 8.3));
    }
    const auto region = hong_region(image);
    const auto orientation = hong_orientation(region.normalized);
    // The method is biased: finite differences bend the angle, and a broad crest can count as two peaks.
    const double alignment =
        orientation.cosine(80, 65) * std::cos(2 * angle) + orientation.sine(80, 65) * std::sin(2 * angle);
    EXPECT_GT(alignment, std::cos(2 * std::numbers::pi / 60));  // Within one step between filters.
    EXPECT_NEAR(hong_frequency(region, orientation).mean, 1 / 8.3, 0.02);
    const auto dark = map_pixels([](float gray) -> std::uint8_t { return gray < 125 ? 1 : 0; }, image);
    EXPECT_GT(agreement(crop(enhance_ridges(image), {25, 25}, 110, 80), crop(dark, {25, 25}, 110, 80)), 0.96);
  }
}

double slow_response(const Grid<float>& image, Pixel at, double ridge_angle, double frequency, int reach) {
  const double step = std::numbers::pi / 60;
  const double angle = (std::round(ridge_angle / step) - 1) * step;
  double sum = 0;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const double across = y * std::cos(angle) - x * std::sin(angle);
      sum += image(at.x + x, at.y + y) * std::exp(-(x * x + y * y) / std::pow(0.65 / frequency, 2)) *
             std::cos(2 * std::numbers::pi * frequency * across);
    }
  }
  return sum;
}

TEST(PaperEnhancement, TheResponseIsTheGaborSumAtEachPixel) {
  Random random(1);
  for (const auto& [frequency, reach] : {std::pair(0.07, 28), {0.1, 20}, {0.13, 15}, {0.2, 10}}) {
    auto region = hong_region(ring_print(1, 2 * reach + 21, 2 * reach + 18));
    for (auto& kept : region.mask.values) kept = random.below(4) == 0 ? 0 : 1;
    const auto angles =
        map_pixels([&](float) { return random.uniform(0, std::numbers::pi); }, region.normalized);
    const HongOrientation orientation{
        map_pixels([](double angle) { return static_cast<float>(std::cos(2 * angle)); }, angles),
        map_pixels([](double angle) { return static_cast<float>(std::sin(2 * angle)); }, angles)};
    const auto response = hong_response(region, orientation, frequency);
    for (std::size_t i = 0; i < response.size(); ++i) {
      const Pixel at = response.pixel_at(i);
      const bool filtered = region.mask.values[i] != 0 && std::min(at.x, at.y) > reach &&
                            response.contains(at.x + reach, at.y + reach);
      ASSERT_NEAR(response.values[i],
                  filtered ? slow_response(region.normalized, at, angles.values[i], frequency, reach) : 0,
                  1e-3);
    }
  }
}

TEST(PaperEnhancement, TrimmingALargePageChangesNothing) {
  const auto page = crop(ring_print(2, 120, 140), {-333, -401}, 800, 864, 255.0F);
  const auto expected =
      map_pixels([](float value) -> std::uint8_t { return value < -3 ? 1 : 0; }, response_of(page));
  EXPECT_GT(std::ranges::count(expected.values, 1), 5000);
  EXPECT_EQ(enhance_ridges(page), expected);
}

TEST(PaperEnhancement, TheRarerOfTwoLevelsIsTheRidges) {
  const auto ridges = speckled_ridge_map(3);
  EXPECT_EQ(paper_ridge_map(paint(ridges, 255, 0)), ridges);
  EXPECT_EQ(paper_ridge_map(paint(ridges, 17, 200)), ridges);
  EXPECT_EQ(enhance_ridges(grid_of<float>({{3, 9}})), grid_of<std::uint8_t>({{0, 1}}));
}

TEST(PaperEnhancement, OtherSizesAreFramedAboutTheRidges) {
  Mask block(41, 61);
  for (int y = 0; y < block.height; y += 4) std::fill_n(block.row(y), block.width, 1);
  const auto expected = crop(block, {20 - 149, 30 - 149}, 300, 300);
  EXPECT_EQ(paper_ridge_map(paint(block, 0, 255)), expected);
  EXPECT_EQ(paper_ridge_map(paint(crop(block, {-700, -3}, 750, 200), 0, 255)), expected);
}

TEST(PaperEnhancement, OtherResolutionsMatchTheirTwinAt500Dpi) {
  const auto print = ring_print(4);
  const auto ridges = paper_ridge_map(print);
  EXPECT_GT(agreement(paper_ridge_map(rescale(print, 2), 1000), ridges), 0.99);
  const auto doubled =
      map_pixels([](float gray) { return gray > 127 ? 255.0F : 0; }, rescale(paint(ridges, 0, 255), 2));
  EXPECT_GT(agreement(paper_ridge_map(doubled, 1000), ridges), 0.99);
}

TEST(PaperEnhancement, SaysWhenThereIsNoFingerprint) {
  GrayImage ramp(200, 200);
  for (std::size_t i = 0; i < ramp.size(); ++i) ramp.values[i] = static_cast<float>(i % 200);
  GrayImage distant_dots(900, 10);
  distant_dots(0, 0) = distant_dots(899, 9) = 255;
  for (const auto& image : {GrayImage(300, 300, 255), GrayImage(1, 1), ramp, distant_dots,
                            ring_print(5, 38, 300), ring_print(5, 500, 1)}) {
    const auto error = error_of([&] { paper_ridge_map(image); });
    ASSERT_TRUE(error);
    EXPECT_EQ(error->code(), ErrorCode::no_fingerprint);
    EXPECT_TRUE(std::string(error->what()).starts_with("no fingerprint found"));
  }
}

TEST(PaperEnhancement, RefusesBadArguments) {
  auto image = ring_print(6, 60, 60);
  for (const double dpi : {0.0, -500.0, std::nan("")}) {
    EXPECT_EQ(error_code_of([&] { paper_ridge_map(image, dpi); }), ErrorCode::invalid_argument);
  }
  EXPECT_EQ(error_code_of([&] { paper_ridge_map(image, 0.001); }), ErrorCode::limit_exceeded);
  EXPECT_EQ(error_code_of([&] { hong_response(hong_region(image), {}, 0.1); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { enhance_ridges({}); }), ErrorCode::invalid_argument);
  image(5, 5) = NAN;
  EXPECT_EQ(error_code_of([&] { enhance_ridges(image); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { enhance_ridges(grid_of<float>({{0, 0, INFINITY}})); }),
            ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
