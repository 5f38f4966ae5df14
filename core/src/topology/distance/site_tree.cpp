#include "topology/distance/site_tree.hpp"

#include <bit>
#include <utility>

namespace topoprint::topology {
namespace {

constexpr int kMostPending = 64;  // Seven branches for each of eight levels, which hold 16 million sites.

double least_of(const std::array<double, 8>& lanes) {
  return std::min(std::min(std::min(lanes[0], lanes[1]), std::min(lanes[2], lanes[3])),
                  std::min(std::min(lanes[4], lanes[5]), std::min(lanes[6], lanes[7])));
}

/// A branch that a search has yet to enter, with the least that it can offer.
struct Pending {
  double floor;
  int level, node;
};

/// Adds the branches that `wanted` picks, with the lowest of them on top.
inline Pending* push(Pending* end, const Pending& parent, const std::array<double, 8>& floors,
                     const auto& wanted) {
  Pending* const first = end;
  for (int lane = 0; lane < 8; ++lane) {
    *end = {floors[lane], parent.level - 1, 8 * parent.node + lane};
    end += wanted(lane) ? 1 : 0;
  }
  Pending* lowest = first;
  for (Pending* each = first; each < end; ++each) lowest = each->floor < lowest->floor ? each : lowest;
  if (end != first) std::swap(*lowest, end[-1]);
  return end;
}

}  // namespace

void group_neighbours(std::span<Site> sites, std::size_t leaf) {
  // Ids settle every tie, so that the order is the same under any standard library.
  if (sites.size() <= leaf) {
    std::ranges::sort(sites, {}, &Site::id);
    return;
  }
  const auto spread = [&](double Site::* axis) {
    double low = kUnreached, high = -kUnreached;
    for (const Site& site : sites) {
      low = std::min(low, site.*axis);
      high = std::max(high, site.*axis);
    }
    return high - low;
  };
  const auto axis = spread(&Site::birth) > spread(&Site::death) ? &Site::birth : &Site::death;
  const std::size_t half = std::bit_floor((sites.size() - 1) / leaf) * leaf;
  std::ranges::nth_element(sites, sites.begin() + half, [axis](const Site& a, const Site& b) {
    return a.*axis != b.*axis ? a.*axis < b.*axis : a.id < b.id;
  });
  group_neighbours(sites.first(half), leaf);
  group_neighbours(sites.subspan(half), leaf);
}

SiteTree::SiteTree(std::vector<Site> sites, const StepCost& step, bool for_bidding)
    : sites_(std::move(sites)), step_(step) {
  group_neighbours(sites_, kWidth);
  Node empty;
  for (Lanes* lanes : {&empty.birth_low, &empty.death_low, &empty.price}) lanes->fill(kUnreached);
  for (Lanes* lanes : {&empty.birth_high, &empty.death_high}) lanes->fill(-kUnreached);
  const auto add_level = [&](std::size_t branches) {
    levels_.emplace_back(std::max<std::size_t>(1, (branches + kWidth - 1) / kWidth), empty);
  };
  add_level(sites_.size());
  for (int index = 0; index < size(); ++index) {
    Node& leaf = levels_[0][index / kWidth];
    const Site& site = sites_[index];
    leaf.birth_low[index % kWidth] = leaf.birth_high[index % kWidth] = site.birth;
    leaf.death_low[index % kWidth] = leaf.death_high[index % kWidth] = site.death;
    cone_margin_ = std::max({cone_margin_, std::abs(site.birth), std::abs(site.death)});
  }
  cone_margin_ *= 4 * std::numeric_limits<double>::epsilon() * step.scale;
  for (std::size_t level = 0; levels_[level].size() > 1; ++level) {
    add_level(levels_[level].size());
    for (std::size_t i = 0; i < levels_[level].size(); ++i) {
      const Node& node = levels_[level][i];
      Node& parent = levels_[level + 1][i / kWidth];
      parent.birth_low[i % kWidth] = least_of(node.birth_low);
      parent.birth_high[i % kWidth] = std::ranges::max(node.birth_high);
      parent.death_low[i % kWidth] = least_of(node.death_low);
      parent.death_high[i % kWidth] = std::ranges::max(node.death_high);
    }
  }
  if (for_bidding && step.order == 1 && !step.euclidean) {
    for (const auto& level : levels_)
      cones_.emplace_back(cones_.empty() ? 0 : level.size(),
                          Cones{empty.price, empty.price, empty.price, empty.price});
  }
  set_prices([](int /*index*/) { return 0; });
}

bool SiteTree::summarise(int level, int node) {
  const auto update = [lane = node % kWidth](Lanes& parent, const Lanes& lanes) {
    const double least = least_of(lanes);
    return std::exchange(parent[lane], least) != least;
  };
  const Node& own = levels_[level][node];
  bool changed = update(levels_[level + 1][node / kWidth].price, own.price);
  if (cones_.empty()) return changed;
  Cones leaf;
  for (int i = 0; level == 0 && i < kWidth; ++i) {
    leaf[0][i] = own.price[i] + step_.scale * own.birth_low[i];
    leaf[1][i] = own.price[i] - step_.scale * own.birth_high[i];
    leaf[2][i] = own.price[i] + step_.scale * own.death_low[i];
    leaf[3][i] = own.price[i] - step_.scale * own.death_high[i];
  }
  const Cones& cones = level == 0 ? leaf : cones_[level][node];
  for (int side = 0; side < 4; ++side) changed |= update(cones_[level + 1][node / kWidth][side], cones[side]);
  return changed;
}

void SiteTree::gather_prices() {
  for (int level = 0; level + 1 < std::ssize(levels_); ++level) {
    for (int node = 0; node < std::ssize(levels_[level]); ++node) summarise(level, node);
  }
}

void SiteTree::set_price(int index, double price) {
  levels_[0][index / kWidth].price[index % kWidth] = price;
  int node = index / kWidth;
  for (int level = 0; level + 1 < std::ssize(levels_) && summarise(level, node); ++level) node /= kWidth;
}

inline SiteTree::Lanes SiteTree::gaps(const Site& from, const Node& node) const {
  Lanes births, deaths, lengths;
  for (int i = 0; i < kWidth; ++i) {
    births[i] = std::max(std::max(node.birth_low[i] - from.birth, from.birth - node.birth_high[i]), 0.0);
    deaths[i] = std::max(std::max(node.death_low[i] - from.death, from.death - node.death_high[i]), 0.0);
  }
  const auto measure = [&](const StepCost& step) {
    for (int i = 0; i < kWidth; ++i) lengths[i] = step.length(births[i], deaths[i]);
  };
  step_.euclidean ? measure({true}) : measure({false});  // As constants, so that the loop vectorises.
  return lengths;
}

inline SiteTree::Lanes SiteTree::floors(const Site& from, int level, int node) const {
  const Node& own = levels_[level][node];
  Lanes lowest;
  if (level > 0 && !cones_.empty()) {
    const Cones& cones = cones_[level][node];
    const double birth = step_.scale * from.birth, death = step_.scale * from.death;
    for (int i = 0; i < kWidth; ++i) {
      const double most = std::max(std::max(cones[0][i] - birth, cones[1][i] + birth),
                                   std::max(cones[2][i] - death, cones[3][i] + death));
      lowest[i] = std::max(most - cone_margin_, own.price[i]);
    }
    return lowest;
  }
  lowest = gaps(from, own);
  const auto add_costs = [&](double order) {
    for (int i = 0; i < kWidth; ++i)
      lowest[i] = StepCost{false, order, step_.scale}.of(lowest[i]) + own.price[i];
  };
  step_.order == 1 ? add_costs(1) : step_.order == 2 ? add_costs(2) : add_costs(step_.order);
  return lowest;
}

int SiteTree::find_within(const Site& from, double radius, double price) const {
  std::array<Pending, kMostPending> pending;
  pending[0] = {0, static_cast<int>(levels_.size()) - 1, 0};
  for (Pending* end = &pending[1]; end != pending.data();) {
    const Pending next = *--end;
    if (next.level < 0) return next.node;
    const Node& node = levels_[next.level][next.node];
    const Lanes lengths = gaps(from, node);
    end = push(end, next, lengths, [&](int i) {
      return static_cast<int>(lengths[i] <= radius) & static_cast<int>(node.price[i] <= price);
    });
  }
  return kNone;
}

SiteTree::Offers SiteTree::cheapest(const Site& from, double bound) const {
  Offers offers{bound, bound, kNone};
  std::array<Pending, kMostPending> pending;
  pending[0] = {-kUnreached, static_cast<int>(levels_.size()) - 1, 0};
  for (Pending* end = &pending[1]; end != pending.data();) {
    const Pending next = *--end;
    if (next.floor >= offers.second) continue;
    const Lanes lowest = floors(from, next.level, next.node);
    if (next.level > 0) {
      end = push(end, next, lowest, [&](int i) { return lowest[i] < offers.second; });
      continue;
    }
    if (least_of(lowest) >= offers.second) continue;
    for (int i = 0; i < kWidth; ++i) {
      offers = {std::min(offers.best, lowest[i]), std::min(offers.second, std::max(offers.best, lowest[i])),
                lowest[i] < offers.best ? kWidth * next.node + i : offers.index};
    }
  }
  return offers;
}

}  // namespace topoprint::topology
