#include "base/simd.hpp"
#include "fingerprint/vortex/extraction.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fingerprint/vortex/wave_filter.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#ifndef TOPOPRINT_WAVE_KERNEL
#define TOPOPRINT_WAVE_KERNEL
namespace topoprint::vortex {
namespace {

constexpr int kReach = 6;
constexpr int kRows = 2 * kReach + 1;
constexpr int kColumns = 16;  ///< kRows, padded to whole vectors.
/// The filter works in whole numbers, whose sums are the same in any order. Processors multiply and add two
/// at a time, so each pixel is stored beside the one below it.
constexpr int kRowPairs = kReach + 1;
constexpr int kPairLength = 2 * kColumns;
/// The stored values that stand for 1, and the largest pixel. A kernel's absolute sum is below 2, so no sum
/// reaches 2³¹.
constexpr float kPixelUnit = 2048;
constexpr float kKernelUnit = 65536;
constexpr float kLargestPixel = 7;

struct alignas(64) Kernel {
  std::array<std::int16_t, std::size_t{kRowPairs} * kPairLength> real{};
  std::array<std::int16_t, std::size_t{kRowPairs} * kPairLength> imaginary{};
};

}  // namespace
}  // namespace topoprint::vortex
#endif

HWY_BEFORE_NAMESPACE();
namespace topoprint::vortex::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Applies one kernel for each output, to a window that slides along the row.
void filter_row(const std::int16_t* window, int stride, const Kernel* const* kernels, int count, Point* out) {
  const hn::CappedTag<std::int16_t, kPairLength> d16;
  const hn::Repartition<std::int32_t, decltype(d16)> d32;
  const auto total = [&](auto even, auto odd) {
    return static_cast<float>(hn::GetLane(hn::SumOfLanes(d32, hn::Add(even, odd)))) *
           (1 / (kPixelUnit * kKernelUnit));
  };
  for (int i = 0; i < count; ++i, window += 2) {
    auto real = hn::Zero(d32);
    auto real_odd = real;
    auto imaginary = real;
    auto imaginary_odd = real;
    for (int pair = 0; pair < kRowPairs; ++pair) {
      for (int x = 0; x < kPairLength; x += static_cast<int>(hn::Lanes(d16))) {
        const auto pixels = hn::LoadU(d16, window + 2 * pair * stride + x);
        const int tap = pair * kPairLength + x;
        real =
            hn::ReorderWidenMulAccumulate(d32, pixels, hn::Load(d16, &kernels[i]->real[tap]), real, real_odd);
        imaginary = hn::ReorderWidenMulAccumulate(d32, pixels, hn::Load(d16, &kernels[i]->imaginary[tap]),
                                                  imaginary, imaginary_odd);
      }
    }
    out[i] = {total(real, real_odd), total(imaginary, imaginary_odd)};
  }
}

