#include "image/weighted_rows.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/weighted_rows.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace topoprint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The last strip steps back to end at the row's end, so no pixel needs a slower loop.
template <int Vectors, class D>
void sum_strips(D d, const float* const* rows, std::span<const float> weights, int width, float* out) {
  const int lanes = static_cast<int>(hn::Lanes(d));
  for (int start = 0; start < width; start += Vectors * lanes) {
    const int x = std::min(start, width - Vectors * lanes);
    hn::Vec<D> sums[Vectors];
    for (auto& sum : sums) sum = hn::Zero(d);
    for (std::size_t k = 0; k < weights.size(); ++k) {
      const auto weight = hn::Set(d, weights[k]);
      HWY_UNROLL(5)
      for (int v = 0; v < Vectors; ++v)
        sums[v] = hn::Add(hn::Mul(weight, hn::LoadU(d, rows[k] + x + v * lanes)), sums[v]);
    }
    for (int v = 0; v < Vectors; ++v) hn::StoreU(sums[v], d, out + x + v * lanes);
  }
}

void weighted_rows_kernel(const float* const* rows, std::span<const float> weights, int width, float* out) {
  const hn::ScalableTag<float> d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  if (width >= 5 * lanes) {
    sum_strips<5>(d, rows, weights, width, out);
  } else if (width >= lanes) {
    sum_strips<1>(d, rows, weights, width, out);
  } else {
    sum_strips<1>(hn::CappedTag<float, 1>(), rows, weights, width, out);
  }
}

}  // namespace
}  // namespace topoprint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint {

HWY_EXPORT(weighted_rows_kernel);

void sum_weighted_rows(const float* const* rows, std::span<const float> weights, int width, float* out) {
  HWY_DYNAMIC_DISPATCH(weighted_rows_kernel)(rows, weights, width, out);
}

}  // namespace topoprint
#endif
