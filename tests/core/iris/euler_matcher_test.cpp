#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <tuple>

#include "base/random.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"
#include "iris/irises.hpp"
#include "topoprint/topology/digital_homology.hpp"

namespace topoprint::test {
namespace {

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
      auto curves = curves_of(strip_for(subject));
      for (int y = 0; y < 12; ++y)
        std::fill(curves.weight.row(y) + visible_columns, curves.weight.row(y) + 216, 0);
      codes.push_back(euler_code(curves, population_mean()));
    }
    float best = -1;
    for (int i = 0; i < 8; ++i) {
      for (int j = 0; j < i; ++j) best = std::max(best, compare_euler_codes(codes[i], codes[j]).score);
    }
    return best;
  };
  EXPECT_LT(best_impostor(24), 1.5 * best_impostor(216));
}

TEST(EulerMatcher, TellsEyesApartAndIsExactlySymmetric) {
  std::vector<EulerCode> codes(18);
  for (int i = 0; i < 18; ++i) codes[i] = code_of(strip_for(i / 3, i % 3));
  float worst_genuine = 1, best_impostor = -1;
  for (int i = 0; i < 18; ++i) {
    EXPECT_NEAR(compare_euler_codes(codes[i], codes[i]).score, 1, 2e-3);
    for (int j = 0; j < i; ++j) {
      const float similarity = compare_euler_codes(codes[i], codes[j]).score;
      ASSERT_EQ(similarity, compare_euler_codes(codes[j], codes[i]).score);
      if (i / 3 == j / 3) worst_genuine = std::min(worst_genuine, similarity);
      if (i / 3 != j / 3) best_impostor = std::max(best_impostor, similarity);
    }
  }
  EXPECT_GT(worst_genuine, 2 * best_impostor);
}

TEST(EulerMatcher, SurvivesTurnsSizesAndExposure) {
  const GrayImage strip = strip_for(1);
  for (const int shift : {40, 432 - 40}) {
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
  EXPECT_GT(weight(40, 24), 0.6);
  EXPECT_GT(weight(320, 4), 0.6);
  EXPECT_LE(weight(320, 38), 0.25);
  EXPECT_EQ(weight(100, 20), 0);
  EXPECT_EQ(weight(185, 24), 0);
}

TEST(EulerMatcher, ExplainsItsScore) {
  const GrayImage strip = strip_for(1);
  GrayImage turned = strip;
  for (int y = 0; y < 48; ++y) std::rotate(turned.row(y), turned.row(y) + 432 - 12, turned.row(y) + 432);
  const EulerCode a = code_of(strip), b = code_of(turned);
  for (const auto& [first, second, turn] : {std::tuple(a, b, 10), std::tuple(b, a, -10)}) {
    const auto [match, sectors, agreement] = explain_euler_match(first, second);
    EXPECT_EQ(match.score, compare_euler_codes(a, b).score);
    ASSERT_EQ(sectors.size(), 18);
    float cosine = 0;
    for (const EulerSector& sector : sectors) {
      EXPECT_NEAR(sector.turn, turn, 0.01);
      EXPECT_EQ(sector.rise, 0);
      cosine += sector.similarity;
    }
    EXPECT_GT(cosine, 0.95);
    EXPECT_NEAR(std::accumulate(agreement.values.begin(), agreement.values.end(), 0.0), cosine, 1e-4);
  }
}

TEST(EulerMatcher, GivesTheShareThatBothCanUse) {
  const auto showing = [](int first, int end) {
    return code_of(painted(strip_for(1), 0, [=](int x, int) { return x < first || x >= end; }));
  };
  const auto overlap = [](const EulerCode& a, const EulerCode& b) {
    return compare_euler_codes(a, b).overlap;
  };
  const float whole = overlap(showing(0, 432), showing(0, 432));
  EXPECT_GT(whole, 0.5);
  EXPECT_NEAR(overlap(showing(0, 216), showing(0, 432)) / whole, 0.5, 0.1);
  EXPECT_EQ(overlap(showing(0, 130), showing(216, 346)), 0);
}

TEST(EulerMatcher, RefusesBadArguments) {
  const auto curves = curves_of(strip_for(1));
  EXPECT_EQ(error_code_of([] { iris_texture(GrayImage(320, 240)); }), ErrorCode::not_an_iris_strip);
  EXPECT_EQ(error_code_of([] { fit_population_mean({}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { euler_code(curves, std::vector<float>(59)); }), ErrorCode::bad_model);
  EXPECT_EQ(error_code_of([&] { euler_code(curves, std::vector<float>(60, NAN)); }), ErrorCode::bad_model);
  EXPECT_EQ(error_code_of([] { euler_code({}, std::vector<float>(60)); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { compare_euler_codes({}, {}); }), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
