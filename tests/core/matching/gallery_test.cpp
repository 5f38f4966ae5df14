#include "topoprint/matching/gallery.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <utility>

#include "fingerprint/photo/photo.hpp"
#include "fingerprint/vortex/screen.hpp"
#include "matching/model_data.hpp"
#include "samples.hpp"

namespace topoprint::test {
namespace {

constexpr int kFingers = 10;

std::string name_of(int finger, int impression) {
  return std::to_string(finger) + "_" + std::to_string(impression);
}

/// Two impressions of each sample finger, and of each mirrored, which makes a stranger of it.
const std::vector<std::pair<std::string, Template>>& enrolled() {
  static const auto entries = [] {
    std::vector<std::pair<std::string, Template>> made;
    for (int finger = 1; finger <= kFingers; ++finger) {
      for (const int impression : {1, 2}) {
        const GrayImage image = sample_image("prints/" + name_of(finger, impression));
        made.emplace_back(std::to_string(finger), Matcher().extract(image));
        made.emplace_back("mirrored " + std::to_string(finger), Matcher().extract(mirror_image(image)));
      }
    }
    return made;
  }();
  return entries;
}

Gallery gallery_for(const Matcher& matcher) {
  Gallery gallery(matcher);
  for (const auto& [subject, impression] : enrolled()) gallery.add(subject, impression);
  return gallery;
}

TEST(Gallery, ScreeningKeepsWhatTheExhaustiveSearchFindsFirst) {
  const Gallery gallery = gallery_for(Matcher());
  ASSERT_LT(vortex_shortlist_size(gallery.size()), gallery.size() * 2 / 3);
  for (int finger = 1; finger <= kFingers; ++finger) {
    const Template probe = sample_template(name_of(finger, 3));
    std::size_t compared = 0;
    const Execution counting{.threads = 1, .progress = [&](std::string_view stage, std::size_t, std::size_t) {
                               compared += stage == "Comparing" ? 1 : 0;
                             }};
    const auto screened = gallery.search(probe, {}, counting);
    EXPECT_EQ(std::exchange(compared, 0), vortex_shortlist_size(gallery.size()));
    const auto exhaustive = gallery.search(probe, {.exhaustive = true}, counting);
    EXPECT_EQ(compared, gallery.size());
    EXPECT_EQ(screened[0].subject, std::to_string(finger));
    EXPECT_EQ(screened[0].index, exhaustive[0].index);
    EXPECT_EQ(screened[0].verdict.fmr, exhaustive[0].verdict.fmr);
    EXPECT_TRUE(screened[0].verdict.match);
  }
}

TEST(Gallery, ListsEachSubjectOnceAndAllowsForAllThatWasSearched) {
  Gallery gallery = gallery_for(Matcher());
  const Template probe = sample_template("4_3");
  gallery.add("an eye", Matcher().extract(sample_image("irises/1_1")));
  const auto candidates = gallery.search(probe, {.top = 100});
  EXPECT_EQ(candidates.size(), 2U * kFingers);
  const Verdict pair = Matcher().verify(probe, enrolled()[candidates[0].index].second);
  EXPECT_EQ(candidates[0].verdict.score, pair.score);
  EXPECT_NEAR(candidates[0].verdict.fmr, 1 - std::pow(1 - pair.fmr, 4 * kFingers), 1e-12);

  EXPECT_EQ(gallery.search(Matcher().extract(sample_image("irises/1_2"))).size(), 1U);
  EXPECT_EQ(gallery.remove("4"), 2U);
  EXPECT_EQ(gallery.subjects().size(), 2U * kFingers);
  EXPECT_FALSE(gallery.search(probe)[0].verdict.match);
  EXPECT_TRUE(Gallery().search(probe).empty());
}

TEST(Gallery, IsAsStrictAsItsMatcher) {
  const Template probe = sample_template("4_3");
  const auto accepted = [&](double for_pair, const SearchOptions& options = {}) {
    return gallery_for(Matcher({.fmr = for_pair})).search(probe, options)[0].verdict.accepted_fmr;
  };
  EXPECT_NEAR(accepted(1e-6), 1 - std::pow(1 - 1e-6, 4 * kFingers), 1e-12);
  EXPECT_EQ(accepted(0.5), kDefaultSearchFmr);
  EXPECT_EQ(accepted(1e-6, {.fmr = 0.1}), 0.1);
}

/// As if it had been trained on a few hundred pairs.
Model with_floor(double floor) {
  ModelData data = Model().data();
  Calibration& calibration = data.methods.at("vortex").calibration;
  const double last = calibration.score_at(floor);
  while (calibration.rates.back() <= floor) {
    calibration.rates.pop_back();
    calibration.scores.pop_back();
  }
  calibration.rates.push_back(floor);
  calibration.scores.push_back(last);
  return Model(data);
}

TEST(Gallery, ItsOwnStrangersCarryTheRatePastTheFloor) {
  Gallery gallery = gallery_for(Matcher({.model = with_floor(1e-3)}));
  const Template probe = sample_template("4_1");
  const Verdict own = gallery.search(probe)[0].verdict;
  EXPECT_TRUE(own.match);
  EXPECT_LE(own.fmr, kDefaultSearchFmr);
  gallery.remove("4");
  EXPECT_FALSE(gallery.search(probe)[0].verdict.match);
}

TEST(Gallery, WithNoStrangersToCarryItTheAnswerIsInconclusive) {
  Gallery gallery(Matcher({.model = with_floor(1e-3)}));
  const Template probe = sample_template("4_1");
  for (int copy = 0; copy < 30; ++copy) gallery.add(std::to_string(copy), probe);
  EXPECT_EQ(gallery.search(probe)[0].verdict.decision, Decision::inconclusive);
}

}  // namespace
}  // namespace topoprint::test
