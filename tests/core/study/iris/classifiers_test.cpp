#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "base/random.hpp"
#include "study/iris/linear_svm.hpp"
#include "study/iris/min_max.hpp"
#include "study/iris/multinomial_logistic.hpp"
#include "study/iris/nearest_neighbors.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

constexpr int kClasses = 4;
constexpr int kFeatures = 5;

struct Clouds {
  Grid<float> samples;
  std::vector<int> labels;
};

/// Unit Gaussians, each `apart` along its own axis. The first class has a sample more than the others.
Clouds clouds(std::uint64_t seed, float apart) {
  Random random(seed);
  Clouds data{.samples = {kFeatures, 41}};
  for (float& value : data.samples.values) value = static_cast<float>(random.normal());
  for (int y = 0; y < data.samples.height; ++y)
    data.samples(data.labels.emplace_back(y % kClasses), y) += apart;
  return data;
}

TEST(MinMax, ScalesByTheFittedRangeWithoutClipping) {
  const auto scaler = fit_min_max(grid_of<float>({{1, 7}, {5, 7}, {2, 7}}));
  EXPECT_EQ(scale_features(scaler, grid_of<float>({{2, 7}, {9, 8}})), grid_of<float>({{0.25, 0}, {2, 1}}));
}

TEST(Classifiers, SeparateDistantClouds) {
  const auto [known, labels] = clouds(1, 12);
  const auto fresh = clouds(2, 12);
  EXPECT_EQ(classify(fit_multinomial_logistic(known, labels), fresh.samples), fresh.labels);
  EXPECT_EQ(classify(fit_linear_svm(known, labels), fresh.samples), fresh.labels);
  EXPECT_EQ(classify_by_nearest(known, labels, fresh.samples), fresh.labels);
}

TEST(MultinomialLogistic, ReachesAStationaryPointOfTheObjective) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const auto [samples, labels] = clouds(seed, 1.5);
    const auto weights = fit_multinomial_logistic(samples, labels, {.c = 2, .tolerance = 0}).weights;
    Grid<double> gradient(kClasses, kFeatures + 1);
    std::copy_n(weights.row(0), kClasses * kFeatures, gradient.row(0));  // The penalty's, biases aside.
    for (int y = 0; y < samples.height; ++y) {
      const auto input = [&, row = samples.row(y)](int j) { return j < kFeatures ? row[j] : 1.0; };
      std::array<double, kClasses> odds{};
      for (int k = 0; k < kClasses; ++k) {
        for (int j = 0; j <= kFeatures; ++j) odds[k] += weights(k, j) * input(j);
        odds[k] = std::exp(odds[k]);
      }
      const double total = std::accumulate(odds.begin(), odds.end(), 0.0);
      for (int k = 0; k < kClasses; ++k) {
        for (int j = 0; j <= kFeatures; ++j)
          gradient(k, j) += 2 * (odds[k] / total - (k == labels[y])) * input(j);
      }
    }
    // It starts near 30. A float objective cannot resolve much below this.
    for (const double slope : gradient.values) EXPECT_NEAR(slope, 0, 0.01);
  }
}

/// A feasible dual point whose value meets the primal objective is the optimum.
void expect_no_duality_gap(const LinearSvm& model, int a, int b, double c) {
  const auto sign = [&](int i) { return (model.labels[i] == a) - (model.labels[i] == b); };
  std::vector<double> w(kFeatures);
  double total = 0, balance = 0, hinge = 0;
  for (int i = 0; i < model.samples.height; ++i) {
    const double multiplier = sign(i) == 0 ? 0 : model.multipliers(sign(i) > 0 ? b : a, i);
    EXPECT_LE(multiplier, c);
    total += multiplier;
    balance += sign(i) * multiplier;
    for (int j = 0; j < kFeatures; ++j) w[j] += sign(i) * multiplier * model.samples(j, i);
  }
  for (int i = 0; i < model.samples.height; ++i) {
    const double decision =
        std::inner_product(w.begin(), w.end(), model.samples.row(i), double{model.bias(b, a)});
    if (sign(i) != 0) hinge += std::max(0.0, 1 - sign(i) * decision);
  }
  const double half_square = std::inner_product(w.begin(), w.end(), w.begin(), 0.0) / 2;
  EXPECT_NEAR(balance, 0, 1e-5);
  EXPECT_NEAR(half_square + c * hinge, total - half_square, 1e-3);
}

TEST(LinearSvm, ClosesTheDualityGapOfEveryContest) {
  for (const double c : {1.0 / 128, 1.0}) {
    auto [samples, labels] = clouds(4, 1.5);
    std::copy_n(samples.row(0), kFeatures, samples.row(1));  // One point under two labels.
    const auto model = fit_linear_svm(samples, labels, {.c = c, .tolerance = 1e-5});
    for (int a = 0; a < kClasses; ++a) {
      for (int b = 0; b < a; ++b) expect_no_duality_gap(model, a, b, c);
    }
  }
}

TEST(NearestNeighbors, TakesTheNearestAndTheLowestLabelAmongEquals) {
  const auto known = grid_of<float>({{0}, {2}, {3}, {10}});
  EXPECT_EQ(classify_by_nearest(known, std::vector{1, 0, 0, 1}, grid_of<float>({{0.5}, {1}, {6}, {7}})),
            (std::vector{1, 0, 0, 1}));
}

TEST(Classifiers, RefuseBadArguments) {
  const Grid<float> two(3, 2);
  const std::vector labels{0, 1};
  const std::vector<std::function<void()>> mistakes{
      [&] { fit_multinomial_logistic(two, std::vector{0}); },
      [&] { fit_multinomial_logistic(two, std::vector{0, 2}); },
      [&] { classify(fit_multinomial_logistic(two, labels), Grid<float>(4, 1)); },
      [&] { fit_linear_svm(two, std::vector{-1, 0}); },
      [&] { classify(fit_linear_svm(two, labels), Grid<float>(3, 1, NAN)); },
      [&] { classify_by_nearest(two, labels, Grid<float>(2, 2)); },
      [&] { scale_features(fit_min_max(two), Grid<float>(2, 2)); }};
  for (const auto& mistake : mistakes) EXPECT_EQ(error_code_of(mistake), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
