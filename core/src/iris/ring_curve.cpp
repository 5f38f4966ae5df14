#include "iris/ring_curve.hpp"

#include <numbers>
#include <numeric>
#include <tuple>
#include <vector>

#include "base/portable_math.hpp"
#include "iris/strip.hpp"

namespace topoprint {
namespace {

constexpr int kTerms = std::tuple_size_v<RingCurve::Terms>;
constexpr int kSweeps = 24;  ///< Of Gauss-Seidel, which rounds alike everywhere, as Eigen's solvers do not.

const RingCurve::Terms& basis_at(int column) {
  static const auto basis = [] {
    std::vector<RingCurve::Terms> columns(kIrisStripWidth, {1});
    for (int x = 0; x < kIrisStripWidth; ++x) {
      for (int harmonic = 1; 2 * harmonic < kTerms; ++harmonic) {
        const double angle = 2 * std::numbers::pi * harmonic * x / kIrisStripWidth;
        columns[x][2 * harmonic - 1] = static_cast<float>(portable::cos(angle));
        columns[x][2 * harmonic] = static_cast<float>(portable::sin(angle));
      }
    }
    return columns;
  }();
  return basis[(column % kIrisStripWidth + kIrisStripWidth) % kIrisStripWidth];
}

float inner(const RingCurve::Terms& a, const RingCurve::Terms& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

}  // namespace

Point direction_of_column(int column) {
  const auto& basis = basis_at(column);
  return {basis[1], basis[2]};
}

float RingCurve::at(int column) const { return inner(terms, basis_at(column)); }

RingCurve fit_ring_curve(std::span<const RingSample> samples, const RingCurve::Terms& prior) {
  std::array<RingCurve::Terms, kTerms> normal{};
  RingCurve::Terms right{};
  for (int k = 0; k < kTerms; ++k) normal[k][k] = prior[k];
  for (const RingSample& sample : samples) {
    const auto basis = basis_at(sample.column);
    for (int k = 0; k < kTerms; ++k) {
      const float weighted = sample.weight * basis[k];
      right[k] += weighted * sample.value;
      for (int j = 0; j < kTerms; ++j) normal[k][j] += weighted * basis[j];
    }
  }
  RingCurve curve;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (int k = 0; k < kTerms; ++k)
      curve.terms[k] += (right[k] - inner(normal[k], curve.terms)) / normal[k][k];
  }
  return curve;
}

RingCurve fit_ring_curve_robustly(std::span<const RingSample> samples, const RingCurve::Terms& prior,
                                  float tolerance) {
  RingCurve curve;
  std::vector<RingSample> weighted(samples.begin(), samples.end());
  // Iteratively reweighted least squares, with Geman and McClure's weights.
  for (const float slack : {3.0F, 2.0F, 1.5F, 1.0F, 1.0F}) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const float miss = (samples[i].value - curve.at(samples[i].column)) / (slack * tolerance);
      weighted[i].weight = samples[i].weight / ((1 + miss * miss) * (1 + miss * miss));
    }
    curve = fit_ring_curve(weighted, prior);
  }
  return curve;
}

}  // namespace topoprint
