#include "topology/entry_order.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topology/entry_order.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::topology::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Counts the keys that come before each, for two vectors of them at a time. A true mask is -1.
void rank_kernel(const std::int32_t* keys, int count, std::int32_t* ranks) {
  const hn::CappedTag<std::int32_t, 16> d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  for (int first = 0; first < count; first += 2 * lanes) {
    const auto left = hn::LoadU(d, keys + first), right = hn::LoadU(d, keys + first + lanes);
    const auto left_index = hn::Iota(d, first), right_index = hn::Iota(d, first + lanes);
    auto left_rank = hn::Set(d, first), right_rank = left_rank;
    int i = 0;
    for (; i < first; ++i) {
      const auto other = hn::Set(d, keys[i]);
      left_rank = hn::Add(left_rank, hn::VecFromMask(d, hn::Lt(left, other)));
      right_rank = hn::Add(right_rank, hn::VecFromMask(d, hn::Lt(right, other)));
    }
    for (; i < std::min(count, first + 2 * lanes); ++i) {
      const auto other = hn::Set(d, keys[i]), index = hn::Set(d, i);
      const auto left_tie = hn::And(hn::Eq(other, left), hn::Lt(index, left_index));
      const auto right_tie = hn::And(hn::Eq(other, right), hn::Lt(index, right_index));
      left_rank = hn::Sub(left_rank, hn::VecFromMask(d, hn::Or(hn::Lt(other, left), left_tie)));
      right_rank = hn::Sub(right_rank, hn::VecFromMask(d, hn::Or(hn::Lt(other, right), right_tie)));
    }
    for (; i < count; ++i) {
      const auto other = hn::Set(d, keys[i]);
      left_rank = hn::Sub(left_rank, hn::VecFromMask(d, hn::Lt(other, left)));
      right_rank = hn::Sub(right_rank, hn::VecFromMask(d, hn::Lt(other, right)));
    }
    hn::StoreU(left_rank, d, ranks + first);
    hn::StoreU(right_rank, d, ranks + first + lanes);
  }
}

}  // namespace
}  // namespace topoprint::topology::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint::topology {

HWY_EXPORT(rank_kernel);

void rank_keys(const KeyBuffer& keys, int count, KeyBuffer& ranks) {
  HWY_DYNAMIC_DISPATCH(rank_kernel)(keys.data(), count, ranks.data());
}

}  // namespace topoprint::topology
#endif
