#include "learn/symmetric_eigen.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>

#include "base/random.hpp"

// Eigen's full solver spends most of its time rotating every eigenvector. Here Eigen reduces the matrix to
// tridiagonal form and finds its eigenvalues, and inverse iteration finds each wanted vector in linear time.
namespace topoprint {
namespace {

using Eigen::VectorXd;

// Both are shares of the largest eigenvalue's magnitude.
constexpr double kLeastPivot = 1e-14;
constexpr double kClusterGap = 1e-8;  ///< Vectors of values closer than this need orthogonalising.
constexpr int kInverseIterations = 3;

struct Tridiagonal {
  VectorXd diagonal;
  VectorXd beside;
};

/// Solves (T − shift·I) x = b in place, by Gaussian elimination with row exchanges.
void solve_shifted(const Tridiagonal& matrix, double shift, VectorXd& b) {
  const Eigen::Index size = b.size();
  const auto beside = [&](Eigen::Index i) { return i + 1 < size ? matrix.beside[i] : 0.0; };
  std::vector<std::array<double, 3>> upper(size);  // Each row of U, from its diagonal on.
  upper[0] = {matrix.diagonal[0] - shift, beside(0), 0};
  for (Eigen::Index i = 0; i < size; ++i) {
    auto& row = upper[i];
    std::array<double, 3> below{};
    if (i + 1 < size) below = {beside(i), matrix.diagonal[i + 1] - shift, beside(i + 1)};
    if (std::abs(below[0]) > std::abs(row[0])) {
      std::swap(row, below);
      std::swap(b[i], b[i + 1]);
    }
    if (std::abs(row[0]) < kLeastPivot) row[0] = kLeastPivot;
    if (i + 1 == size) break;
    const double factor = below[0] / row[0];
    upper[i + 1] = {below[1] - factor * row[1], below[2] - factor * row[2], 0};
    b[i + 1] -= factor * b[i];
  }
  double next = 0, after_next = 0;
  for (Eigen::Index i = size - 1; i >= 0; --i) {
    b[i] = (b[i] - upper[i][1] * next - upper[i][2] * after_next) * (1 / upper[i][0]);
    after_next = std::exchange(next, b[i]);
  }
}

/// One column for each of the first `count` values.
Eigen::MatrixXd inverse_iteration(const Tridiagonal& matrix, const VectorXd& values, int count) {
  Eigen::MatrixXd vectors(values.size(), count);
  Random random(0);
  VectorXd vector(values.size());
  for (int k = 0, cluster = 0; k < count; ++k) {
    if (k > 0 && values[k - 1] - values[k] > kClusterGap) cluster = k;
    for (double& entry : vector) entry = random.uniform(-1, 1);
    for (int round = 0; round < kInverseIterations; ++round) {
      solve_shifted(matrix, values[k], vector);
      for (int j = cluster; j < k; ++j) vector -= vectors.col(j).dot(vector) * vectors.col(j);
      vector.normalize();
    }
    vectors.col(k) = vector;
  }
  return vectors;
}

}  // namespace

Eigenpairs leading_eigenpairs(const Matrix& symmetric,
                              const std::function<int(std::span<const double>)>& how_many) {
  const int size = symmetric.width;
  const Eigen::Tridiagonalization<Eigen::MatrixXf> reduction(
      Eigen::Map<const Eigen::MatrixXf>(symmetric.row(0), size, size));
  Tridiagonal matrix{reduction.diagonal().cast<double>(), reduction.subDiagonal().cast<double>()};
  const double scale = std::max(matrix.diagonal.cwiseAbs().maxCoeff(), 1e-30);
  matrix.diagonal /= scale;
  matrix.beside /= scale;

  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(matrix.diagonal, matrix.beside, Eigen::EigenvaluesOnly);
  const VectorXd values = solver.eigenvalues().reverse();

  Eigenpairs pairs;
  for (const double value : values) pairs.values.push_back(value * scale);
  pairs.vectors = Matrix(size, how_many(pairs.values));
  Eigen::Map<Eigen::MatrixXf> vectors(pairs.vectors.row(0), size, pairs.vectors.height);
  vectors = inverse_iteration(matrix, values, pairs.vectors.height).cast<float>();
  if (vectors.size() > 0) vectors.applyOnTheLeft(reduction.matrixQ());
  return pairs;
}

}  // namespace topoprint
