#include "topology/plane/links.hpp"

#include <algorithm>
#include <limits>

#include "base/simd.hpp"
#include "topology/work_array.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topology/plane/links.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::topology::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A complex decides only what a corner does between two sides that agree. Two earlier sides are one piece
/// if a diagonal joins them, and an earlier corner alone is a piece if a diagonal leads to it.
/// `parity` is that of x + y in the first lane.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V adjust_corners(D d, V link, Complex complex, int parity) {
  const V all = hn::Set(d, 0xff), only_sides = hn::Set(d, 0b01010101);
  V join_sides = complex == Complex::cubical ? all : hn::Zero(d);
  V keep_alone = complex == Complex::cubical ? all : only_sides;
  if (complex == Complex::triangulated) {
    const auto odd = hn::TestBit(hn::Iota(d, parity), hn::Set(d, 1));
    join_sides = hn::IfThenElseZero(odd, all);
    keep_alone = hn::IfThenElse(odd, only_sides, all);
  }
  const V sides = hn::And(link, only_sides);
  const V before = hn::ShiftLeft<1>(sides), after = hn::Or(hn::ShiftRight<1>(sides), hn::ShiftLeft<7>(sides));
  const V kept = hn::And(link, hn::Or(hn::Or(before, after), keep_alone));
  return hn::Or(kept, hn::And(hn::And(before, after), join_sides));
}

/// `rows` holds the keys above, on and below row `y`.
template <class Key>
HWY_INLINE void link_row(const std::array<Key*, 3>& rows, int width, int y, Complex complex, Link* links) {
  const hn::ScalableTag<Key> d;
  const hn::Rebind<Link, decltype(d)> bytes;
  const Key *above = rows[0], *row = rows[1], *below = rows[2];
  for (int x = 0; x < width; x += hn::Lanes(d)) {
    const auto key = hn::LoadU(d, row + x), or_equal = hn::Add(key, hn::Set(d, 1));
    auto link = hn::Zero(d);
    HWY_UNROLL(8)
    for (int place = 0; place < 8; ++place) {
      const auto [dx, dy] = kRing[place];
      const auto other = hn::LoadU(d, (dy < 0 ? above : dy > 0 ? below : row) + x + dx);
      link =
          hn::Or(link, hn::IfThenElseZero(hn::Lt(other, place < 4 ? or_equal : key), hn::Set(d, 1 << place)));
    }
    link = adjust_corners(d, link, complex, (x + y) & 1);
    if constexpr (sizeof(Key) == 8) {
      hn::StoreU(hn::TruncateTo(bytes, hn::BitCast(hn::RebindToUnsigned<decltype(d)>(), link)), bytes,
                 links + x);
    } else {
      hn::StoreU(hn::DemoteTo(bytes, link), bytes, links + x);
    }
  }
}

template <class T>
HWY_INLINE void link_grid(const T* first, const Plane& grid, const PersistenceOptions& options, Link* links) {
  // Keys are wider than any value needs, so the margins can hold one that is later than all.
  using Key = std::conditional_t<sizeof(T) == 1, std::int16_t, typename EntryKey<T>::Key>;
  constexpr Key kMargin = std::numeric_limits<Key>::max() - 1;
  const int width = grid.width, stride = width + kOverhang;
  std::vector<Key> keys(3 * stride + 1, kMargin);
  std::array rows{&keys[1], &keys[1 + stride], &keys[1 + 2 * stride]};
  const EntryKey<T> key_of(options.superlevel);
  for (int y = -1; y < grid.height; ++y) {
    rows = {rows[1], rows[2], rows[0]};
    if (y + 1 < grid.height) {
      const T* HWY_RESTRICT values = first + static_cast<std::size_t>(y + 1) * width;
      Key* HWY_RESTRICT below = rows[2];
      for (int x = 0; x < width; ++x) below[x] = static_cast<Key>(key_of(values[x]));
    } else {
      std::fill_n(rows[2], width, kMargin);
    }
    if (y >= 0) link_row(rows, width, y, options.complex, links + y * width);
  }
}

void link_kernel(const Plane& plane, const PersistenceOptions& options, Link* links) {
  if (const auto* bytes = std::get_if<0>(&plane.values)) link_grid(bytes->data(), plane, options, links);
  if (const auto* words = std::get_if<1>(&plane.values)) link_grid(words->data(), plane, options, links);
  if (const auto* floats = std::get_if<2>(&plane.values)) link_grid(floats->data(), plane, options, links);
  if (const auto* doubles = std::get_if<3>(&plane.values)) link_grid(doubles->data(), plane, options, links);
}

