#include "study/iris/linear_svm.hpp"

#include <algorithm>
#include <cmath>

#include "study/iris/classes.hpp"

namespace topoprint {
namespace {

constexpr int kStepLimit = 1'000'000;      ///< Reached only when rounding keeps the tolerance out of reach.
constexpr double kLeastCurvature = 1e-12;  ///< Stands in for that of two identical samples.

/// A sample in a contest of two classes. Its coefficient, label times multiplier, lies in [low, high].
struct Dual {
  int sample = 0;
  double low = 0;
  double high = 0;
  double residual = 0;  ///< Its label, ±1, less w·x.
  double coefficient = 0;
};

/// Moves weight between the two samples that most violate optimality, until none do. Returns the bias.
double solve_contest(std::vector<Dual>& duals, const Matrix& gram, double tolerance) {
  for (int step = 0;; ++step) {
    // Both exist, since the coefficients add up to 0 and both classes have samples.
    Dual& rising = *std::ranges::max_element(
        duals, {}, [](const Dual& dual) { return dual.coefficient < dual.high ? dual.residual : -HUGE_VAL; });
    Dual& falling = *std::ranges::min_element(
        duals, {}, [](const Dual& dual) { return dual.coefficient > dual.low ? dual.residual : HUGE_VAL; });
    const double gap = rising.residual - falling.residual;
    if (!(gap > tolerance) || step == kStepLimit) return (rising.residual + falling.residual) / 2;

    const float* up = gram.row(rising.sample);
    const float* down = gram.row(falling.sample);
    const double curvature = double{up[rising.sample]} + down[falling.sample] - 2.0 * up[falling.sample];
    const double amount = std::min({gap / std::max(curvature, kLeastCurvature),
                                    rising.high - rising.coefficient, falling.coefficient - falling.low});
    rising.coefficient += amount;
    falling.coefficient -= amount;
    for (Dual& dual : duals) dual.residual -= amount * (double{up[dual.sample]} - down[dual.sample]);
  }
}

}  // namespace

LinearSvm fit_linear_svm(const Grid<float>& samples, std::span<const int> labels,
                         const LinearSvmOptions& options) {
  const int classes = count_classes(samples, labels);
  std::vector<std::vector<int>> members(classes);
  for (int i = 0; i < samples.height; ++i) members[labels[i]].push_back(i);
  const Matrix gram = gram_matrix(samples);

  LinearSvm model{.samples = samples,
                  .labels = {labels.begin(), labels.end()},
                  .multipliers = {classes, samples.height},
                  .bias = {classes, classes}};
  std::vector<Dual> duals;
  for (int a = 0; a < classes; ++a) {
    for (int b = a + 1; b < classes; ++b) {
      duals.clear();
      for (const int i : members[a]) duals.push_back({.sample = i, .high = options.c, .residual = 1});
      for (const int i : members[b]) duals.push_back({.sample = i, .low = -options.c, .residual = -1});
      model.bias(b, a) = static_cast<float>(solve_contest(duals, gram, options.tolerance));
      model.bias(a, b) = -model.bias(b, a);
      for (const Dual& dual : duals) {
        const int opponent = labels[dual.sample] == a ? b : a;
        model.multipliers(opponent, dual.sample) = static_cast<float>(std::abs(dual.coefficient));
      }
    }
  }
  return model;
}

std::vector<int> classify(const LinearSvm& model, const Grid<float>& samples) {
  const int classes = count_classes(model.samples, model.labels);
  require_samples(samples, model.samples.width);
  const Matrix products = matrix_product(samples, transposed(model.samples));
  Matrix votes(classes, samples.height);
  for (int y = 0; y < samples.height; ++y) {
    Matrix support(classes, classes);  // Row a, column b: the sum over class a's samples against b.
    for (int i = 0; i < model.samples.height; ++i) {
      add_scaled(row_of(support, model.labels[i]), products(i, y), row_of(model.multipliers, i));
    }
    for (int a = 0; a < classes; ++a) {
      for (int b = a + 1; b < classes; ++b) {
        ++votes(model.bias(b, a) + support(b, a) - support(a, b) > 0 ? a : b, y);
      }
    }
  }
  return best_classes(votes);
}

}  // namespace topoprint
