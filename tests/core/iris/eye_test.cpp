#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "image/resample.hpp"
#include "iris/irises.hpp"
#include "iris/stored.hpp"
#include "topoprint/synthetic/print.hpp"

namespace topoprint::test {
namespace {

std::optional<ErrorCode> refusal_of(const GrayImage& image) {
  return error_code_of([&] { capture_iris(image); });
}

IrisQuality quality_of(const GrayImage& image) { return iris_quality(record_of(capture_iris(image))); }

TEST(Eye, HasTheOutlinesThatWereDrawn) {
  // An oval pupil off the centre of its iris, under a slanting lid, with a highlight on its edge.
  const auto pupil = [](float x, float y) { return std::hypot((x - 405) / 33, (y - 168) / 30); };
  const auto limbus = [](float x, float y) { return std::hypot(x - 400, y - 170) / 90; };
  const auto lid = [](float x) { return 115 + (x - 400) / 10 + (x - 400) * (x - 400) / 500; };
  Random random(1);
  GrayImage photo(640, 480);
  for (int y = 0; y < 480; ++y) {
    for (int x = 0; x < 640; ++x) {
      photo(x, y) = limbus(x, y) < 1 ? static_cast<float>(random.uniform(70, 130)) : 200;
      if (pupil(x, y) < 1) photo(x, y) = 20;
      if (y < lid(x)) photo(x, y) = 160;
      if (std::hypot(x - 430, y - 185) < 6) photo(x, y) = 255;
    }
  }
  const UnwrappedEye eye = find_eye(gaussian_blur(photo, 0.8F));
  for (const auto [x, y] : eye.outlines.pupil) EXPECT_NEAR(pupil(x, y), 1, 0.04);
  for (const auto [x, y] : eye.outlines.limbus) EXPECT_NEAR(limbus(x, y), 1, 0.02);
  ASSERT_FALSE(eye.outlines.upper_lid.empty());
  for (const auto [x, y] : eye.outlines.upper_lid) EXPECT_NEAR(y - lid(x), 5, 5) << "just clear of the lid";
  EXPECT_NEAR(eye.radius, 90, 1);
  EXPECT_EQ(eye.visible(324, 40), 0) << "the lid";
  EXPECT_EQ(eye.visible(42, 0), 0) << "the highlight";
  EXPECT_EQ(eye.visible(216, 24), 1);
}

TEST(Eye, MatchesItsOwnerAndNoStranger) {
  std::vector<EulerCode> codes(12);
  for (int i = 0; i < 12; ++i) codes[i] = code_of(eye_for(i / 3, i % 3));
  for (int i = 0; i < 12; ++i) {
    for (int j = 0; j < i; ++j)
      EXPECT_EQ(compare_euler_codes(codes[i], codes[j]).score > kStrangerScore, i / 3 == j / 3)
          << i << " " << j;
  }
}

TEST(Eye, MayHaveAnySizePlaceTiltAndExposure) {
  const GrayImage eye = eye_for(1);
  constexpr double kDegree = std::numbers::pi / 180;
  const GrayImage small = crop(rotate(rescale(eye, 0.6), 15 * kDegree, 255), {-380, -20}, 640, 480, 255.0F);
  const GrayImage large = crop(rotate(rescale(eye, 3), -15 * kDegree, 0), {-30, -100}, 1440, 1080);
  EXPECT_GT(score(small, large), 0.6);
  EXPECT_GT(score(eye, map_pixels([](float gray) { return 10 + gray / 4; }, eye)), 0.8);
  EXPECT_GT(score(eye, crop(eye, {-500, 0}, 1000, 240, 170.0F)), 0.8) << "as wide as a strip";
}

TEST(Eye, MayHaveMostOfItsPupilUnderALidOrLashes) {
  for (int subject = 1; subject <= 3; ++subject) {
    const EulerCode owner = code_of(eye_for(subject, 1));
    for (const auto& [radii, lash_radii] : {std::pair(-0.6F, 2.0F), {0, 0}, {0.45F, 0.3F}}) {
      const EulerCode code = code_of(hooded(eye_for(subject), radii, lash_radii));
      EXPECT_GT(compare_euler_codes(code, owner).score, kStrangerScore) << subject << " " << radii;
      EXPECT_LT(compare_euler_codes(code, code_of(hooded(eye_for(4), radii, lash_radii))).score,
                kStrangerScore);
    }
    EXPECT_EQ(refusal_of(hooded(eye_for(subject), 1.3F, 0.6F)), ErrorCode::eye_closed) << subject;
  }
}

TEST(Eye, MayWearMakeUpOrHaveGlareOnItsPupil) {
  const GrayImage eye = eye_for(1);
  const auto pupil = find_eye(eye).outlines.pupil;
  const auto [top, bottom] = std::ranges::minmax(pupil, {}, &Point::y);
  const auto liner = [top = top](int x, int y) {
    return std::abs(y - top.y - (x - top.x) * (x - top.x) / 400) < 18;
  };
  const auto glare = [at = bottom](int x, int y) { return std::hypot((x - at.x) / 24, (y - at.y) / 15) < 1; };
  for (const GrayImage& spoilt : {painted(eye, 14, liner), painted(eye, 255, glare)})
    EXPECT_GT(score(spoilt, eye_for(1, 1)), 1.5 * kStrangerScore);
}

TEST(Eye, MatchesTheStripThatItWasUnwrappedTo) {
  const GrayImage strip = to_gray(masked_strip(find_eye(eye_for(1))));
  EXPECT_EQ(strip, strip_of(eye_for(1)));
  EXPECT_GT(score(eye_for(1), strip), 0.8);
  EXPECT_GT(score(eye_for(1, 1), strip), 2 * kStrangerScore);
  EXPECT_LT(score(eye_for(2), strip), kStrangerScore);
}

TEST(Eye, IsRefusedByTheTrueCause) {
  const std::array<std::pair<GrayImage, ErrorCode>, 3> eyes{
      {{eye_for(1, 0, 0), ErrorCode::eye_closed},
       {gaussian_blur(eye_for(1), 6), ErrorCode::eye_blurred},
       {rescale(eye_for(1), 0.28), ErrorCode::too_little_iris}}};
  for (const auto& [image, code] : eyes) {
    EXPECT_EQ(refusal_of(image), code);
    EXPECT_TRUE(shows_iris(image)) << name_of(code);
  }
  const GrayImage print = to_gray(synthesize_print({}));
  const auto punched = painted(print, 0, [](int x, int y) { return std::hypot(x - 150, y - 150) < 40; });
  const auto dot =
      painted(GrayImage(320, 240, 200), 0, [](int x, int y) { return std::hypot(x - 160, y - 120) < 30; });
  const auto letter =
      painted(dot, 20, [](int x, int y) { return std::abs(std::hypot(x - 160, y - 120) - 70) < 9; });
  for (const GrayImage& image :
       {print, punched, dot, letter, GrayImage(320, 240), GrayImage(1, 1), GrayImage(2, 900)}) {
    EXPECT_EQ(refusal_of(image), ErrorCode::not_an_iris_strip);
    EXPECT_FALSE(shows_iris(image));
  }
  EXPECT_EQ(refusal_of(GrayImage(320, 240, NAN)), ErrorCode::invalid_argument);
  EXPECT_FALSE(shows_iris(GrayImage(320, 240, NAN)));
}

TEST(Eye, HasAQualityWithAdviceOnItsWorstFault) {
  const IrisQuality clear = quality_of(eye_for(1));
  EXPECT_GT(clear.score, 75);
  for (const auto& [image, word] :
       {std::pair(eye_for(1, 0, 0.62F), "wider"), std::pair(gaussian_blur(eye_for(1), 2.5F), "focus"),
        std::pair(rescale(eye_for(1), 0.5), "closer")}) {
    const IrisQuality quality = quality_of(image);
    EXPECT_LT(quality.score, clear.score - 15) << word;
    EXPECT_NE(quality.advice.find(word), std::string_view::npos) << quality.advice;
  }
}

TEST(StoredIris, IsReadBackWholeOrRefused) {
  const IrisRecord record = record_of(capture_iris(eye_for(1)));
  Bytes bytes = iris_bytes(record);
  EXPECT_EQ(bytes.size(), 7779);
  EXPECT_EQ(read_iris(bytes), record);
  EXPECT_EQ(error_code_of([&] { read_iris(std::span(bytes).first(7778)); }), ErrorCode::corrupt_file);
  Random random(1);
  for (std::uint8_t& byte : bytes) byte = random.next();
  const EulerCode noise = euler_code(read_iris(bytes).curves, population_mean());
  EXPECT_LT(compare_euler_codes(noise, code_of(eye_for(1))).score, kStrangerScore);
  bytes.push_back(0);
  EXPECT_EQ(error_code_of([&] { read_iris(bytes); }), ErrorCode::corrupt_file);
}

TEST(StoredIris, AndItsScoresAreTheSameOnEverySimdTarget) {
  const GrayImage eye = rescale(eye_for(1), 1.3), strip = resize(strip_for(1), 512, 64);
  const auto measure = [&] {
    return std::tuple(record_of(capture_iris(eye)), record_of(capture_iris(strip)), score(eye, strip),
                      score(eye, eye_for(2)));
  };
  const auto expected = measure();
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets);
    EXPECT_TRUE(measure() == expected) << hwy::TargetName(targets & -targets);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace topoprint::test
