#include "learn/pca.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/dense.hpp"
#include "learn/eigenpairs.hpp"
#include "learn/matrix.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

constexpr double kNoiseFloor = 1e-6;  ///< Of the largest eigenvalue: some ten roundings of a float.

std::vector<float> column_means(const Matrix& samples) {
  std::vector<double> sums(samples.width);
  for (int y = 0; y < samples.height; ++y) {
    for (int x = 0; x < samples.width; ++x) sums[x] += samples(x, y);
  }
  for (double& sum : sums) sum /= samples.height;
  return {sums.begin(), sums.end()};
}

Matrix centred(Matrix samples, const std::vector<float>& mean) {
  for (int y = 0; y < samples.height; ++y) {
    for (int x = 0; x < samples.width; ++x) samples(x, y) -= mean[x];
  }
  return samples;
}

void divide(std::span<float> values, float divisor) {
  for (float& value : values) value /= divisor;
}

int components_to_keep(std::span<const double> variances, const PcaOptions& options) {
  const double wanted = options.variance * std::accumulate(variances.begin(), variances.end(), 0.0);
  int count = 0;
  double explained = 0;
  for (const double variance : variances) {
    const bool enough = options.components > 0 ? count == options.components : explained >= wanted;
    if (enough || variance <= kNoiseFloor * variances[0]) break;
    explained += variance;
    ++count;
  }
  return count;
}

}  // namespace

Pca fit_pca(const Grid<float>& samples, const PcaOptions& options) {
  require_samples(samples);
  require(options.components >= 0, "the number of components cannot be negative");
  require(options.variance > 0 && options.variance <= 1,
          "the share of variance must be above 0 and at most 1");
  Pca pca{.mean = column_means(samples)};
  Matrix data = centred(samples, pca.mean);
  // Scale changes no component, and this one keeps the squares within the range of a float.
  const float unit = std::abs(extreme_of(data.values));
  if (unit != 0) divide(data.values, unit);

  // X·Xᵀ and Xᵀ·X share their eigenvalues, and X carries the eigenvectors across. Solve the smaller.
  const bool few_samples = data.height < data.width;
  Eigenpairs pairs = leading_eigenpairs(
      few_samples ? gram_matrix(data) : gram_matrix(transposed(data)),
      [&](std::span<const double> variances) { return components_to_keep(variances, options); });
  pca.components = few_samples ? matrix_product(pairs.vectors, data) : pairs.vectors;

  const double total = std::accumulate(pairs.values.begin(), pairs.values.end(), 0.0);
  for (int k = 0; k < pca.components.height; ++k) {
    const auto component = row_of(pca.components, k);
    const float length = std::copysign(std::sqrt(dot(component, component)), extreme_of(component));
    divide(component, length);
    pca.explained.push_back(static_cast<float>(pairs.values[k] / total));
    if (few_samples) divide(row_of(pairs.vectors, k), 1 / (length * unit));
  }
  // The eigenvectors of X·Xᵀ are the scores, but for their lengths.
  pca.scores = few_samples ? transposed(pairs.vectors) : project(pca, samples);
  return pca;
}

Grid<float> project(const Pca& pca, const Grid<float>& samples) {
  require_samples(samples, pca.mean.size());
  require(pca.components.height == 0 || pca.components.width == samples.width,
          "each component must be as long as the mean");
  return matrix_product(centred(samples, pca.mean), transposed(pca.components));
}

}  // namespace topoprint
