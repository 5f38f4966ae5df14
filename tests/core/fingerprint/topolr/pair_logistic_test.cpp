#include "fingerprint/topolr/pair_logistic.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <valarray>

#include "fingerprint/topolr/pair_sampler.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

using Features = std::valarray<double>;

struct People {
  std::vector<std::vector<float>> vectors;
  std::vector<int> identities;

  [[nodiscard]] PairLogistic fit(const PairLogisticOptions& options = {}) const {
    return fit_pair_logistic(std::vector<std::span<const float>>(vectors.begin(), vectors.end()), identities,
                             options);
  }
};

/// Four noisy samples a person. Entries differ widely in scale; one is always 0 and one is large and
/// constant.
People random_people(int count, std::uint64_t seed) {
  Random random(seed);
  People people;
  for (int person = 0; person < count; ++person) {
    std::vector<double> traits(19);
    std::ranges::generate(traits, [&] { return random.normal(); });
    for (int sample = 0; sample < 4; ++sample) {
      auto& vector = people.vectors.emplace_back(std::vector<float>{0, 1234.5F});
      for (std::size_t k = 0; k < traits.size(); ++k) {
        vector.push_back(
            static_cast<float>(std::pow(4.0, k % 7) * (5 + traits[k] + 0.6 * random.normal()) / 10));
      }
      people.identities.push_back(100 - 7 * person);
    }
  }
  return people;
}

Features features_of(const People& people, IndexPair pair) {
  const std::size_t size = people.vectors[0].size();
  Features features(4 * size);
  for (std::size_t k = 0; k < size; ++k) {
    const double u = people.vectors[pair.first][k];
    const double v = people.vectors[pair.second][k];
    features[std::slice(k, 4, size)] = Features{std::abs(u - v), std::min(u, v), std::max(u, v), u * v};
  }
  return features;
}

/// The paper's training as written, on the same draws of pairs, with every feature formed and standardised.
class SlowModel {
 public:
  SlowModel(const People& people, const PairLogisticOptions& options)
      : mean_(4 * people.vectors[0].size()), sd_(mean_), weights_(mean_) {
    Random random(options.seed);
    const PairSampler sampler(people.identities, options.groups);
    const auto sample = sampler.draw_distinct(options.standardizer_pairs, random);
    const auto count = static_cast<double>(sample.size());
    for (const auto pair : sample) mean_ += features_of(people, pair);
    mean_ /= count;
    for (const auto pair : sample) sd_ += std::pow(features_of(people, pair) - mean_, 2.0);
    for (double& sd : sd_) sd = sd < 1e-20 * count ? 1 : std::sqrt(sd / (count - 1));

    for (int round = 0; round < options.rounds; ++round) {
      Features gradient = options.penalty * weights_;
      double bias_gradient = 0;
      for (int i = 0; i < 2 * options.pairs_per_class; ++i) {
        const auto pair = sampler.draw(i < options.pairs_per_class, random);
        const auto features = features_of(people, pair);
        const double label = people.identities[pair.first] == people.identities[pair.second] ? 1 : 0;
        const double share = (probability(features) - label) / (2 * options.pairs_per_class);
        gradient += share * (features - mean_) / sd_;
        bias_gradient += share;
      }
      const int decays = round / options.decay_period;
      const double rate = options.learning_rate * std::pow(options.decay, decays);
      weights_ -= rate * gradient;
      bias_ -= rate * bias_gradient;
    }
  }

  [[nodiscard]] double probability(const Features& features) const {
    return 1 / (1 + std::exp(-bias_ - (weights_ * (features - mean_) / sd_).sum()));
  }

 private:
  Features mean_, sd_, weights_;
  double bias_ = 0;
};

