#include "learn/pca.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/dense.hpp"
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

struct Eigenpairs {
  std::vector<double> values;  ///< All of them, largest first.
  Matrix vectors;              ///< One unit row for each of the values that are kept.
};

Eigenpairs leading_eigenpairs(const Matrix& symmetric, const PcaOptions& options) {
  const int size = symmetric.width;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(
      Eigen::Map<const Eigen::MatrixXf>(symmetric.row(0), size, size));
  Eigenpairs pairs;
  for (int k = size - 1; k >= 0; --k) pairs.values.push_back(solver.eigenvalues()[k]);
  pairs.vectors = Matrix(size, components_to_keep(pairs.values, options));
  for (int k = 0; k < pairs.vectors.height; ++k) {
    std::copy_n(solver.eigenvectors().col(size - 1 - k).data(), size, pairs.vectors.row(k));
  }
  return pairs;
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
  if (const float extreme = extreme_of(data.values); extreme != 0) divide(data.values, extreme);

  // X·Xᵀ and Xᵀ·X share their eigenvalues, and X carries the eigenvectors across. Solve the smaller.
  const bool few_samples = data.height < data.width;
  const Eigenpairs pairs =
      leading_eigenpairs(few_samples ? gram_matrix(data) : gram_matrix(transposed(data)), options);
  pca.components = few_samples ? matrix_product(pairs.vectors, data) : pairs.vectors;

  const double total = std::accumulate(pairs.values.begin(), pairs.values.end(), 0.0);
  for (int k = 0; k < pca.components.height; ++k) {
    const auto component = row_of(pca.components, k);
    divide(component, std::copysign(std::sqrt(dot(component, component)), extreme_of(component)));
    pca.explained.push_back(static_cast<float>(pairs.values[k] / total));
  }
  return pca;
}

Grid<float> project(const Pca& pca, const Grid<float>& samples) {
  require_samples(samples, pca.mean.size());
  require(pca.components.height == 0 || pca.components.width == samples.width,
          "each component must be as long as the mean");
  return matrix_product(centred(samples, pca.mean), transposed(pca.components));
}

}  // namespace topoprint
