#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>

// Union-find over the basins of an image or a volume. Each is the set that flows to one extremum.
namespace topoprint::topology {

/// A basin's key, above its number. Of two basins, the lower is the older. In a forest, the entry of a
/// number is that basin's parent, and a root is its own.
using Basin = std::int64_t;

constexpr Basin basin_of(std::int32_t key, std::int32_t number) { return Basin{key} << 32 | number; }
constexpr std::int32_t number_of(Basin basin) { return static_cast<std::int32_t>(basin); }

/// What lies around the array: the oldest basin, and number 0.
inline constexpr Basin kOutside = basin_of(std::numeric_limits<std::int32_t>::min(), 0);

/// A saddle, where two basins meet.
struct Join {
  std::int32_t key;
  std::int32_t saddle;
  std::int32_t a, b;  ///< The basins' numbers.
};

/// Takes the joins in turn. Each is left with the root that dies as its `a`, and the older one as its `b`.
/// The two are equal where it closes a cycle.
/// If keys are too coarse to tell all values apart, `older` says whether the first of two tied basins is.
void apply_elder_rule(std::span<Basin> forest, std::span<Join> joins,
                      const std::function<bool(std::int32_t, std::int32_t)>& older = {});

/// The number of the oldest basin that this one has been joined to.
std::int32_t find_elder(std::span<Basin> forest, std::int32_t number);

}  // namespace topoprint::topology
