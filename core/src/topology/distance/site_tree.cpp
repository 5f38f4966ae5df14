#include "topology/distance/site_tree.hpp"

#include <array>
#include <bit>

namespace topoprint::topology {
namespace {

constexpr int kMostDepth = 32;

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

SiteTree::SiteTree(std::vector<Site> sites, const StepCost& step, double price)
    : sites_(std::move(sites)),
      step_(step),
      first_leaf_(static_cast<int>(std::bit_ceil((sites_.size() + kLeaf - 1) / kLeaf))),
      nodes_(2 * first_leaf_) {
  group_neighbours(sites_, kLeaf);
  const auto include = [](Node& node, const Node& part) {
    node = {std::min(node.birth_low, part.birth_low), std::max(node.birth_high, part.birth_high),
            std::min(node.death_low, part.death_low), std::max(node.death_high, part.death_high)};
  };
  for (int index = 0; index < size(); ++index) {
    const Site& site = sites_[index];
    include(nodes_[first_leaf_ + index / kLeaf], {site.birth, site.birth, site.death, site.death});
  }
  for (int node = 2 * first_leaf_ - 1; node > 1; --node) include(nodes_[node / 2], nodes_[node]);
  prices_.assign(first_leaf_ * kLeaf, kUnreached);
  set_prices([price](int /*index*/) { return price; });
}

double SiteTree::least_in_leaf(int node) const {
  const double* prices = &prices_[(node - first_leaf_) * kLeaf];
  double least = prices[0];
  for (int i = 1; i < kLeaf; ++i) least = std::min(least, prices[i]);
  return least;
}

void SiteTree::gather_prices() {
  for (int node = 2 * first_leaf_ - 1; node > 0; --node) {
    nodes_[node].least_price = node >= first_leaf_
                                   ? least_in_leaf(node)
                                   : std::min(nodes_[2 * node].least_price, nodes_[2 * node + 1].least_price);
  }
}

void SiteTree::set_price(int index, double price) {
  prices_[index] = price;
  int node = first_leaf_ + index / kLeaf;
  for (double least = least_in_leaf(node); node > 0 && nodes_[node].least_price != least; node /= 2) {
    nodes_[node].least_price = least;
    least = std::min(least, nodes_[node ^ 1].least_price);
  }
}

double SiteTree::gap(const Site& from, const Node& node) const {
  return step_.length(std::max(std::max(node.birth_low - from.birth, from.birth - node.birth_high), 0.0),
                      std::max(std::max(node.death_low - from.death, from.death - node.death_high), 0.0));
}

int SiteTree::find_within(const Site& from, double radius, double price) const {
  std::array<int, kMostDepth> pending;
  pending[0] = 1;
  for (int waiting = 1; waiting > 0;) {
    const int node = pending[--waiting];
    if (node >= first_leaf_) {
      for (int index = (node - first_leaf_) * kLeaf, end = index + kLeaf; index < end; ++index) {
        if (prices_[index] <= price && step_.between(from, sites_[index]) <= radius) return index;
      }
      continue;
    }
    const std::array gaps{gap(from, nodes_[2 * node]), gap(from, nodes_[2 * node + 1])};
    const int far = gaps[0] <= gaps[1] ? 1 : 0;
    for (const int side : {far, 1 - far}) {
      pending[waiting] = 2 * node + side;
      waiting += static_cast<int>(gaps[side] <= radius) &
                 static_cast<int>(nodes_[2 * node + side].least_price <= price);
    }
  }
  return kNone;
}

SiteTree::Offers SiteTree::cheapest(const Site& from, double bound) const {
  struct Branch {
    double floor;
    int node;
  };
  Offers offers{bound, bound, kNone};
  std::array<Branch, kMostDepth> pending;
  pending[0] = {-kUnreached, 1};
  for (int waiting = 1; waiting > 0;) {
    const auto [floor, node] = pending[--waiting];
    if (floor >= offers.second) continue;
    if (node >= first_leaf_) {
      for (int index = (node - first_leaf_) * kLeaf, end = std::min(index + kLeaf, size()); index < end;
           ++index) {
        const double offer = step_.of(step_.between(from, sites_[index])) + prices_[index];
        offers = {std::min(offers.best, offer), std::min(offers.second, std::max(offers.best, offer)),
                  offer < offers.best ? index : offers.index};
      }
      continue;
    }
    std::array<double, 2> floors{};
    for (const int side : {0, 1}) {
      floors[side] = step_.of(gap(from, nodes_[2 * node + side])) + nodes_[2 * node + side].least_price;
    }
    const int dearer = floors[0] <= floors[1] ? 1 : 0;
    for (const int side : {dearer, 1 - dearer}) {
      pending[waiting] = {floors[side], 2 * node + side};
      waiting += floors[side] < offers.second ? 1 : 0;
    }
  }
  return offers;
}

}  // namespace topoprint::topology
