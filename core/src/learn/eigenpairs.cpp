#include "learn/eigenpairs.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "image/resample.hpp"

// Eigen reduces the matrix to a tridiagonal one, and finds its eigenvalues. Asking it for the vectors too
// would take 130 ms more at 896x896, since it finds them all, with SSE2 alone.
namespace topoprint {
namespace {

using Eigen::VectorXd;

/// Of the largest eigenvalue. The vectors of values this far apart come out orthogonal to a float's
/// precision.
constexpr double kLeastGap = 1e-9;

/// Fernando's twisted factorisation: eliminates from both ends, and solves outwards from the row where the
/// two meet with the least pivot.
VectorXd tridiagonal_eigenvector(const VectorXd& diagonal, const VectorXd& beside, double value) {
  const Eigen::Index last = diagonal.size() - 1;
  const auto nonzero = [least = 1e-30 * value](double pivot) { return pivot == 0 ? least : pivot; };
  const VectorXd shifted = diagonal.array() - value;
  VectorXd down = shifted, up = shifted, before(last), after(last), vector(last + 1);
  for (Eigen::Index i = 0, j = last - 1; i < last; ++i, --j) {
    before[i] = -beside[i] / nonzero(down[i]);
    down[i + 1] += before[i] * beside[i];
    after[j] = -beside[j] / nonzero(up[j + 1]);
    up[j] += after[j] * beside[j];
  }
  Eigen::Index twist = 0;
  (down + up - shifted).cwiseAbs().minCoeff(&twist);
  vector[twist] = 1;
  for (Eigen::Index i = twist; i > 0; --i) vector[i - 1] = before[i - 1] * vector[i];
  for (Eigen::Index i = twist; i < last; ++i) vector[i + 1] = after[i] * vector[i];
  vector.normalize();
  // A vector's tails would end as denormal floats, which are slow.
  return (vector.array().abs() < 1e-15).select(0, vector);
}

/// Carries rows from the tridiagonal matrix's basis to the first's. The reflections go in blocks, each of
/// which is two matrix products.
void reflect_back(const Eigen::Tridiagonalization<Eigen::MatrixXf>& reduction, Matrix& vectors) {
  constexpr int kBlock = 64;
  const int size = vectors.width;
  const auto factors = reduction.householderCoefficients();
  Matrix columns = transposed(vectors);
  for (int end = size - 1; end > 0; end -= kBlock) {
    // Reflection k leaves the entries up to k alone.
    const int first = std::max(0, end - kBlock), count = end - first, length = size - 1 - first;
    Matrix normals(length, count);
    for (int k = 0; k < count; ++k) {
      normals(k, k) = 1;
      for (int i = k + 1; i < length; ++i) normals(i, k) = reduction.packedMatrix()(first + 1 + i, first + k);
    }
    const Matrix overlaps = gram_matrix(normals);
    Matrix amounts = matrix_product(normals, crop(columns, {0, first + 1}, columns.width, length));
    for (int k = count - 1; k >= 0; --k) {
      for (int j = k + 1; j < count; ++j) add_scaled(row_of(amounts, k), -overlaps(j, k), row_of(amounts, j));
      for (float& amount : row_of(amounts, k)) amount *= factors[first + k];
    }
    const Matrix change = matrix_product(transposed(normals), amounts);
    add_scaled(std::span(columns.values).last(change.size()), -1, change.values);
  }
  vectors = transposed(columns);
}

}  // namespace

Eigenpairs leading_eigenpairs(const Matrix& symmetric,
                              const std::function<int(std::span<const double>)>& count_kept) {
  const int size = symmetric.width;
  const Eigen::Tridiagonalization<Eigen::MatrixXf> reduction(
      Eigen::Map<const Eigen::MatrixXf>(symmetric.row(0), size, size));
  const VectorXd diagonal = reduction.diagonal().cast<double>(),
                 beside = reduction.subDiagonal().cast<double>();
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(diagonal, beside, Eigen::EigenvaluesOnly);
  Eigenpairs pairs;
  for (int k = size - 1; k >= 0; --k) pairs.values.push_back(solver.eigenvalues()[k]);
  const int kept = count_kept(pairs.values);

  bool are_apart = true;
  for (int k = 0; k < std::min(kept, size - 1); ++k)
    are_apart &= pairs.values[k] - pairs.values[k + 1] > kLeastGap * pairs.values[0];
  if (!are_apart) solver.computeFromTridiagonal(diagonal, beside);
  pairs.vectors = Matrix(size, kept);
  for (int k = 0; k < kept; ++k) {
    Eigen::Map<Eigen::VectorXf>(pairs.vectors.row(k), size) =
        (are_apart ? tridiagonal_eigenvector(diagonal, beside, pairs.values[k])
                   : solver.eigenvectors().col(size - 1 - k))
            .cast<float>();
  }
  if (kept > 0) reflect_back(reduction, pairs.vectors);
  return pairs;
}

}  // namespace topoprint
