#include "iris/euler_matcher.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/random.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"
#include "support/data.hpp"
#include "synthetic/iris_strip.hpp"
#include "topoprint/image/decode.hpp"
#include "topoprint/topology/digital_homology.hpp"

namespace topoprint::test {
namespace {

GrayImage strip_of(int subject, int impression = 0) {
  return to_gray(synthesize_iris_strip(1, subject, impression));
}

const std::vector<float>& population_mean() {
  static const auto mean =
      fit_population_mean(std::array{euler_maps(strip_of(90)), euler_maps(strip_of(91))});
  return mean;
}

EulerCode code_of(const GrayImage& strip) { return euler_code(euler_maps(strip), population_mean()); }

float score(const GrayImage& a, const GrayImage& b) { return compare_euler_codes(code_of(a), code_of(b)); }

/// Iris-like texture with nothing in front of it.
GrayImage clear_iris() {
  Random random(3);
  GrayImage iris(432, 48);
  for (float& gray : iris.values) gray = static_cast<float>(random.uniform(0, 255));
  return gaussian_blur(iris, 1.5F);
}

TEST(EulerShares, AddUpToTheEulerCharacteristic) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    Grid<float> inside(15, 9);
    for (float& value : inside.values) value = static_cast<float>(random.normal());
    const auto texture = crop(inside, {0, -1}, 16, 11, 9.0F);
    for (const float level : kEulerLevels) {
      const auto shares = euler_shares(texture, level).values;
      const Mask set = map_pixels([&](float value) -> std::uint8_t { return value <= level; }, texture);
      ASSERT_EQ(std::accumulate(shares.begin(), shares.end(), 0.0), digital_homology(set).euler);
    }
  }
}

TEST(EulerShares, OfABandAreTheMeanOverItsLevels) {
  // With whole values, the shares are constant from each whole level to the next.
  Random random(2);
  Grid<float> texture(16, 11);
  for (float& value : texture.values) value = std::round(4 * static_cast<float>(random.normal()));
  Grid<float> mean(16, 11);
  for (const float level : {-1.0F, 0.0F, 1.0F, 2.0F}) {
    mean = map_pixels([](float sum, float share) { return sum + share / 4; }, mean,
                      euler_shares(texture, level));
  }
  EXPECT_EQ(euler_shares(texture, 1, 4), mean);
  EXPECT_EQ(error_code_of([&] { euler_shares(texture, 0, -1); }), ErrorCode::invalid_argument);
}

TEST(EulerMatcher, DoesNotMatchStrangersByTheLittleThatBothShow) {
  const auto best_impostor = [](int visible_columns) {
    std::vector<EulerCode> codes;
    for (int subject = 0; subject < 8; ++subject) {
      auto maps = euler_maps(strip_of(subject));
      for (int y = 0; y < 12; ++y)
        std::fill(maps.weight.row(y) + visible_columns, maps.weight.row(y) + 216, 0.0F);
      codes.push_back(euler_code(maps, population_mean()));
    }
    float best = -1;
    for (int i = 0; i < 8; ++i) {
      for (int j = 0; j < i; ++j) best = std::max(best, compare_euler_codes(codes[i], codes[j]));
    }
    return best;
  };
  EXPECT_LT(best_impostor(24), 1.5 * best_impostor(216));
}

TEST(EulerMatcher, TellsEyesApartAndIsExactlySymmetric) {
  std::vector<EulerCode> codes(18);
  for (int i = 0; i < 18; ++i) codes[i] = code_of(strip_of(i / 3, i % 3));
  float worst_genuine = 1, best_impostor = -1;
  for (int i = 0; i < 18; ++i) {
    EXPECT_NEAR(compare_euler_codes(codes[i], codes[i]), 1, 1e-5);
    for (int j = 0; j < i; ++j) {
      const float similarity = compare_euler_codes(codes[i], codes[j]);
      ASSERT_EQ(similarity, compare_euler_codes(codes[j], codes[i]));
      if (i / 3 == j / 3) worst_genuine = std::min(worst_genuine, similarity);
      if (i / 3 != j / 3) best_impostor = std::max(best_impostor, similarity);
    }
  }
  EXPECT_GT(worst_genuine, 2 * best_impostor);
}

