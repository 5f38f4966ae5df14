#pragma once

#include <array>
#include <span>
#include <vector>

#include "topology/distance/site.hpp"

namespace topoprint::topology {

/// Orders sites as the leaves of a k-d tree, so that each run of `leaf` of them has a small bounding box, and
/// so has each aligned run of 2, 4, 8 or more leaves.
void group_neighbours(std::span<Site> sites, std::size_t leaf);

/// A k-d tree of sites that have prices, with eight branches to a node. A search skips each branch that is
/// too far or too dear.
class SiteTree {
 public:
  static constexpr int kNone = -1;

  /// Prices start at 0.
  SiteTree(std::vector<Site> sites, const StepCost& step, bool for_bidding = false);

  [[nodiscard]] int size() const { return static_cast<int>(sites_.size()); }
  const Site& operator[](int index) const { return sites_[index]; }
  [[nodiscard]] double price(int index) const { return levels_[0][index / kWidth].price[index % kWidth]; }
  void set_price(int index, double price);
  /// Sets each price to `price_of(index)`, at less cost than one by one.
  void set_prices(const auto& price_of) {
    for (int index = 0; index < size(); ++index)
      levels_[0][index / kWidth].price[index % kWidth] = price_of(index);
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
  static constexpr int kWidth = 8;
  using Lanes = std::array<double, kWidth>;

  /// For each branch, its bounding box and its lowest price. In a leaf, the branches are sites.
  struct Node {
    Lanes birth_low, birth_high, death_low, death_high, price;
  };
  /// For each branch, the least of price + birth, price − birth, price + death and price − death, in units of
  /// cost. Where a cost is the larger change, these bound an offer far better than a box does, since the
  /// prices of an optimal matching slope as steeply as the costs.
  using Cones = std::array<Lanes, 4>;

  [[nodiscard]] Lanes gaps(const Site& from, const Node& node) const;
  [[nodiscard]] Lanes floors(const Site& from, int level, int node) const;
  /// Updates a node's branch in its parent, and returns whether that changed.
  bool summarise(int level, int node);
  void gather_prices();

  std::vector<Site> sites_;
  StepCost step_;
  std::vector<std::vector<Node>> levels_;  ///< From the leaves up. Node n is a branch of n / 8 above it.
  std::vector<std::vector<Cones>> cones_;  ///< Likewise, but for the leaves; empty unless they are wanted.
  double cone_margin_ = 0;                 ///< For their rounding.
};

}  // namespace topoprint::topology
