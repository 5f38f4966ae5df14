#include "topology/plane/links.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <vector>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topology/plane/links.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::topology::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Compares each value with the four neighbours that follow it, places 4 to 7 of the ring. Bit `place` of its
/// byte says that the neighbour enters first, and bit `place` - 4 that it enters later. Rows simply wrap.
template <class T>
HWY_INLINE void compare_onwards(const T* values, int count, int width, bool superlevel, Link* orders) {
  using Whole = hwy::MakeSigned<T>;
  using Lane = std::conditional_t<std::is_floating_point_v<T>, T, Whole>;  // x86 has no unsigned comparison.
  const hn::ScalableTag<Lane> d;
  const hn::RebindToUnsigned<decltype(d)> bits;
  const hn::RebindToSigned<decltype(d)> whole;
  const hn::Rebind<Link, decltype(d)> bytes;
  constexpr Whole kSign = std::numeric_limits<Whole>::min();
  const Whole flip = std::is_floating_point_v<T> ? (superlevel ? kSign : 0) : (superlevel ? ~kSign : kSign);
  const auto flips = hn::BitCast(d, hn::Set(whole, flip));
  for (int i = 0; i < count; i += hn::Lanes(d)) {
    const auto* here = reinterpret_cast<const Lane*>(values + i);
    const auto value = hn::Xor(hn::LoadU(d, here), flips);
    auto order = hn::Set(bits, 0x0f);
    HWY_UNROLL(4)
    for (int place = 4; place < 8; ++place) {
      const auto other = hn::Xor(hn::LoadU(d, here + kRing[place].y * width + kRing[place].x), flips);
      const auto earlier = hn::BitCast(bits, hn::VecFromMask(d, hn::Lt(other, value)));
      order = hn::Xor(order, hn::And(earlier, hn::Set(bits, 0x11 << (place - 4))));
    }
    if constexpr (sizeof(T) == 1) {
      hn::StoreU(order, bytes, orders + i);
    } else if constexpr (sizeof(T) == 8) {
      hn::StoreU(hn::TruncateTo(bytes, order), bytes, orders + i);
    } else {
      hn::StoreU(hn::DemoteTo(bytes, hn::BitCast(whole, order)), bytes, orders + i);
    }
  }
}

/// The same from `first` to `last`. Near the image's end it reads a padded copy.
template <class T>
HWY_INLINE void compare_range(std::span<const T> values, int first, int last, int width, bool superlevel,
                              Link* orders) {
  const int size = static_cast<int>(values.size()), reach = width + 1 + kOverhang / sizeof(T);
  const int safe = std::clamp(size - reach, first, last);
  compare_onwards(values.data() + first, safe - first, width, superlevel, orders);
  if (safe == last) return;
  const auto tail = std::make_unique_for_overwrite<T[]>(last - safe + reach);
  std::fill(std::copy(values.begin() + safe, values.end(), tail.get()), tail.get() + last - safe + reach, 0);
  compare_onwards(tail.get(), last - safe, width, superlevel, orders + safe - first);
}

/// Fills `orders` from the pixel before the row above the band, and clears the bits that cross the border.
void compare_band(const Plane& plane, bool superlevel, const Band& band, Link* orders) {
  const int width = band.width, start = band.has_above ? -width : 0;
  const int first = band.first + start, last = band.first + band.pixels;
  std::fill(orders - width - 1, orders + start, 0);
  if (const auto* bytes = std::get_if<0>(&plane.values))
    compare_range(*bytes, first, last, width, superlevel, orders + start);
  if (const auto* words = std::get_if<1>(&plane.values))
    compare_range(*words, first, last, width, superlevel, orders + start);
  if (const auto* floats = std::get_if<2>(&plane.values))
    compare_range(*floats, first, last, width, superlevel, orders + start);
  if (const auto* doubles = std::get_if<3>(&plane.values))
    compare_range(*doubles, first, last, width, superlevel, orders + start);
  constexpr Link kRight = 0x11, kBelowRight = 0x22, kBelowLeft = 0x88;
  for (int i = band.pixels - (band.has_below ? 0 : width), end = band.pixels; i < end; ++i)
    orders[i] &= kRight;
  for (int row = start, end = band.pixels; row < end; row += width) {
    orders[row] &= static_cast<Link>(~kBelowLeft);
    orders[row + width - 1] &= static_cast<Link>(~(kRight | kBelowRight));
  }
}

/// A complex decides only what a corner does between two sides that agree. Two earlier sides are one piece
/// if a diagonal joins them, and an earlier corner alone is a piece if a diagonal leads to it.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V adjust_corners(D d, V link, V join_sides, V keep_alone) {
  const V sides = hn::And(link, hn::Set(d, 0b01010101));
  const V before = hn::Add(sides, sides), after = hn::Or(hn::ShiftRight<1>(sides), hn::ShiftLeft<7>(sides));
  const V kept = hn::Or(sides, hn::And(link, hn::Or(hn::Or(before, after), keep_alone)));
  return hn::Or(kept, hn::And(hn::And(before, after), join_sides));
}

/// All bits set where x + y is odd, for two rows from the band's first, and on through the overhang.
std::vector<Link> odd_pixels(const Band& band) {
  std::vector<Link> odd(2 * band.width + kOverhang);
  for (int i = 0, y = band.first / band.width; i < std::ssize(odd); ++y) {
    for (int x = 0; x < band.width && i < std::ssize(odd); ++x) odd[i++] = (x + y) % 2 == 1 ? 0xff : 0;
  }
  return odd;
}

