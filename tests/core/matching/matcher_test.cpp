#include <gtest/gtest.h>

#include <cmath>
#include <tuple>

#include "image/resample.hpp"
#include "matching/extraction.hpp"
#include "samples.hpp"

namespace topoprint::test {
namespace {

using testing::IsSubstring;

/// As if one image had shown all these fingers.
Template joined(const std::vector<Template>& fingers) {
  TemplateData data;
  for (const Template& finger : fingers) data.captures.push_back(finger.data().captures.front());
  return Template(data);
}

TEST(Matcher, GivesEveryFingerprintMethodASymmetricVerdict) {
  const Template a = sample_template("1_1", "lpot"), b = sample_template("1_2", "lpot");
  for (const Method* method : select_methods(std::vector<std::string>{"all"}, false)) {
    const Matcher matcher({.method = std::string(method->name)});
    const Verdict forward = matcher.verify(a, b);
    EXPECT_EQ(forward.score, matcher.verify(b, a).score) << method->name;
    EXPECT_GE(forward.fmr, Model().data().fitted(method->name).calibration.floor());
    EXPECT_EQ(forward.match, forward.fmr <= kDefaultFmr);
    EXPECT_NE(matcher.verify(a, a).decision, Decision::different) << method->name;
  }
}

TEST(Matcher, HasThreeAnswers) {
  const Matcher matcher;
  const Template print = sample_template("1_1");
  EXPECT_EQ(matcher.verify(print, sample_template("1_2")).decision, Decision::match);
  const Verdict stranger = matcher.verify(print, sample_template("2_1"));
  EXPECT_EQ(stranger.decision, Decision::different);
  EXPECT_TRUE(stranger.reason.empty());

  // Two scraps of one finger, with no skin in common.
  const GrayImage whole = sample_image("prints/1_1");
  const Verdict scraps = matcher.verify(matcher.extract(crop(whole, {80, 20}, 140, 120)),
                                        matcher.extract(crop(whole, {80, 155}, 140, 120)));
  EXPECT_EQ(scraps.decision, Decision::inconclusive);
  EXPECT_FALSE(scraps.match);
  EXPECT_PRED_FORMAT2(IsSubstring, "Too little", std::string(scraps.reason));
}

TEST(Matcher, ChoosesTheMethodByWhatTheImagesShow) {
  const Matcher matcher;
  const Template eye = matcher.extract(sample_image("irises/1_1"));
  const Verdict verdict = matcher.verify(eye, matcher.extract(sample_image("irises/1_2")));
  EXPECT_EQ(verdict.method, "iris-euler");
  EXPECT_TRUE(verdict.match);
  EXPECT_PRED_FORMAT2(IsSubstring, "an eye and the second a finger",
                      message_of([&] { std::ignore = matcher.verify(eye, sample_template("1_1")); }));
  EXPECT_PRED_FORMAT2(IsSubstring, "vortex needs a finger",
                      message_of([&] { std::ignore = Matcher({.method = "vortex"}).verify(eye, eye); }));
}

TEST(Matcher, TakesARowOfPrintsForFingersAndAnEnlargedStripForAnIris) {
  GrayImage row(900, 300);
  for (int finger = 0; finger < 3; ++finger) {
    const GrayImage print = sample_image("prints/" + std::to_string(finger + 1) + "_1");
    for (int y = 0; y < print.height; ++y) std::copy_n(print.row(y), print.width, &row(300 * finger, y));
  }
  EXPECT_TRUE(Matcher().verify(Matcher().extract(row), sample_template("2_2")).match);
  EXPECT_EQ(Matcher().extract(rescale(sample_image("irises/1_1"), 4)).captures()[0].kind, CaptureKind::strip);
}

TEST(Matcher, RefusesATemplateThatTheModelWasNotFittedTo) {
  const Template cubical = extract_template(sample_image("prints/1_1"), {&find_method("lpot")},
                                            Model().data(), {.complex = Complex::cubical});
  const auto verify = [](const char* method, const Template& a) {
    return Matcher({.method = method}).verify(a, a);
  };
  EXPECT_PRED_FORMAT2(IsSubstring, "with the cubical complex", message_of([&] { verify("lpot", cubical); }));
  EXPECT_EQ(verify("dt-l2-50", cubical).score, 0);
  EXPECT_PRED_FORMAT2(IsSubstring, "not extracted for lpot",
                      message_of([&] { verify("lpot", sample_template("1_1")); }));

  TemplateData later = sample_template("1_1").data();
  ++later.captures[0].parts[0].revision;
  EXPECT_PRED_FORMAT2(IsSubstring, "use a newer Topoprint",
                      message_of([&] { verify("vortex", Template(later)); }));
}

TEST(Matcher, TriesEachFingerAndAllowsForTheirNumber) {
  const Matcher matcher;
  const Template probe = sample_template("2_2"), owner = sample_template("2_1");
  const Verdict alone = matcher.verify(probe, owner);
  const Verdict among =
      matcher.verify(probe, joined({sample_template("1_1"), owner, sample_template("3_1")}));
  EXPECT_EQ(among.score, alone.score);
  EXPECT_EQ(among.capture_b, 1U);
  EXPECT_EQ(among.tries, 3U);
  EXPECT_NEAR(among.fmr, 1 - std::pow(1 - alone.fmr, 3), 1e-12);
}

TEST(Matcher, TwoImagesOfSeveralFingersMustShareTwo) {
  const Template hand = joined({sample_template("1_1"), sample_template("2_1"), sample_template("3_1")});
  const Template one_shared = joined({sample_template("4_2"), sample_template("2_2")});
  const Template two_shared =
      joined({sample_template("3_2"), sample_template("4_2"), sample_template("2_2")});
  EXPECT_FALSE(Matcher().verify(hand, one_shared).match);
  EXPECT_TRUE(Matcher().verify(hand, two_shared).match);
  EXPECT_EQ(Matcher().verify(hand, two_shared).score, Matcher().verify(two_shared, hand).score);
}

}  // namespace
}  // namespace topoprint::test
