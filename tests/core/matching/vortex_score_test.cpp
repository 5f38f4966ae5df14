#include <algorithm>
#include <numeric>
#include <string>

#include "base/random.hpp"
#include "image/resample.hpp"
#include "matching/calibration.hpp"
#include "matching/model_data.hpp"
#include "support/data.hpp"
#include "topoprint/matching/matcher.hpp"
#include "topoprint/synthetic/print.hpp"

namespace topoprint::test {
namespace {

GrayImage impression(int finger, int number) {
  return to_gray(synthesize_print({.finger = finger, .impression = number, .quality = 0.9F}));
}

Verdict verdict_on(const GrayImage& a, const GrayImage& b, const Matcher& matcher = Matcher()) {
  return matcher.verify(matcher.extract(a), matcher.extract(b));
}

/// The built-in model, less what a model of format 1 does not have.
Matcher with_first_evidence_only() {
  ModelData data = Model().data();
  std::erase_if(data.methods.at("vortex").parameters,
                [](const auto& entry) { return entry.first != "weights" && entry.first != "bias"; });
  return Matcher({.model = Model(data)});
}

TEST(VortexScore, ASharedPartMakesNoMatchWhereTheRestDisagrees) {
  // Each has its own impression of the shared part. An exact copy would be removed before it was weighed.
  const auto grafted = [&](int finger, int number) {
    const GrayImage shared = to_gray(synthesize_print(
        {.finger = 9, .impression = number, .pose = PrintPose{}, .quality = number == 0 ? 0.9F : 0.6F}));
    GrayImage image = impression(finger, 0);
    std::copy_n(shared.row(90), 160 * image.width, image.row(0));
    return image;
  };
  int fooled = 0;
  for (int finger = 1; finger <= 4; ++finger) {
    const GrayImage a = grafted(finger, 0);
    const GrayImage b = grafted(finger + 4, 1);
    EXPECT_FALSE(verdict_on(a, b).match) << finger;
    fooled += verdict_on(a, b, with_first_evidence_only()).match ? 1 : 0;
  }
  EXPECT_GT(fooled, 0) << "the shared part is too small to test anything";
}

TEST(VortexScore, APatchMatchesItsFingerAndSaysNothingOfAnother) {
  for (int finger = 1; finger <= 3; ++finger) {
    const GrayImage patch = crop(impression(finger, 0), {86, 86}, 128, 128);
    EXPECT_EQ(verdict_on(patch, impression(finger, 1)).decision, Decision::match) << finger;
    EXPECT_EQ(verdict_on(patch, impression(finger + 3, 1)).decision, Decision::inconclusive) << finger;
  }
}

TEST(VortexScore, TheFirstEightPiecesOfEvidenceStillGiveVerdicts) {
  const Matcher matcher = with_first_evidence_only();
  EXPECT_TRUE(verdict_on(impression(1, 0), impression(1, 1), matcher).match);
  EXPECT_FALSE(verdict_on(impression(1, 0), impression(2, 1), matcher).match);
}

TEST(VortexScore, EachFingerOfASlapMatchesItsRolledPrintAndNoOther) {
  SKIP_WITHOUT_REFERENCE_DATA();
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "too slow under a sanitizer";
#endif
  const Matcher matcher;
  const auto position = [&](int number) {
    const std::string name = (number < 10 ? "0" : "") + std::to_string(number);
    return matcher.extract(
        read_gray(reference_path("data/nist_reference/decoded/position_" + name + ".png")));
  };
  const Template right = position(13);
  const Template left = position(14);
  for (int finger = 1; finger <= 10; ++finger) {
    const Template rolled = position(finger);
    EXPECT_EQ(rolled.captures().size(), 1U) << finger;
    EXPECT_EQ(matcher.verify(right, rolled).match, finger >= 2 && finger <= 5) << finger;
    EXPECT_EQ(matcher.verify(left, rolled).match, finger >= 7) << finger;
  }
}

TEST(Calibration, OnlyIndependentPairsLowerTheFloor) {
  std::vector<double> scores(20'000);
  std::iota(scores.begin(), scores.end(), 0);
  EXPECT_EQ(calibrate({scores}).floor(), 1e-5);
  EXPECT_EQ(calibrate({scores}, 9'000).floor(), 1e-4);
}

TEST(Calibration, AHandfulOfPairsIsNoSensor) {
  Random random(1);
  const auto scores = [&](std::size_t count, double spread) {
    std::vector<double> drawn(count);
    for (double& score : drawn) score = spread * random.normal();
    return drawn;
  };
  const auto large = scores(3000, 1);
  EXPECT_EQ(calibrate({large, scores(12, 3)}).scores, calibrate({large}).scores);
  EXPECT_GT(calibrate({large, scores(600, 3), scores(600, 3)}).score_at(1e-3),
            1.5 * calibrate({large}).score_at(1e-3));
  EXPECT_NEAR(calibrate({scores(300, 1), scores(300, 1)}).score_at(0.1), 1.28, 0.15);
}

}  // namespace
}  // namespace topoprint::test
