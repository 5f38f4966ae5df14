#pragma once

#include <span>
#include <vector>

#include "topology/distance/site.hpp"

namespace topoprint::topology {

/// Orders sites as the leaves of a k-d tree, so that each run of `leaf` of them has a small bounding box, and
/// so has each aligned run of 2, 4, 8 or more leaves.
void group_neighbours(std::span<Site> sites, std::size_t leaf);

/// A k-d tree of sites that have prices. A search skips each branch that is too far or too dear.
class SiteTree {
 public:
  static constexpr int kNone = -1;

  SiteTree(std::vector<Site> sites, const StepCost& step, double price);

  [[nodiscard]] int size() const { return static_cast<int>(sites_.size()); }
  const Site& operator[](int index) const { return sites_[index]; }
  [[nodiscard]] double price(int index) const { return prices_[index]; }
  void set_price(int index, double price);
  /// Sets each price to `price_of(index)`, at less cost than one by one.
  void set_prices(const auto& price_of) {
    for (int index = 0; index < size(); ++index) prices_[index] = price_of(index);
    gather_prices();
  }

  /// A near site that is at most `radius` away and has at most this price, or `kNone`.
  [[nodiscard]] int find_within(const Site& from, double radius, double price) const;

  /// The two lowest sums of a step's cost and the price at its end, and the site of the lowest.
  /// Where fewer are below `bound`, that stands in, with `kNone`.
  struct Offers {
    double best, second;
    int index;
  };
  [[nodiscard]] Offers cheapest(const Site& from, double bound) const;

 private:
  static constexpr int kLeaf = 8;
  struct Node {
    double birth_low = kUnreached, birth_high = -kUnreached, death_low = kUnreached, death_high = -kUnreached;
    double least_price = kUnreached;
  };

  [[nodiscard]] double gap(const Site& from, const Node& node) const;
  [[nodiscard]] double least_in_leaf(int node) const;
  void gather_prices();

  std::vector<Site> sites_;
  std::vector<double> prices_;  ///< Padded to whole leaves.
  StepCost step_;
  int first_leaf_;
  std::vector<Node> nodes_;  ///< The root is 1, and the children of n are 2 n and 2 n + 1.
};

}  // namespace topoprint::topology