/// Bit i says whether the i-th of up to 64 links is of this kind.
HWY_INLINE std::uint64_t critical_bits(const Link* links, std::size_t count, Critical kind) {
  const hn::CappedTag<Link, 64> d;
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
    const auto link = hn::LoadU(d, links + i);
    const auto run_starts = hn::AndNot(hn::Or(hn::Add(link, link), hn::ShiftRight<7>(link)), link);
    const auto after_first = hn::And(run_starts, hn::Sub(run_starts, hn::Set(d, 1)));
    const auto found = kind == Critical::saddle
                           ? hn::Ne(after_first, hn::Zero(d))
                           : hn::Eq(link, hn::Set(d, kind == Critical::minimum ? 0 : 0xff));
    std::uint64_t some = 0;
    hn::StoreMaskBits(d, found, reinterpret_cast<std::uint8_t*>(&some));
    bits |= some << i;
  }
  return count < 64 ? bits & ((std::uint64_t{1} << count) - 1) : bits;
}

void critical_kernel(std::span<const Link> links, Critical kind, std::vector<PixelIndex>& pixels) {
  constexpr int kAtOnce = 8;  // Written blindly, so that the number in a word is seldom a branch.
  std::array<std::uint64_t, 64> few_words;
  const auto many_words =
      links.size() > 64 * few_words.size() ? work_array<std::uint64_t>(links.size() / 64 + 1) : nullptr;
  std::uint64_t* const words = many_words ? many_words.get() : few_words.data();
  std::size_t count = 0;
  for (std::size_t i = 0; i < links.size(); i += 64) {
    count += std::popcount(words[i / 64] = critical_bits(&links[i], links.size() - i, kind));
  }
  reserve_large(pixels, count + kAtOnce);
  pixels.resize(count + kAtOnce);
  PixelIndex* next = pixels.data();
  for (PixelIndex first = 0; next != pixels.data() + count; first += 64) {
    std::uint64_t bits = words[first / 64];
    PixelIndex* const end = next + std::popcount(bits);
    for (; next < end; next += kAtOnce) {
      for (int i = 0; i < kAtOnce; ++i, bits &= bits - 1) next[i] = first + std::countr_zero(bits);
    }
    next = end;
  }
  pixels.resize(count);
}

void downhill_kernel(const Link* links, int width, int height, std::optional<PixelIndex> outside,
                     PixelIndex* parents) {
  const hn::ScalableTag<PixelIndex> d;
  const hn::Rebind<Link, decltype(d)> bytes;
  const auto flip = hn::Set(d, outside ? 0xff : 0);
  for (int row = 0; row < width * height; row += width) {
    for (int pixel = row; pixel < row + width; pixel += hn::Lanes(d)) {
      const auto link = hn::Xor(hn::PromoteTo(d, hn::LoadU(bytes, links + pixel)), flip);
      const auto self = hn::Iota(d, pixel);
      auto parent = self;
      // The last choice wins. A side beats its corners, which may be adjusted. The row above beats the
      // rest, because its parents are known and shorten the path.
      HWY_UNROLL(8)
      for (const int place : {5, 7, 4, 6, 0, 1, 3, 2}) {
        const int step = kRing[place].y * width + kRing[place].x;
        const auto choice =
            kRing[place].y < 0 ? hn::LoadU(d, parents + pixel + step) : hn::Add(self, hn::Set(d, step));
        parent = hn::IfNegativeThenElse(hn::ShiftLeftSame(link, 31 - place), choice, parent);
      }
      hn::StoreU(parent, d, parents + pixel);
    }
    if (outside) parents[row] = parents[row + width - 1] = *outside;
  }
}

}  // namespace
}  // namespace topoprint::topology::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint::topology {

HWY_EXPORT(link_kernel);
HWY_EXPORT(critical_kernel);
HWY_EXPORT(downhill_kernel);

void find_links(const Plane& plane, const PersistenceOptions& options, Link* links) {
  HWY_DYNAMIC_DISPATCH(link_kernel)(plane, options, links);
}

std::vector<PixelIndex> find_critical(std::span<const Link> links, Critical kind) {
  std::vector<PixelIndex> pixels;
  HWY_DYNAMIC_DISPATCH(critical_kernel)(links, kind, pixels);
  return pixels;
}

void point_downhill(const Link* links, int width, int height, std::optional<PixelIndex> outside,
                    PixelIndex* parents) {
  HWY_DYNAMIC_DISPATCH(downhill_kernel)(links, width, height, outside, parents);
}

}  // namespace topoprint::topology
#endif
