#include "base/simd.hpp"
#include "fingerprint/vortex/descriptors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fingerprint/vortex/likeness.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::vortex::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Whole numbers are exact on every processor, and twice as many fit in a vector.
void multiply_descriptors(const std::int8_t* a, const std::int8_t* b, Grid<float>& likeness) {
  constexpr int kAtOnce = 4;
  const hn::CappedTag<std::int16_t, 32> d16;
  const hn::Repartition<std::int32_t, decltype(d16)> d32;
  const hn::Rebind<std::int8_t, decltype(d16)> d8;
  alignas(64) std::array<std::int16_t, kAtOnce * kDescriptorLength> rows{};
  for (int first = 0; first < likeness.height; first += kAtOnce) {
    const int count = std::min(kAtOnce, likeness.height - first);
    for (int i = 0; i < count; ++i, a += kDescriptorLength) {
      std::int16_t* row = &rows[i * kDescriptorLength];
      std::copy_n(a, kDescriptorLength, row);
      for (std::size_t k = presence * kRingPoints; k < kDescriptorLength; ++k)
        row[k] = static_cast<std::int16_t>(-row[k]);
    }
    for (int j = 0; j < likeness.width; ++j) {
      hn::Vec<decltype(d32)> even[kAtOnce];
      hn::Vec<decltype(d32)> odd[kAtOnce];
      for (int i = 0; i < kAtOnce; ++i) even[i] = odd[i] = hn::Zero(d32);
      for (std::size_t k = 0; k < kDescriptorLength; k += hn::Lanes(d16)) {
        const auto column = hn::PromoteTo(d16, hn::LoadU(d8, b + j * kDescriptorLength + k));
        for (int i = 0; i < kAtOnce; ++i) {
          even[i] = hn::ReorderWidenMulAccumulate(d32, hn::Load(d16, &rows[i * kDescriptorLength + k]),
                                                  column, even[i], odd[i]);
        }
      }
      for (int i = 0; i < kAtOnce; ++i) {
        const auto sum = static_cast<float>(hn::GetLane(hn::SumOfLanes(d32, hn::Add(even[i], odd[i]))));
        if (i < count) likeness(j, first + i) = sum * (1 / (kDescriptorUnit * kDescriptorUnit));
      }
    }
  }
}

}  // namespace
}  // namespace topoprint::vortex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint::vortex {

HWY_EXPORT(multiply_descriptors);

Grid<float> compare_descriptors(const VortexPrint& a, const VortexPrint& b, Ruler ruler) {
  const auto first = [&](const VortexPrint& print) {
    return print.descriptors.data() +
           static_cast<std::size_t>(ruler) * print.vortices.size() * kDescriptorLength;
  };
  Grid<float> likeness(static_cast<int>(count_described(b, ruler)),
                       static_cast<int>(count_described(a, ruler)));
  HWY_DYNAMIC_DISPATCH(multiply_descriptors)(first(a), first(b), likeness);
  return likeness;
}

}  // namespace topoprint::vortex
#endif