TEST(PairLogistic, MatchesPlainGradientDescentOnUnseenPairs) {
  const auto training = random_people(12, 1);
  const auto unseen = random_people(5, 2);
  for (const int standardizer_pairs : {300, 20'000}) {
    const PairLogisticOptions options{.pairs_per_class = 51, .standardizer_pairs = standardizer_pairs};
    const auto model = training.fit(options);
    const SlowModel slow(training, options);
    for (int u = 0; u < 20; ++u) {
      for (int v = 0; v < 20; ++v) {
        const double probability = pair_probability(model, unseen.vectors[u], unseen.vectors[v]);
        ASSERT_NEAR(probability, slow.probability(features_of(unseen, {u, v})), 1e-5);
        ASSERT_EQ(probability, pair_probability(model, unseen.vectors[v], unseen.vectors[u]));
      }
    }
  }
}

TEST(PairLogistic, LearnsToTellUnseenPeopleApart) {
  const auto model = random_people(40, 3).fit({.pairs_per_class = 200});
  const auto unseen = random_people(50, 4);
  int right = 0;
  for (int first = 0; first < 200; first += 4) {
    right += pair_probability(model, unseen.vectors[first], unseen.vectors[first + 1]) > 0.5 ? 1 : 0;
    right += pair_probability(model, unseen.vectors[first], unseen.vectors[(first + 4) % 200]) < 0.5 ? 1 : 0;
  }
  EXPECT_GE(right, 90);
}

TEST(PairLogistic, DependsOnTheSeedAlone) {
  const auto people = random_people(5, 5);
  EXPECT_EQ(people.fit({.rounds = 3}), people.fit({.rounds = 3}));
  EXPECT_NE(people.fit({.rounds = 3}), people.fit({.rounds = 3, .seed = 2}));
}

TEST(PairSampler, DrawsEachPairWithinAGroupEquallyOften) {
  const std::vector identities{3, 1, 3, 2, 3, 1, 1, 1, 9};
  const std::vector groups{0, 0, 0, 0, 0, 0, 5, 5, 5};
  const PairSampler sampler(identities, groups);
  Random random(6);
  for (const bool genuine : {true, false}) {
    const std::size_t kinds = genuine ? 3 + 1 + 1 : 11 + 2;
    std::map<std::pair<int, int>, int> counts;
    for (std::size_t i = 0; i < 2000 * kinds; ++i) {
      const auto [u, v] = sampler.draw(genuine, random);
      ASSERT_TRUE(u != v && groups[u] == groups[v] && (identities[u] == identities[v]) == genuine);
      ++counts[std::minmax(u, v)];
    }
    EXPECT_EQ(counts.size(), kinds);
    for (const auto& [pair, count] : counts) EXPECT_NEAR(count, 2000, 200);
  }
  for (const std::size_t count : {10, 18, 100}) {
    std::set<std::pair<int, int>> distinct;
    for (const auto [u, v] : sampler.draw_distinct(count, random)) distinct.insert(std::minmax(u, v));
    EXPECT_EQ(distinct.size(), std::min<std::size_t>(count, 18));
  }
}

TEST(PairLogistic, RefusesWhatItCannotLearnFrom) {
  const auto code = [](const People& people, const PairLogisticOptions& options = {.rounds = 1}) {
    return error_code_of([&] { return people.fit(options); });
  };
  const People valid{{{1}, {2}, {3}}, {0, 0, 1}};
  EXPECT_EQ(code(valid), std::nullopt);
  EXPECT_EQ(code({}), ErrorCode::unusable_dataset);
  EXPECT_EQ(code({valid.vectors, {0, 0, 0}}), ErrorCode::unusable_dataset);
  EXPECT_EQ(code({valid.vectors, {0, 1, 2}}), ErrorCode::unusable_dataset);
  EXPECT_EQ(code(valid, {.groups = valid.identities}), ErrorCode::unusable_dataset);
  EXPECT_EQ(code({valid.vectors, {0, 0}}), ErrorCode::invalid_argument);
  EXPECT_EQ(code({{{1}, {2}, {3, 4}}, valid.identities}), ErrorCode::invalid_argument);
  EXPECT_EQ(code({{{1}, {2}, {NAN}}, valid.identities}), ErrorCode::invalid_argument);
  EXPECT_EQ(code(valid, {.pairs_per_class = 0}), ErrorCode::invalid_argument);
  EXPECT_EQ(code(valid, {.learning_rate = NAN}), ErrorCode::invalid_argument);

  const auto model = valid.fit({.rounds = 1});
  for (const auto& wrong : {std::vector<float>{1, 2}, std::vector<float>{NAN}}) {
    EXPECT_EQ(error_code_of([&] { pair_probability(model, valid.vectors[0], wrong); }),
              ErrorCode::invalid_argument);
    EXPECT_EQ(error_code_of([&] { pair_probability(model, wrong, valid.vectors[0]); }),
              ErrorCode::invalid_argument);
  }
}

}  // namespace
}  // namespace topoprint::test
