#include <limits>
#include <string>
#include <vector>

#include "fingerprint/vortex/screen.hpp"
#include "image/resample.hpp"
#include "prints.hpp"

namespace topoprint::test {
namespace {

constexpr int kFingers = 6;

/// Two impressions of each finger, side by side.
const std::vector<VortexPrint>& gallery() {
  static const auto prints = [] {
    std::vector<VortexPrint> all(std::size_t{2} * kFingers);
    for (int i = 0; i < 2 * kFingers; ++i)
      all[i] = extract_vortex_print(gray_print({.finger = i / 2, .impression = i % 2}));
    return all;
  }();
  return prints;
}

TEST(VortexComparison, TellsFingersApartAndIsExactlySymmetric) {
  for (int i = 0; i < 2 * kFingers; ++i) {
    for (int j = 0; j <= i; ++j) {
      const VortexEvidence evidence = compare_vortex_prints(gallery()[i], gallery()[j]);
      EXPECT_EQ(evidence, compare_vortex_prints(gallery()[j], gallery()[i]));
      EXPECT_EQ(evidence, match_vortex_prints(gallery()[i], gallery()[j]).evidence);
      EXPECT_TRUE(std::ranges::all_of(evidence, [](float value) { return std::isfinite(value); }));
      EXPECT_EQ(plain_score(gallery()[i], gallery()[j]) > kClearMatch, i / 2 == j / 2) << i << ' ' << j;
    }
  }
}

TEST(VortexComparison, AblationsLeaveOutWhatTheyName) {
  const auto& prints = gallery();
  const VortexEvidence blind = compare_vortex_prints(prints[0], prints[1], {.phase_check = false});
  for (const char* name : {"phase_odds", "locked_vortices", "in_phase_share", "incoherent_share"}) {
    EXPECT_EQ(evidence_named(blind, name), 0) << name;
  }
  EXPECT_GT(plain_score(prints[0], prints[1], {.phase_check = false}),
            plain_score(prints[0], prints[2], {.phase_check = false}));
  EXPECT_GT(evidence_named(compare_vortex_prints(prints[0], prints[0], {.robustness_weights = false}),
                           "matched_vortices"),
            evidence_named(compare_vortex_prints(prints[0], prints[0]), "matched_vortices"));
}

TEST(VortexComparison, MatchesAnotherImpressionTurnedScaledOrInverted) {
  const GrayImage image = gray_print({.finger = 1, .impression = 1});
  const auto score = [](const GrayImage& other) {
    return plain_score(gallery()[2], extract_vortex_print(other));
  };
  EXPECT_GT(score(map_pixels([](float value) { return 255 - value; }, image)), 0.95 * score(image));
  for (const double degrees : {37, 90, 180, 251})
    EXPECT_GT(score(rotate(image, degrees * kHalfTurn / 180, 255)), kClearMatch) << degrees;
  for (const double zoom : {0.5, 0.7, 0.85, 1.1, 1.2, 1.5, 2.0, 3.0})
    EXPECT_GT(score(rescale(image, zoom)), kClearMatch) << zoom;
}

TEST(VortexComparison, SaysWhetherItTookOnePrintAsANegative) {
  const GrayImage image = gray_print({.finger = 1, .impression = 1});
  const VortexPrint negative =
      extract_vortex_print(map_pixels([](float value) { return 255 - value; }, image));
  EXPECT_FALSE(match_vortex_prints(gallery()[2], extract_vortex_print(image)).negative);
  EXPECT_TRUE(match_vortex_prints(gallery()[2], negative).negative);
  EXPECT_TRUE(match_vortex_prints(negative, gallery()[2]).negative);
}

TEST(VortexComparison, FindsAPrintOnALargePage) {
  const Pixel corner{1203, 1511};
  const GrayImage page =
      crop(gray_print({.finger = 1, .impression = 1}), {-corner.x, -corner.y}, 1700, 2200, 255.0F);
  const VortexPrint found = extract_vortex_print(page);
  EXPECT_GT(plain_score(gallery()[2], found), kClearMatch);
  const VortexPose pose = match_vortex_prints(gallery()[3], found).pose;
  EXPECT_LT(distance_between(pose.shift, {static_cast<float>(corner.x), static_cast<float>(corner.y)}), 1.5);
}

/// Expects a match to follow `truth`, which takes a place in image a to image b.
void expect_to_follow(const VortexPrint& a, const VortexPrint& b, auto truth) {
  const VortexMatch match = match_vortex_prints(a, b);
  ASSERT_TRUE(match.aligned);
  double error = 0;
  double coherence = 0;
  double mass = 0;
  for (std::size_t i = 0; i < match.warp.size(); ++i) {
    const Pixel cell = match.warp.pixel_at(i);
    const Point place = match.placement.to_image({static_cast<float>(cell.x), static_cast<float>(cell.y)});
    error += match.overlap.values[i] * distance_between(match.warp.values[i], truth(place));
    coherence += match.overlap.values[i] * match.coherence.values[i];
    mass += match.overlap.values[i];
  }
  EXPECT_LT(error / mass, 2);
  EXPECT_GT(coherence / mass, 0.9);
  EXPECT_GT(match.pairs.size(), std::min(a.vortices.size(), b.vortices.size()) / 2);
  for (const VortexPair& pair : match.pairs) {
    if (pair.strength < 0.5) continue;
    EXPECT_LT(distance_between(truth(place_of(a.vortices[pair.a])), place_of(b.vortices[pair.b])), 9);
  }
}

TEST(VortexComparison, RecoversAKnownStretchInBothDirections) {
  const auto bend = [](Point p) { return Point{p.x + 14 * std::sin(p.y / 90), 1.15F * p.y - 20}; };
  const auto unbend = [](Point p) {
    const float y = (p.y + 20) / 1.15F;
    return Point{p.x - 14 * std::sin(y / 90), y};
  };
  const GrayImage image = gray_print({.finger = 4, .quality = 1});
  const VortexPrint plain = extract_vortex_print(image);
  const VortexPrint bent = extract_vortex_print(paint(320, 330, [&](float x, float y) {
    const Point source = unbend({x, y});
    return sample_bilinear(image, source.x, source.y);
  }));
  expect_to_follow(plain, bent, bend);
  expect_to_follow(bent, plain, unbend);
}

TEST(VortexComparison, ReportsThePose) {
  const GrayImage image = gray_print({.finger = 5});
  const VortexPose pose = match_vortex_prints(extract_vortex_print(image),
                                              extract_vortex_print(rescale(rotate(image, 0.7, 255), 1.5)))
                              .pose;
  EXPECT_NEAR(pose.rotation, 0.7, 0.01);
  EXPECT_NEAR(pose.scale, 1.5, 0.02);
}

TEST(VortexComparison, RefusesDamagedPrints) {
  std::vector<VortexPrint> damaged(4, gallery()[0]);
  damaged[0] = {};
  damaged[1].descriptors.pop_back();
  damaged[2].vortices[0].x = std::numeric_limits<float>::quiet_NaN();
  damaged[3].wave.width += 1;
  for (const VortexPrint& print : damaged) {
    EXPECT_EQ(error_code_of([&] { compare_vortex_prints(print, gallery()[1]); }),
              ErrorCode::invalid_argument);
    EXPECT_EQ(error_code_of([&] { vortex_code(print); }), ErrorCode::invalid_argument);
  }
}

TEST(VortexScreening, RanksTheMateFirst) {
  for (int probe = 0; probe < kFingers; ++probe) {
    const VortexProbe sought(gallery()[2 * probe]);
    const auto likeness = [&](int finger) { return sought.likeness(vortex_code(gallery()[2 * finger + 1])); };
    for (int other = 0; other < kFingers; ++other)
      EXPECT_EQ(likeness(other) >= likeness(probe), other == probe);
  }
}

TEST(VortexComparison, SeparatesRealFingers) {
  SKIP_WITHOUT_REFERENCE_DATA();
  std::vector<VortexPrint> prints;
  for (int i = 0; i < 20; ++i) {
    const std::string name = std::to_string(101 + i / 2) + "_" + std::to_string(1 + i % 2) + ".tif";
    prints.push_back(extract_vortex_print(read_gray(reference_path("data/fvc2002_db1_b/" + name))));
  }
  float worst_genuine = std::numeric_limits<float>::max();
  float best_impostor = 0;
  for (int i = 0; i < 20; ++i) {
    for (int j = 0; j < i; ++j) {
      const float score = plain_score(prints[i], prints[j]);
      if (i / 2 == j / 2) worst_genuine = std::min(worst_genuine, score);
      if (i / 2 != j / 2) best_impostor = std::max(best_impostor, score);
    }
  }
  EXPECT_GT(worst_genuine, best_impostor);
}

}  // namespace
}  // namespace topoprint::test
