#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace topoprint::topology {

/// Sums over Z/2 of the edges that open loops. A loop that has died equals a sum of older ones, and is
/// replaced by that sum wherever it is next met, as union-find shortens its paths. So no substitution is
/// done twice, which is what makes plain column reduction take minutes on a volume of few grey levels.
class Chains {
 public:
  /// 0 is the empty sum, 1 to `loops` are the edges in order of entry, and higher numbers are sums.
  using Id = std::int32_t;
  static constexpr Id kZero = 0;

  explicit Chains(std::size_t loops);

  /// Must come before any `kill`.
  Id sum(Id a, Id b, Id c) { return a == b ? c : a == c ? b : b == c ? a : new_sum({a, b, c}); }

  /// Fills in a boundary, which must not be zero, and returns the youngest loop on it, which thereby dies.
  Id kill(const std::array<Id, 4>& boundary);

 private:
  struct Terms {
    std::uint32_t begin = 0;  ///< In `pool_`, where they lie in rising order.
    std::uint32_t size = 0;
  };

  [[nodiscard]] std::span<const Id> terms(Id id) const {
    return {pool_.data() + sums_[id].begin, sums_[id].size};
  }
  [[nodiscard]] bool is_alive(Id id) const { return alive_[id] != 0; }
  [[nodiscard]] bool is_stale(Id id) const;
  Id new_sum(const std::array<Id, 3>& parts);
  void add(std::span<const Id> more);
  void store_total(Id id);
  void refresh(Id id);

  std::vector<Terms> sums_;
  std::vector<std::uint8_t> alive_;  ///< A living loop stands for itself, and all else for its terms.
  std::vector<Id> pool_;
  std::vector<Id> total_, merged_, pending_;
};

}  // namespace topoprint::topology
