#include "iris/shifted_products.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "iris/shifted_products.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void products_kernel(const EulerCode& a, const EulerCode& b, int sector, std::int32_t* products, int stride) {
  constexpr std::size_t kLength = std::size_t{kSectorColumns} / 2 * EulerCode::kDepth;
  const std::int16_t* own = a.column(sector * kSectorColumns);
  for (int turn = 0; turn < kEulerTurns; ++turn) {
    for (int rise = 0; rise < kEulerRises; ++rise) {
      const std::int16_t* other = b.column(sector * kSectorColumns + turn - EulerCode::kGreatestTurn) +
                                  std::ptrdiff_t{rise - EulerCode::kGreatestRise} * kCurveModes;
#if HWY_TARGET == HWY_SCALAR
      std::int32_t sum = 0;
      for (std::size_t i = 0; i < kLength; ++i) sum += own[i] * other[i];
      products[rise * stride + turn] = sum;
#else
      const hn::CappedTag<std::int16_t, 16> narrow;
      const hn::RepartitionToWide<decltype(narrow)> wide;
      auto sum = hn::Zero(wide), rest = sum;
      HWY_UNROLL(24)
      for (std::size_t i = 0; i < kLength; i += hn::Lanes(narrow))
        sum = hn::ReorderWidenMulAccumulate(wide, hn::LoadU(narrow, own + i), hn::LoadU(narrow, other + i),
                                            sum, rest);
      products[rise * stride + turn] = hn::GetLane(hn::SumOfLanes(wide, hn::Add(sum, rest)));
#endif
    }
  }
}

}  // namespace
}  // namespace topoprint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint {

HWY_EXPORT(products_kernel);

void shifted_products(const EulerCode& a, const EulerCode& b, int sector, std::int32_t* products,
                      int stride) {
  HWY_DYNAMIC_DISPATCH(products_kernel)(a, b, sector, products, stride);
}

}  // namespace topoprint
#endif
