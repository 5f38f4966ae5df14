#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"

namespace topoprint {

struct IndexPair {
  int first = 0;
  int second = 0;
};

/// Draws pairs of items uniformly, without listing them. Only items of one group are paired.
class PairSampler {
 public:
  /// `groups` is empty, or as long as `identities`. Throws `unusable_dataset` without both kinds of pair.
  PairSampler(std::span<const int> identities, std::span<const int> groups);

  IndexPair draw(bool genuine, Random& random) const;

  /// `count` different pairs of either kind, or all of them if there are fewer.
  std::vector<IndexPair> draw_distinct(std::uint64_t count, Random& random) const;

 private:
  /// The pairs of one kind, numbered. With the items sorted by group and identity, an item's later partners
  /// are one run.
  struct Numbering {
    std::vector<int> first_partner;
    std::vector<std::uint64_t> pairs_before{0};

    void add_run(int begin, int end);
    [[nodiscard]] std::uint64_t size() const { return pairs_before.back(); }
  };

  [[nodiscard]] IndexPair pair_at(const Numbering& kind, std::uint64_t number) const;

  std::vector<int> sorted_;
  Numbering genuine_;
  Numbering impostor_;
};

}  // namespace topoprint