template <class D>
HWY_INLINE std::uint64_t bits_of(D d, hn::Mask<D> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// Gathers the links of 64 pixels from their own orders and their neighbours'. Says whether the pixels simply
/// enter in order of index, as on a plateau: then none is critical, and no complex changes a corner.
template <class D>
HWY_INLINE bool gather_links(D d, const Link* orders, int width, Link* links) {
  auto others = hn::Zero(d);
  for (int i = 0; i < 64; i += hn::Lanes(d)) {
    auto link = hn::And(hn::LoadU(d, orders + i), hn::Set(d, 0xf0));
    HWY_UNROLL(4)
    for (int place = 0; place < 4; ++place) {
      const auto other = hn::LoadU(d, orders + i + kRing[place].y * width + kRing[place].x);
      link = hn::Or(link, hn::And(other, hn::Set(d, 1 << place)));
    }
    hn::StoreU(link, d, links + i);
    others = hn::Or(others, hn::Xor(link, hn::Set(d, 0x0f)));
  }
  return hn::AllTrue(d, hn::Eq(others, hn::Zero(d)));
}

void link_kernel(const Plane& plane, const PersistenceOptions& options, Band& band, std::uint64_t* room) {
  const int width = band.width, pixels = band.pixels, words = static_cast<int>(band.mark_words());
  // Each link takes the place of the first order that it reads.
  Link* const links = reinterpret_cast<Link*>(room + 3 * words);
  Link* const orders = links + width + 1;
  compare_band(plane, options.superlevel, band, orders);
  std::fill_n(orders + pixels, kOverhang, 0);

  const hn::CappedTag<Link, 64> d;
  const auto one = hn::Set(d, 1), diagonals = hn::Set(d, options.complex == Complex::cubical ? 0xff : 0);
  const auto odd = options.complex == Complex::triangulated ? odd_pixels(band) : std::vector<Link>();
  const int period = 2 * width, odd_step = 64 % period;
  std::array<std::size_t, 4> counts{};
  for (int word = 0, odd_at = 0; word < words; ++word) {
    std::array<std::uint64_t, 4> found{};  // Each `Critical`, and then the crowded saddles.
    Link* const here = links + 64 * word;
    const bool is_plateau = gather_links(d, orders + 64 * word, width, here);
    for (int bit = 0; !is_plateau && bit < 64; bit += hn::Lanes(d)) {
      auto link = hn::LoadU(d, here + bit);
      if (odd.empty()) {
        link = adjust_corners(d, link, diagonals, diagonals);
      } else {
        const auto is_odd = hn::LoadU(d, &odd[odd_at + bit]);
        link = adjust_corners(d, link, is_odd, hn::Not(is_odd));
      }
      hn::StoreU(link, d, here + bit);
      const auto runs = hn::AndNot(hn::Or(hn::Add(link, link), hn::ShiftRight<7>(link)), link);
      const auto from_second = hn::And(runs, hn::Sub(runs, one));
      found[kMinimum] |= bits_of(d, hn::Eq(link, hn::Zero(d))) << bit;
      found[kMaximum] |= bits_of(d, hn::Eq(link, hn::Set(d, 0xff))) << bit;
      found[kSaddle] |= bits_of(d, hn::Ne(from_second, hn::Zero(d))) << bit;
      found[3] |= bits_of(d, hn::Ne(hn::And(from_second, hn::Sub(from_second, one)), hn::Zero(d))) << bit;
    }
    odd_at += odd_step - (odd_at + odd_step >= period ? period : 0);
    const std::uint64_t inside = word + 1 < words ? ~std::uint64_t{0} : (std::uint64_t{1} << pixels % 64) - 1;
    for (int kind = 0; kind < 4; ++kind) counts[kind] += std::popcount(found[kind] & inside);
    for (int kind = 0; kind < 3; ++kind) room[kind * words + word] = found[kind] & inside;
  }
  band.links = links;
  for (int kind = 0; kind < 3; ++kind) {
    band.marks[kind] = {room + kind * words, band.mark_words()};
    band.counts[kind] = counts[kind];
  }
  band.crowded_saddles = counts[3];
}

/// A fixed number are written blindly, so that how many a word holds is seldom a branch.
template <int AtOnce>
HWY_INLINE void list_marks(std::span<const std::uint64_t> marks, PixelIndex first, KeyedPixel* next) {
  for (std::uint64_t bits : marks) {
    KeyedPixel* const end = next + std::popcount(bits);
    do {
      for (int i = 0; i < AtOnce; ++i, bits &= bits - 1) next[i].pixel = first + std::countr_zero(bits);
      next += AtOnce;
    } while (next < end);
    next = end;
    first += 64;
  }
}

void list_kernel(const Band& band, Critical kind, KeyedPixel* pixels) {
  if (band.counts[kind] > band.mark_words()) {
    list_marks<kListOverhang>(band.marks[kind], band.first, pixels);
  } else if (band.counts[kind] > 0) {
    list_marks<2>(band.marks[kind], band.first, pixels);
  }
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
HWY_EXPORT(list_kernel);
HWY_EXPORT(downhill_kernel);

void find_links(const Plane& plane, const PersistenceOptions& options, Band& band, std::uint64_t* room) {
  HWY_DYNAMIC_DISPATCH(link_kernel)(plane, options, band, room);
}

void list_critical(const Band& band, Critical kind, KeyedPixel* pixels) {
  HWY_DYNAMIC_DISPATCH(list_kernel)(band, kind, pixels);
}

void point_downhill(const Link* links, int width, int height, std::optional<PixelIndex> outside,
                    PixelIndex* parents) {
  HWY_DYNAMIC_DISPATCH(downhill_kernel)(links, width, height, outside, parents);
}

}  // namespace topoprint::topology
#endif
