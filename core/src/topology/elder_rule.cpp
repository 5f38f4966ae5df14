#include "topology/elder_rule.hpp"

#include <algorithm>

namespace topoprint::topology {
namespace {

constexpr std::size_t kCachedBasins = 1 << 16;  // Half of a second-level cache.
constexpr std::size_t kLookAhead = 12;          // In joins: about one miss of the cache.

/// Brings a value into the cache. WebAssembly has no instruction for that, so there it is really read.
void fetch(const Basin& value) {
#ifdef __wasm__
  [[maybe_unused]] const Basin copy = static_cast<const volatile Basin&>(value);
#else
  __builtin_prefetch(&value);
#endif
}

inline Basin find(Basin* forest, std::int32_t number) {
  // Most paths are short. A root is its own parent, so blind steps are safe, and beat a loop.
  const auto parent = [forest](Basin basin) -> Basin& { return forest[static_cast<std::uint32_t>(basin)]; };
  const Basin first = forest[number], second = parent(first);
  Basin root = parent(second);
  if (parent(root) != root) {
    do {
      root = parent(root) = parent(parent(root));
    } while (parent(root) != root);
    parent(first) = parent(second) = root;
  }
  return forest[number] = root;
}

template <bool Coarse, bool Cached>
void merge(std::span<Basin> forest, std::span<Join> joins,
           const std::function<bool(std::int32_t, std::int32_t)>& older) {
  if (joins.empty()) return;
  Basin a = find(forest.data(), joins[0].a), b = find(forest.data(), joins[0].b);
  for (std::size_t i = 0; i < joins.size(); ++i) {
    if (!Cached && i + 2 * kLookAhead < joins.size()) {
      const Join &far = joins[i + 2 * kLookAhead], &near = joins[i + kLookAhead];
      for (const std::int32_t number : {far.a, far.b, number_of(forest[near.a]), number_of(forest[near.b])}) {
        fetch(forest[number]);
      }
    }
    // The next roots are found before this merge is stored, so that they need not wait for it.
    const Join& next = joins[std::min(i + 1, joins.size() - 1)];
    const Basin next_a = find(forest.data(), next.a), next_b = find(forest.data(), next.b);
    // In noise, which root is older and whether they differ are coin tosses, so neither is a branch.
    const Basin swap = (a ^ b) & -static_cast<Basin>(b < a);
    Basin elder = a ^ swap, younger = b ^ swap;
    if (Coarse && static_cast<std::uint64_t>(a ^ b) - 1 < 0xffffffff &&
        older(number_of(younger), number_of(elder))) {
      std::swap(elder, younger);
    }
    forest[number_of(younger)] = elder;
    joins[i].a = number_of(younger);
    joins[i].b = number_of(elder);
    a = next_a == younger ? elder : next_a;
    b = next_b == younger ? elder : next_b;
  }
}

}  // namespace

void apply_elder_rule(std::span<Basin> forest, std::span<Join> joins,
                      const std::function<bool(std::int32_t, std::int32_t)>& older) {
  const bool cached = forest.size() <= kCachedBasins;
  (older ? (cached ? merge<true, true> : merge<true, false>)
         : (cached ? merge<false, true> : merge<false, false>))(forest, joins, older);
}

std::int32_t find_elder(std::span<Basin> forest, std::int32_t number) {
  return number_of(find(forest.data(), number));
}

}  // namespace topoprint::topology
