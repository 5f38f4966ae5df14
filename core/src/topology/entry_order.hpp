#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>

namespace topoprint::topology {

/// Signed, because a step off the grid gives an index a little before 0 or past the end.
using PixelIndex = std::int32_t;

/// The types that the engines read. Any other is converted to one of them, in a way that keeps its order.
using OrderedValues = std::variant<std::span<const std::uint8_t>, std::span<const std::uint16_t>,
                                   std::span<const float>, std::span<const double>>;

inline double value_at(const OrderedValues& values, std::size_t index) {
  return std::visit([index](auto all) { return static_cast<double>(all[index]); }, values);
}

/// The value that never enters.
constexpr double never(bool superlevel) {
  return (superlevel ? -1 : 1) * std::numeric_limits<double>::infinity();
}

/// Whole numbers that rise in the order that values enter the filtration. Equal values enter in the order
/// of their pixels' indices.
template <class T>
struct EntryKey {
  using Key = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;
  Key flip;

  explicit EntryKey(bool descending) : flip(descending ? -1 : 0) {}
  Key operator()(T value) const {
    if constexpr (std::is_floating_point_v<T>) {
      const auto bits = std::bit_cast<Key>(value), sign = bits >> (8 * sizeof(T) - 1);
      return (((bits & std::numeric_limits<Key>::max()) ^ sign) - sign) ^ flip;  // Both zeros get one key.
    } else {
      return value ^ flip;
    }
  }
  [[nodiscard]] T value_of(Key key) const {
    key ^= flip;
    if constexpr (std::is_floating_point_v<T>) {
      const Key sign = key >> (8 * sizeof(T) - 1);
      return std::bit_cast<T>(((key ^ sign) - sign) | (sign & std::numeric_limits<Key>::min()));
    } else {
      return static_cast<T>(key);
    }
  }
};

/// Comparing every two keys on vectors has no branch to guess wrong. For this many it takes about as long as
/// one pass of a radix sort, with 8 lanes or with the 4 of WebAssembly.
#ifdef __wasm__
inline constexpr std::size_t kFewKeys = 32;
#else
inline constexpr std::size_t kFewKeys = 64;
#endif

/// Keys for `rank_keys`, with room for a vector after the last.
using KeyBuffer = std::array<std::int32_t, 3 * kFewKeys + 32>;

/// The place of each of the first `count` keys in a stable sort.
void rank_keys(const KeyBuffer& keys, int count, KeyBuffer& ranks);

/// A stable sort by the items' 32-bit `key`. The result is in whichever of the two spans it returns.
template <class Item>
std::span<Item> sort_by_key(std::span<Item> items, std::span<Item> spare) {
  constexpr int kMostDigitBits = 11;  // 2,048 counters stay in the first-level cache.
  spare = spare.first(items.size());
  const auto by_rank = [&] {
    KeyBuffer keys, ranks;
    for (std::size_t i = 0; i < items.size(); ++i) keys[i] = items[i].key;
    std::fill_n(&keys[items.size()], keys.size() - 3 * kFewKeys, 0);
    rank_keys(keys, static_cast<int>(items.size()), ranks);
    for (std::size_t i = 0; i < items.size(); ++i) spare[ranks[i]] = items[i];
    return spare;
  };
  if (items.size() <= kFewKeys) return by_rank();
  std::int32_t low = std::numeric_limits<std::int32_t>::max(),
               high = std::numeric_limits<std::int32_t>::min();
  for (const Item& item : items) {
    low = std::min(low, item.key);
    high = std::max(high, item.key);
  }
  if (low >= high) return items;
  const auto offset = [low](std::int32_t key) {
    return static_cast<std::uint32_t>(key) - static_cast<std::uint32_t>(low);
  };
  const int bits = std::bit_width(offset(high));
  const int most = std::min<int>(std::bit_width(items.size()) + 1, kMostDigitBits);
  const int passes = (bits + most - 1) / most, digit_bits = (bits + passes - 1) / passes;
  const std::uint32_t digits = 1U << digit_bits;
  if (items.size() <= std::min(passes, 3) * kFewKeys) return by_rank();
  for (int shift = 0; shift < bits; shift += digit_bits, std::swap(items, spare)) {
    const auto digit_of = [=](const Item& item) { return offset(item.key) >> shift & (digits - 1); };
    std::array<std::uint32_t, 1 << kMostDigitBits> starts;
    std::fill_n(starts.begin(), digits, 0);
    for (const Item& item : items) ++starts[digit_of(item)];
    for (std::uint32_t digit = 0, total = 0; digit < digits; ++digit)
      total += std::exchange(starts[digit], total);
    for (const Item& item : items) spare[starts[digit_of(item)]++] = item;
  }
  return items;
}

/// Finishes a sort whose keys were too coarse: puts each run of equal keys in the order of `exact`.
template <class Item>
void refine_ties(std::span<Item> items, const auto& exact) {
  const auto earlier = [&](const Item& a, const Item& b) { return exact(a) < exact(b); };
  const auto tied = [](const Item& a, const Item& b) { return a.key == b.key; };
  for (auto run = items.begin(); (run = std::adjacent_find(run, items.end(), tied)) != items.end();) {
    const auto end = std::find_if_not(run, items.end(), [&](const Item& item) { return tied(item, *run); });
    if (!std::is_sorted(run, end, earlier)) std::stable_sort(run, end, earlier);
    run = end;
  }
}

}  // namespace topoprint::topology
