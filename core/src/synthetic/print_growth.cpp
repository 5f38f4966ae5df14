// Ridges spread from scattered seeds under repeated Gabor filtering, as in Cappelli's SFinGe. Endings and
// forks appear by themselves where the flow diverges and where patches meet out of step. The arithmetic is
// in integers, since growth would magnify a difference in rounding into a different finger.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <tuple>
#include <vector>

#include "synthetic/print_stages.hpp"
#include "topoprint/image/distance_transform.hpp"

namespace topoprint::print_stages {
namespace {

constexpr int kReach = 5;  // Cells on each side of a kernel's centre.
constexpr int kKernelRows = 2 * kReach + 1;
constexpr int kKernelStride = 16;  // Rows are padded with zeros to whole SIMD vectors.
constexpr int kDirections = 48;
constexpr int kPeriods = 9;
constexpr double kShortestPeriod = 7.25;
constexpr double kPeriodStep = 0.5;
constexpr int kUnit = 1024;  // The fixed-point value of one.

constexpr int kSeeds = 150;
constexpr int kFrontSpeed = 3;    // Cells a round.
constexpr int kGrowthRounds = 4;  // For which a cell is filtered once the front has reached it.
constexpr int kSettlingRounds = 4;
constexpr int kGrowthGain = 3;

using Kernel = std::array<std::int16_t, kKernelRows * kKernelStride>;
/// Padded by `kReach` cells at the top and left, and by what a kernel overhangs at the bottom and right.
using Wave = Grid<std::int16_t>;

/// With no response to a constant, and a response of one to its own wave.
Kernel gabor_kernel(double direction, double period) {
  const double across_sigma = 0.45 * period;
  const double along_sigma = 0.55 * period;
  const double sine = std::sin(direction);
  const double cosine = std::cos(direction);
  std::array<double, std::tuple_size_v<Kernel>> envelope{};
  std::array<double, std::tuple_size_v<Kernel>> wave{};
  double mass = 0;
  double mean = 0;
  double energy = 0;
  for (int y = -kReach; y <= kReach; ++y) {
    for (int x = -kReach; x <= kReach; ++x) {
      const int i = (y + kReach) * kKernelStride + x + kReach;
      const double across = y * cosine - x * sine;
      const double along = x * cosine + y * sine;
      envelope[i] = std::exp(-0.5 * (across * across / (across_sigma * across_sigma) +
                                     along * along / (along_sigma * along_sigma)));
      wave[i] = std::cos(2 * std::numbers::pi * across / period);
      mass += envelope[i];
      mean += envelope[i] * wave[i];
      energy += envelope[i] * wave[i] * wave[i];
    }
  }
  Kernel kernel{};
  for (std::size_t i = 0; i < kernel.size(); ++i) {
    kernel[i] =
        static_cast<std::int16_t>(std::lround(kUnit * envelope[i] * (wave[i] - mean / mass) / energy));
  }
  return kernel;
}

std::vector<Kernel> gabor_bank() {
  std::vector<Kernel> bank;
  for (int period = 0; period < kPeriods; ++period) {
    for (int direction = 0; direction < kDirections; ++direction) {
      bank.push_back(gabor_kernel(std::numbers::pi * direction / kDirections,
                                  (kShortestPeriod + kPeriodStep * period) / kGrowthStep));
    }
  }
  return bank;
}

const Kernel* nearest_kernel(float direction, float period) {
  static const std::vector<Kernel> bank = gabor_bank();
  const int turn =
      static_cast<int>(std::rint((direction / std::numbers::pi + 2) * kDirections)) % kDirections;
  const int size = static_cast<int>(std::rint((period - kShortestPeriod) / kPeriodStep));
  return &bank[std::clamp(size, 0, kPeriods - 1) * kDirections + turn];
}

int response(const Wave& wave, Pixel cell, const Kernel& kernel) {
  Kernel window;
  for (int row = 0; row < kKernelRows; ++row) {
    std::copy_n(&wave(cell.x, cell.y + row), kKernelStride, &window[row * kKernelStride]);
  }
  int sum = 0;
  for (std::size_t i = 0; i < kernel.size(); ++i) sum += window[i] * kernel[i];
  return sum / kUnit;
}

/// The cells that the fronts from the seeds reach in each round.
std::vector<std::vector<Pixel>> fronts_from(const Mask& seeds) {
  const Grid<float> distance = distance_transform(seeds);
  std::vector<std::vector<Pixel>> fronts;
  for (std::size_t i = 0; i < distance.size(); ++i) {
    const auto round = static_cast<std::size_t>(distance.values[i]) / kFrontSpeed;
    if (round >= fronts.size()) fronts.resize(round + 1);
    fronts[round].push_back(distance.pixel_at(i));
  }
  return fronts;
}

}  // namespace

Grid<float> grow_ridges(const RidgePlan& plan, Random& random) {
  const auto kernels = map_pixels(nearest_kernel, plan.direction, plan.period);
  Wave wave(kernels.width + kKernelStride, kernels.height + kKernelRows);
  Mask seeds(kernels.width, kernels.height);
  for (int i = 0; i < kSeeds; ++i) {
    const Pixel seed = seeds.pixel_at(random.below(seeds.size()));
    seeds(seed.x, seed.y) = 1;
    wave(seed.x + kReach, seed.y + kReach) = 4 * kUnit;
  }

  const auto fronts = fronts_from(seeds);
  const int count = static_cast<int>(fronts.size());
  const auto filter_fronts = [&](int first, int end) {
    const Wave before = wave;
    for (int front = std::max(first, 0); front < std::min(end, count); ++front) {
      for (const Pixel cell : fronts[front]) {
        const int grown = kGrowthGain * response(before, cell, *kernels(cell.x, cell.y));
        wave(cell.x + kReach, cell.y + kReach) = static_cast<std::int16_t>(std::clamp(grown, -kUnit, kUnit));
      }
    }
  };
  for (int end = 1; end < count + kGrowthRounds; ++end) filter_fronts(end - kGrowthRounds, end);
  for (int round = 0; round < kSettlingRounds; ++round) filter_fronts(0, count);

  // A last pass without clipping leaves a smooth wave, which enlarges without stair steps.
  Grid<float> ridges(kernels.width, kernels.height);
  for (int y = 0; y < ridges.height; ++y) {
    for (int x = 0; x < ridges.width; ++x) {
      ridges(x, y) = static_cast<float>(response(wave, {x, y}, *kernels(x, y))) / kUnit;
    }
  }
  return ridges;
}

}  // namespace topoprint::print_stages
