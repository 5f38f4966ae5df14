#include "base/simd.hpp"
#include "fingerprint/vortex/extraction.hpp"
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

struct alignas(64) Kernel {
  std::array<float, std::size_t{kRows} * kColumns> real{};
  std::array<float, std::size_t{kRows} * kColumns> imaginary{};
};

}  // namespace
}  // namespace topoprint::vortex
#endif

HWY_BEFORE_NAMESPACE();
namespace topoprint::vortex::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Applies one kernel for each output, to a window that slides along the row.
void filter_row(const float* window, int stride, const Kernel* const* kernels, int count, Point* out) {
  const hn::CappedTag<float, kColumns> d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  for (int i = 0; i < count; ++i, ++window) {
    auto real = hn::Zero(d);
    auto imaginary = real;
    for (int x = 0; x < kColumns; x += lanes) {
      auto strip_real = hn::Zero(d);
      auto strip_imaginary = strip_real;
      for (int y = 0; y < kRows; ++y) {
        const auto pixels = hn::LoadU(d, window + y * stride + x);
        strip_real = hn::MulAdd(pixels, hn::Load(d, &kernels[i]->real[y * kColumns + x]), strip_real);
        strip_imaginary =
            hn::MulAdd(pixels, hn::Load(d, &kernels[i]->imaginary[y * kColumns + x]), strip_imaginary);
      }
      real = hn::Add(real, strip_real);
      imaginary = hn::Add(imaginary, strip_imaginary);
    }
    out[i] = {hn::GetLane(hn::SumOfLanes(d, real)), hn::GetLane(hn::SumOfLanes(d, imaginary))};
  }
}

}  // namespace
}  // namespace topoprint::vortex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint::vortex {
namespace {

HWY_EXPORT(filter_row);

constexpr int kAngles = 32;
constexpr int kFrequencies = 7;
/// Between kernels, as a share of the working frequency, which is that of the middle one.
constexpr float kFrequencyStep = 0.11F;
/// The Gaussian envelope, in pixels: narrow enough to tell vortices one ridge apart.
constexpr float kSigmaAcross = 2.0F;
constexpr float kSigmaAlong = 2.0F;

/// Scaled so that the wave cos(ψ) gives exp(iψ), and a constant gives 0.
Kernel make_kernel(Point normal, float frequency) {
  Kernel kernel;
  std::array<float, std::size_t{kRows} * kColumns> envelope{};
  float mass = 0;
  float bias = 0;
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kRows; ++x) {
      const int i = y * kColumns + x;
      const Point offset = turned_back(point_at(x - kReach, y - kReach), normal);
      envelope[i] = std::exp(-(square(offset.x / kSigmaAcross) + square(offset.y / kSigmaAlong)) / 2);
      const Point wave = envelope[i] * heading(-frequency * offset.x);
      kernel.real[i] = wave.x;
      kernel.imaginary[i] = wave.y;
      mass += envelope[i];
      bias += wave.x;
    }
  }
  for (std::size_t i = 0; i < envelope.size(); ++i) {
    kernel.real[i] = (kernel.real[i] - envelope[i] * bias / mass) * 2 / mass;
    kernel.imaginary[i] *= 2 / mass;
  }
  return kernel;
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

Grid<Point> filter_wave(const Grid<float>& ridges, const Grid<float>& normal, const Grid<float>& frequency) {
  const Kernel* bank = kernel_bank().data();
  const auto padded = crop(ridges, {-kReach, -kReach}, ridges.width + kColumns, ridges.height + kRows);
  const auto bands = map_pixels(
      [](float value) {
        const int band = nearest((value / kWorkingFrequency - 1) / kFrequencyStep) + kFrequencies / 2;
        return std::clamp(band, 0, kFrequencies - 1);
      },
      frequency);
  Grid<Point> wave(ridges.width, ridges.height);
  std::vector<const Kernel*> kernels(wave.width);
  for (int y = 0; y < wave.height; ++y) {
    for (int x = 0; x < wave.width; ++x) {
      const int angle = std::min(static_cast<int>(normal(x, y) * (kAngles / kPi)), kAngles - 1);
      kernels[x] = bank + bands(x / kCoarseStep, y / kCoarseStep) * kAngles + angle;
    }
    HWY_DYNAMIC_DISPATCH(filter_row)(padded.row(y), padded.width, kernels.data(), wave.width, wave.row(y));
  }
  return wave;
}

}  // namespace topoprint::vortex
#endif
