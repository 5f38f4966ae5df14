#include "iris/euler_code.hpp"

#include <algorithm>
#include <cmath>

#include "image/filters.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

constexpr int kLevels = kEulerLevels.size();
constexpr int kMeanLength = kLevels * kEulerRows;
constexpr int kValuesPerColumn = kEulerRows * kCurveModes;

/// Columns of a map. Slow changes around the ring follow focus and light, and make strangers look alike.
constexpr float kTrendSigma = 8;

void require_curves(const EulerCurves& curves) {
  const auto is_map = [](const auto& map) {
    return map.width == kEulerColumns && std::ssize(map.values) == kEulerColumns * kEulerRows;
  };
  require(is_map(curves.weight) && std::ranges::all_of(curves.modes, is_map),
          "these are not the Euler curves of an iris");
}

/// One mode's difference from the population's and from its own trend, times the weight.
Grid<float> individual_part(const EulerCurves& curves, int mode, const Grid<float>& weight,
                            std::span<const float> population_mean) {
  Grid<float> deviation(kEulerColumns, kEulerRows);
  for (int y = 0; y < kEulerRows; ++y) {
    float mean = 0;
    for (int level = 0; level < kLevels; ++level)
      mean += kCurveModeWeights[mode][level] * population_mean[level * kEulerRows + y];
    for (int x = 0; x < kEulerColumns; ++x)
      deviation(x, y) = weight(x, y) * (curves.modes[mode](x, y) * EulerCurves::kModeUnit - mean);
  }
  const Taps around = gaussian_taps(kTrendSigma, Border::wrap);
  const auto trend_of = [&](const Grid<float>& grid) {
    return filter_separable(grid, around, {.weights = {1}});
  };
  const auto without_trend = [](float own, float trust, float trend, float mean_trust) {
    return trust > 0 ? own - trust * trend / mean_trust : 0;
  };
  return map_pixels(without_trend, deviation, weight, trend_of(deviation), trend_of(weight));
}

}  // namespace

std::vector<float> fit_population_mean(std::span<const EulerCurves> population) {
  require(!population.empty(), "a population mean needs at least one iris");
  std::ranges::for_each(population, require_curves);
  std::vector<float> mean(kMeanLength);
  for (int mode = 0; mode < kCurveModes; ++mode) {
    for (int y = 0; y < kEulerRows; ++y) {
      std::int64_t sum = 0, weight = 0;
      for (const EulerCurves& curves : population) {
        for (int x = 0; x < kEulerColumns; ++x) {
          sum += std::int64_t{curves.weight(x, y)} * curves.modes[mode](x, y);
          weight += curves.weight(x, y);
        }
      }
      const float value =
          EulerCurves::kModeUnit * static_cast<float>(sum) / std::max(1.0F, static_cast<float>(weight));
      for (int level = 0; level < kLevels; ++level)
        mean[level * kEulerRows + y] += kCurveModeWeights[mode][level] * value;
    }
  }
  return mean;
}

EulerCode euler_code(const EulerCurves& curves, std::span<const float> population_mean) {
  require_curves(curves);
  const auto is_density = [](float value) { return std::abs(value) <= 1; };
  if (population_mean.size() != kMeanLength || !std::ranges::all_of(population_mean, is_density))
    throw Error(ErrorCode::bad_model, "the iris population mean must be 60 numbers between -1 and 1");
  const auto weight =
      map_pixels([](std::uint8_t units) { return units * EulerCurves::kWeightUnit; }, curves.weight);
  const std::array parts{individual_part(curves, 0, weight, population_mean),
                         individual_part(curves, 1, weight, population_mean)};
  const auto value_at = [&](int x, int i) { return parts[i % kCurveModes](x, i / kCurveModes); };

  constexpr int kRowsPerZone = kEulerRows / EulerCode::kZones;
  constexpr int kColumnsKept = EulerCode::kRingColumns + 2 * EulerCode::kOverrun;
  EulerCode code{.rings = {kColumnsKept * EulerCode::kDepth, 2},
                 .energy = {EulerCode::kZones, EulerCode::kRingColumns},
                 .weight = {kEulerRows, EulerCode::kRingColumns}};
  for (const int parity : {0, 1}) {
    float squares = 0;
    for (int x = parity; x < kEulerColumns; x += 2) {
      for (int i = 0; i < kValuesPerColumn; ++i) squares += value_at(x, i) * value_at(x, i);
    }
    const float scale = squares > 0 ? 1 / std::sqrt(squares) : 0;
    std::int16_t* const ring = &code.rings(EulerCode::kOverrun * EulerCode::kDepth, parity);
    for (int x = parity; x < kEulerColumns; x += 2) {
      for (int i = 0; i < kValuesPerColumn; ++i) {
        const float value = scale * value_at(x, i);
        const int y = i / kCurveModes;
        ring[x / 2 * EulerCode::kDepth + i] =
            static_cast<std::int16_t>(value * EulerCode::kRingLength + std::copysign(0.5F, value));
        code.energy(y / kRowsPerZone, x / 2) += value * value / 2;
        code.weight(y, x / 2) += weight(x, y) / (2 * kCurveModes);
      }
    }
    constexpr int kTurn = EulerCode::kRingColumns * EulerCode::kDepth;
    constexpr int kRepeated = EulerCode::kOverrun * EulerCode::kDepth;
    std::copy_n(ring, kRepeated, ring + kTurn);
    std::copy_n(ring + kTurn - kRepeated, kRepeated, ring - kRepeated);
  }
  return code;
}

}  // namespace topoprint
