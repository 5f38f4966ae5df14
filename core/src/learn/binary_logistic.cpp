#include "learn/binary_logistic.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>

#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

using Eigen::ArrayXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int kMaxRounds = 60;
constexpr double kConverged = 1e-12;  // The decrease of the loss that Newton's step promises.
constexpr double kConstantFeature = 1e-9;

/// `signs` is +1 or −1 for each row of `design`, whose last column is all ones.
VectorXd minimise_loss(const MatrixXd& design, const ArrayXd& signs, const ArrayXd& masses, double penalty) {
  ArrayXd penalties = ArrayXd::Constant(design.cols(), penalty);
  penalties(design.cols() - 1) = 0;
  const auto margins = [&](const VectorXd& weights) -> ArrayXd { return (design * weights).array() * signs; };
  const auto loss = [&](const VectorXd& weights) {
    const ArrayXd margin = margins(weights);
    return (masses * ((-margin).max(0) + (1 + (-margin.abs()).exp()).log())).sum() +
           (penalties * weights.array().square()).sum() / 2;
  };

  VectorXd weights = VectorXd::Zero(design.cols());
  for (int round = 0; round < kMaxRounds; ++round) {
    const ArrayXd miss = 1 / (1 + margins(weights).min(700).exp());
    const VectorXd gradient =
        (penalties * weights.array()).matrix() - design.transpose() * (masses * signs * miss).matrix();
    const MatrixXd weighted = design.array().colwise() * (masses * miss * (1 - miss));
    MatrixXd hessian = design.transpose() * weighted;
    hessian.diagonal() += penalties.matrix();
    VectorXd step = hessian.ldlt().solve(gradient);
    if (step.dot(gradient) < kConverged) break;
    for (const double before = loss(weights); loss(weights - step) > before;) step /= 2;
    weights -= step;
  }
  return weights;
}

}  // namespace

BinaryLogistic fit_binary_logistic(const Grid<float>& samples, std::span<const std::uint8_t> positive,
                                   double penalty) {
  const int count = samples.height;
  const int width = samples.width;
  const auto negatives = static_cast<double>(std::ranges::count(positive, 0));
  require(std::ssize(positive) == count && negatives > 0 && negatives < count && penalty > 0,
          "logistic regression needs a label for each sample, both classes and a penalty above 0");
  ArrayXd signs(count);
  ArrayXd masses(count);
  MatrixXd design = MatrixXd::Ones(count, width + 1);
  for (int i = 0; i < count; ++i) {
    signs(i) = positive[i] != 0 ? 1 : -1;
    masses(i) = 0.5 / (positive[i] != 0 ? count - negatives : negatives);
    for (int j = 0; j < width; ++j) design(i, j) = samples(j, i);
  }

  ArrayXd means(width);
  ArrayXd scales(width);
  for (int j = 0; j < width; ++j) {
    auto column = design.col(j).array();
    means(j) = (masses * column).sum();
    const double sd = std::sqrt((masses * (column - means(j)).square()).sum());
    scales(j) = sd > kConstantFeature ? 1 / sd : 0;
    column = (column - means(j)) * scales(j);
  }

  const VectorXd standardised = minimise_loss(design, signs, masses, penalty);
  const ArrayXd weights = standardised.head(width).array() * scales;
  return {.weights = std::vector<float>(weights.data(), weights.data() + width),
          .bias = static_cast<float>(standardised(width) - (weights * means).sum())};
}

}  // namespace topoprint