/// A plain loop, which is vectorised for each target.
void to_polar(const Point* HWY_RESTRICT wave, int count, float* HWY_RESTRICT real, float* HWY_RESTRICT phase,
              float* HWY_RESTRICT amplitude) {
  for (int i = 0; i < count; ++i) {
    real[i] = wave[i].x;
    phase[i] = angle_of(wave[i]);
    amplitude[i] = length(wave[i]);
  }
}

}  // namespace
}  // namespace topoprint::vortex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint::vortex {
namespace {

HWY_EXPORT(filter_row);
HWY_EXPORT(to_polar);

constexpr int kAngles = 32;
constexpr int kFrequencies = 7;
/// Between kernels, as a share of the working frequency, which is that of the middle one.
constexpr float kFrequencyStep = 0.11F;
/// The Gaussian envelope, in pixels: narrow enough to tell vortices one ridge apart.
constexpr float kSigma = 2.0F;

std::int16_t to_whole(float value) { return static_cast<std::int16_t>(value + std::copysign(0.5F, value)); }

/// Scaled so that the wave cos(ψ) gives exp(iψ), and a constant gives 0.
Kernel make_kernel(Point normal, float frequency) {
  // The envelope and the wave are both products of one factor along x and one along y.
  const std::vector<float> envelope = gaussian_taps(kSigma).weights;
  std::array<Point, kRows> along_x;
  std::array<Point, kRows> along_y;
  Point sum_x;
  Point sum_y;
  for (int i = 0; i < kRows; ++i) {
    const float phase = frequency * static_cast<float>(kReach - i);
    sum_x += along_x[i] = envelope[i] * heading(phase * normal.x);
    sum_y += along_y[i] = envelope[i] * heading(phase * normal.y);
  }
  const float bias = turned(sum_x, sum_y).x;
  Kernel kernel;
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kRows; ++x) {
      const int tap = y / 2 * kPairLength + 2 * x + y % 2;
      const Point wave = turned(along_x[x], along_y[y]);
      kernel.real[tap] = to_whole(2 * kKernelUnit * (wave.x - bias * envelope[x] * envelope[y]));
      kernel.imaginary[tap] = to_whole(2 * kKernelUnit * wave.y);
    }
  }
  return kernel;
}

/// The image with a margin for the kernel, and each pixel followed by the one below it.
Grid<std::int16_t> pair_rows(const Grid<float>& ridges) {
  const auto whole = map_pixels(
      [](float value) {
        return to_whole(kPixelUnit * std::min(std::max(value, -kLargestPixel), kLargestPixel));
      },
      ridges);
  const auto padded = crop(whole, {-kReach, -kReach}, ridges.width + kColumns, ridges.height + kRows);
  Grid<std::int16_t> pairs(2 * padded.width, padded.height - 1);
  for (std::size_t i = 0; i < pairs.size() / 2; ++i) {
    pairs.values[2 * i] = padded.values[i];
    pairs.values[2 * i + 1] = padded.values[i + padded.width];
  }
  return pairs;
}

const std::vector<Kernel>& kernel_bank() {
  static const std::vector<Kernel> bank = [] {
    std::vector<Kernel> kernels;
    for (int f = -(kFrequencies / 2); f <= kFrequencies / 2; ++f) {
      for (int a = 0; a < kAngles; ++a) {
        kernels.push_back(make_kernel(heading((static_cast<float>(a) + 0.5F) * kPi / kAngles),
                                      kWorkingFrequency * (1 + kFrequencyStep * static_cast<float>(f))));
      }
    }
    return kernels;
  }();
  return bank;
}

}  // namespace

Wave filter_wave(const Grid<float>& ridges, const Grid<float>& normal, const Grid<float>& frequency) {
  const Kernel* bank = kernel_bank().data();
  const auto pairs = pair_rows(ridges);
  const auto bands = map_pixels(
      [](float value) {
        const int band = nearest((value / kWorkingFrequency - 1) / kFrequencyStep) + kFrequencies / 2;
        return std::clamp(band, 0, kFrequencies - 1);
      },
      frequency);
  const int width = ridges.width;
  Wave wave{{width, ridges.height}, {width, ridges.height}, {width, ridges.height}};
  std::vector<const Kernel*> kernels(width);
  std::vector<Point> row(width);
  for (int y = 0; y < ridges.height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int angle = std::min(static_cast<int>(normal(x, y) * (kAngles / kPi)), kAngles - 1);
      kernels[x] = bank + bands(x / kCoarseStep, y / kCoarseStep) * kAngles + angle;
    }
    HWY_DYNAMIC_DISPATCH(filter_row)(pairs.row(y), pairs.width, kernels.data(), width, row.data());
    HWY_DYNAMIC_DISPATCH(to_polar)(row.data(), width, wave.real.row(y), wave.phase.row(y),
                                   wave.amplitude.row(y));
  }
  return wave;
}

}  // namespace topoprint::vortex
#endif
