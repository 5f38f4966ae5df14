#include "learn/pca.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

/// Samples around (3, 3, …) that span `rank` random directions of falling strength.
Grid<float> low_rank_samples(int count, int features, int rank) {
  Random random(count);
  Grid<float> samples(features, count, 3);
  for (int k = 0; k < rank; ++k) {
    std::vector<double> direction(features);
    for (double& entry : direction) entry = random.normal() / (1 + 0.1 * k);
    for (int y = 0; y < count; ++y) {
      const double amount = random.normal();
      for (int x = 0; x < features; ++x) samples(x, y) += static_cast<float>(amount * direction[x]);
    }
  }
  return samples;
}

/// The definition: orthonormal eigenvectors of the scatter matrix, whose eigenvalues `explained` gives.
void expect_principal_axes(const Grid<float>& samples, const Pca& pca) {
  double total = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    total += std::pow(samples.values[i] - pca.mean[i % samples.width], 2);
  }
  const auto scores = project(pca, samples);
  ASSERT_EQ(pca.scores.size(), scores.size());
  for (std::size_t i = 0; i < scores.size(); ++i) ASSERT_NEAR(pca.scores.values[i], scores.values[i], 1e-3);
  for (int k = 0; k < pca.components.height; ++k) {
    const float* axis = pca.components.row(k);
    for (int j = 0; j <= k; ++j) {
      ASSERT_NEAR(std::inner_product(axis, axis + samples.width, pca.components.row(j), 0.0), j == k, 1e-4);
    }
    for (int x = 0; x < samples.width; ++x) {
      double scattered = 0;
      for (int y = 0; y < samples.height; ++y) scattered += (samples(x, y) - pca.mean[x]) * scores(k, y);
      ASSERT_NEAR(scattered / total, pca.explained[k] * axis[x], 1e-5);
    }
  }
  EXPECT_TRUE(std::ranges::is_sorted(pca.explained, std::greater()));
}

double explained_by(const Pca& pca) {
  return std::accumulate(pca.explained.begin(), pca.explained.end(), 0.0);
}

TEST(Pca, FindsThePrincipalAxesOfTallAndWideData) {
  for (const auto& samples : {low_rank_samples(150, 70, 70), low_rank_samples(70, 150, 90)}) {
    const Pca pca = fit_pca(samples, {.components = 30});
    ASSERT_EQ(pca.components.height, 30);
    expect_principal_axes(samples, pca);
  }
}

TEST(Pca, KeepsTheFewestComponentsThatExplainTheVariance) {
  const Pca pca = fit_pca(low_rank_samples(80, 60, 60), {.variance = 0.9});
  EXPECT_GE(explained_by(pca), 0.9);
  EXPECT_LT(explained_by(pca) - pca.explained.back(), 0.9);
}

TEST(Pca, StopsAtTheRank) {
  for (const auto& samples : {low_rank_samples(90, 40, 7), low_rank_samples(40, 90, 7)}) {
    const Pca pca = fit_pca(samples, {.components = 50});
    EXPECT_EQ(pca.components.height, 7);
    EXPECT_NEAR(explained_by(pca), 1, 1e-5);
    expect_principal_axes(samples, pca);
  }
  for (const auto& constant : {Grid<float>(5, 3, 2), Grid<float>(3, 5, 2), Grid<float>(1, 1, 2)}) {
    const auto scores = project(fit_pca(constant), constant);
    EXPECT_EQ(scores.width, 0);
    EXPECT_EQ(scores.height, constant.height);
  }
}

TEST(Pca, SeparatesEqualEigenvalues) {
  Grid<float> corners(40, 40);
  for (int i = 0; i < 40; ++i) corners(i, i) = 1;
  Grid<float> cross(20, 40);
  for (int i = 0; i < 40; ++i) cross(i / 2, i) = i % 2 == 0 ? 1 : -1;
  for (const auto& [samples, rank] : {std::pair(corners, 39), std::pair(cross, 20)}) {
    const Pca pca = fit_pca(samples, {.variance = 1});
    EXPECT_EQ(pca.components.height, rank);
    expect_principal_axes(samples, pca);
  }
}

TEST(Pca, SeparatesCloseEigenvaluesAndUnrelatedFeatures) {
  for (const float step : {1e-7F, 1e-5F, 0.1F}) {
    Grid<float> cross(100, 200);
    for (int i = 0; i < 200; ++i) cross(i / 2, i) = (i % 2 == 0 ? 1 : -1) * (1 + step * (i - i % 2));
    expect_principal_axes(cross, fit_pca(cross, {.variance = 1}));
  }
}

TEST(Pca, WorksAtAnyScale) {
  for (const float scale : {1e-25F, 1e25F}) {
    const Pca pca = fit_pca(grid_of<float>({{0, 0}, {3 * scale, -4 * scale}}));
    ASSERT_EQ(pca.components.height, 1);
    EXPECT_NEAR(pca.components(0, 0), -0.6, 1e-6);
    EXPECT_NEAR(pca.components(1, 0), 0.8, 1e-6);
  }
}

TEST(Pca, RefusesBadArguments) {
  const auto samples = low_rank_samples(5, 4, 2);
  EXPECT_EQ(error_code_of([] { fit_pca({}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { fit_pca(Grid<float>(2, 2, NAN)); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { fit_pca(samples, {.variance = 1.5}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { project(fit_pca(samples), Grid<float>(3, 1)); }),
            ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