TEST(EulerMatcher, SurvivesTurnsSizesAndExposure) {
  const GrayImage strip = strip_of(1);
  for (const int shift : {24, 432 - 24}) {
    GrayImage turned = strip;
    for (int y = 0; y < 48; ++y) std::rotate(turned.row(y), turned.row(y) + shift, turned.row(y) + 432);
    EXPECT_GT(score(strip, turned), 0.95);
  }
  for (const auto& [width, height] : {Pixel{512, 64}, {360, 80}, {240, 20}}) {
    EXPECT_GT(score(strip, resize(strip, width, height)), 0.6) << width;
  }
  EXPECT_GT(score(strip, map_pixels([](float gray) { return 40 + gray / 2; }, strip)), 0.95);
}

TEST(EulerMatcher, UndoesAnUnwrappingAboutTheWrongCentre) {
  // A pupil of radius 30 whose centre is at (5, 3) from the centre of the unwrapping, which starts at
  // radius 24.
  const GrayImage iris = clear_iris();
  GrayImage displaced(432, 48);
  constexpr float kColumn = 2 * std::numbers::pi_v<float> / 432;
  for (int y = 0; y < 48; ++y) {
    for (int x = 0; x < 432; ++x) {
      const float radius = 24 + y * 53.0F / 47;
      const Point place{radius * std::cos(x * kColumn) - 5, radius * std::sin(x * kColumn) - 3};
      const float row = std::hypot(place.x, place.y) - 30;
      const float column = std::fmod(std::atan2(place.y, place.x) / kColumn + 432, 432.0F);
      displaced(x, y) = row < 0 ? 10 : sample_bilinear(iris, column, row);
    }
  }
  EXPECT_GT(score(iris, displaced), 0.5);
}

TEST(IrisTexture, WeighsDownEyelidsHighlightsAndFlatAreas) {
  GrayImage strip = clear_iris();
  for (int y = 0; y < 48; ++y) {
    for (int x = 0; x < 432; ++x) {
      if (y > 20 + (x - 320) * (x - 320) / 170) strip(x, y) += 70;
      if (std::hypot(x - 100, y - 20) < 4) strip(x, y) = 255;
      if (x >= 150 && x < 220) strip(x, y) = 128;
    }
  }
  const auto weight = iris_texture(strip).weight;
  EXPECT_GT(weight(40, 24), 0.8);
  EXPECT_GT(weight(320, 4), 0.8);
  EXPECT_LE(weight(320, 38), 0.25);
  EXPECT_EQ(weight(100, 20), 0);
  EXPECT_LT(weight(185, 24), 0.01);
}

TEST(EulerMatcher, GivesFiniteScoresForOddStrips) {
  GrayImage speck(432, 48), half(432, 48), white(432, 48, 255);
  speck(5, 47) = 255;
  white(5, 5) = 250;
  for (int y = 0; y < 48; ++y) std::fill_n(half.row(y), 216, 200.0F);
  for (const auto& odd : {speck, half, white}) EXPECT_LT(std::abs(score(odd, strip_of(1))), 0.15);
}

TEST(EulerMatcher, RefusesBadArguments) {
  const auto maps = euler_maps(strip_of(1));
  EXPECT_EQ(error_code_of([] { euler_maps(GrayImage(320, 240)); }), ErrorCode::not_an_iris_strip);
  EXPECT_EQ(error_code_of([] { fit_population_mean({}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { euler_code(maps, std::vector<float>(59)); }), ErrorCode::bad_model);
  EXPECT_EQ(error_code_of([&] { euler_code(maps, std::vector<float>(60, NAN)); }), ErrorCode::bad_model);
  EXPECT_EQ(error_code_of([] { euler_code({}, std::vector<float>(60)); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { compare_euler_codes({}, {}); }), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
