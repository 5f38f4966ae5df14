#include "fingerprint/paper/lpot.hpp"

#include <numeric>

#include "base/dense.hpp"
#include "fingerprint/paper/prints.hpp"
#include "image/transpose.hpp"
#include "topoprint/topology/vectorize.hpp"

namespace topoprint::test {
namespace {

PaperStages stages_of(std::uint64_t seed, std::size_t anchor_count = 64) {
  return trace_paper_stages(speckled_ridge_map(seed), {.anchor_count = anchor_count});
}

/// An anchor's whole descriptor, with its weighted position at the end.
std::vector<float> full_descriptor(const PaperStages& stages, std::size_t anchor) {
  std::vector<float> descriptor;
  for (const auto* channel : {&stages.ridge, &stages.valley}) {
    const auto image = persistence_image(
        channel->local[anchor], {.birth_high = 20, .max_persistence = 20, .bins = 30, .sigma = 0.25});
    const float length = std::sqrt(dot(image.values, image.values));
    for (const float bin : image.values) descriptor.push_back(length > 0 ? bin / length : 0);
  }
  for (const auto axis : {&Pixel::x, &Pixel::y}) {
    double offset = 0;
    for (const Pixel other : stages.anchors) offset += stages.anchors[anchor].*axis - other.*axis;
    descriptor.push_back(
        static_cast<float>(std::sqrt(6) * offset / static_cast<double>(stages.anchors.size()) / 150));
  }
  return descriptor;
}

TEST(Lpot, CostsAreThoseOfTheFullDescriptors) {
  const auto a = stages_of(1, 13);
  const auto b = stages_of(2, 21);
  const auto costs = match_lpot(lpot_features(a), lpot_features(b)).costs;
  ASSERT_EQ(costs.height, 13);
  ASSERT_EQ(costs.width, 21);
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const auto [column, row] = costs.pixel_at(i);
    EXPECT_NEAR(costs.values[i], squared_distance(full_descriptor(a, row), full_descriptor(b, column)), 1e-5);
  }
}

TEST(Lpot, ExchangingThePrintsChangesNoBit) {
  Random random(1);
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const auto a = lpot_features(stages_of(seed));
    const auto b = lpot_features(stages_of(100 + seed, seed % 2 == 0 ? 64 : 40));
    const LpotOptions slid{.geometry_weight = random.uniform(0, 50),
                           .epsilon = std::pow(10, random.uniform(-4, 0)),
                           .dustbin_mass = random.uniform(),
                           .dustbin_cost = random.uniform(0, 3),
                           .rounds = static_cast<int>(random.below(100))};
    for (const auto& options :
         {LpotOptions{}, {.dustbin_mass = 0}, {.channels = LpotChannels::valley}, slid}) {
      const auto forward = match_lpot(a, b, options);
      const auto backward = match_lpot(b, a, options);
      EXPECT_LT(forward.score, 0);
      EXPECT_EQ(forward.score, lpot_score(a, b, options));
      EXPECT_EQ(forward.score, lpot_score(b, a, options));
      EXPECT_EQ(forward.plan, transpose(backward.plan));
      EXPECT_EQ(forward.costs, transpose(backward.costs));
      EXPECT_EQ(forward.dustbin_share, backward.dustbin_share);
    }
  }
}

TEST(Lpot, ThePlanExplainsTheScore) {
  const auto match = match_lpot(lpot_features(stages_of(3, 30)), lpot_features(stages_of(4)));
  ASSERT_EQ(match.plan.height, 31);
  ASSERT_EQ(match.plan.width, 65);
  double matched = 0;
  double cost = 0;
  for (std::size_t i = 0; i < match.costs.size(); ++i) {
    const auto [x, y] = match.costs.pixel_at(i);
    matched += match.plan(x, y);
    cost += match.plan(x, y) * match.costs(x, y);
  }
  EXPECT_NEAR(std::reduce(match.plan.values.begin(), match.plan.values.end(), 0.0), 1, 1e-5);
  EXPECT_NEAR(match.dustbin_share, 1 - matched / 0.8, 1e-4);
  EXPECT_NEAR(match.score, -cost - 2 * 0.4 * (0.8 - matched), 1e-4);
}

TEST(Lpot, APrintMatchesItselfAnchorForAnchor) {
  const auto features = lpot_features(stages_of(5));
  const auto match = match_lpot(features, features, {.epsilon = 1e-5});
  for (int i = 0; i < 64; ++i) EXPECT_NEAR(match.plan(i, i), 0.8 / 64, 1e-4);
  EXPECT_NEAR(match.score, 0, 1e-5);
  EXPECT_NEAR(match.dustbin_share, 0, 1e-6);
}

TEST(Lpot, RefusesBadOptionsAndDamagedFeatures) {
  const auto features = lpot_features(stages_of(6, 5));
  for (const auto& options : {LpotOptions{.geometry_weight = -1},
                              {.geometry_weight = NAN},
                              {.epsilon = 0},
                              {.dustbin_mass = 2},
                              {.rounds = -1}}) {
    EXPECT_EQ(error_code_of([&] { lpot_score(features, features, options); }), ErrorCode::invalid_argument);
  }
  std::vector<LpotFeatures> damaged(4, features);
  damaged[0] = {};
  damaged[1].positions.pop_back();
  damaged[2].ridge.bins.push_back(899);
  damaged[3].positions[0].x = NAN;
  for (const auto& other : damaged) {
    EXPECT_EQ(error_code_of([&] { lpot_score(features, other); }), ErrorCode::invalid_argument);
  }
}

}  // namespace
}  // namespace topoprint::test
