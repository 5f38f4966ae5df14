#include <deque>
#include <utility>

#include "topology/distance/matchings.hpp"
#include "topology/distance/site_tree.hpp"

namespace topoprint::topology {
namespace {

constexpr int kNone = SiteTree::kNone;
constexpr double kEpsilonShrink = 5;  // Between rounds. Bertsekas suggests 4 to 10.

std::vector<Site> one_by_one(const std::vector<Site>& sites) {
  std::vector<Site> pairs;
  for (const Site& site : sites) pairs.insert(pairs.end(), site.count, site);
  return pairs;
}

/// One diagram's pairs. Each has a dual value, which is at most the cost of its step to the diagonal, and
/// equals that while it has no partner. Partners' values add up to the cost of their step.
struct Party {
  Party(const std::vector<Site>& sites, const StepCost& step, double ceiling)
      : tree(one_by_one(sites), step, true), partner(tree.size(), kNone) {
    for (int i = 0; i < tree.size(); ++i)
      alone.push_back(std::min(step.of(step.to_diagonal(tree[i])), ceiling));
    value = alone;
  }

  void offer_for_sale() {
    tree.set_prices([this](int i) { return -value[i]; });
  }

  SiteTree tree;
  std::vector<int> partner;
  std::vector<double> alone, value;
};

/// Bertsekas's auction. Each bidder takes its cheapest seller, whose price it raises until the next cheapest
/// is better by `epsilon`, or it settles for the diagonal. A seller that has a partner never ends without
/// one.
void bid(Party& bidders, Party& sellers, std::deque<int> waiting, double epsilon,
         const Execution& execution) {
  sellers.offer_for_sale();
  for (; !waiting.empty(); waiting.pop_front()) {
    stop_if_cancelled(execution);
    const int bidder = waiting.front();
    const auto [best, second, seller] =
        sellers.tree.cheapest(bidders.tree[bidder], bidders.alone[bidder] - epsilon);
    bidders.partner[bidder] = seller;
    bidders.value[bidder] = seller == kNone ? bidders.alone[bidder] : second + epsilon;
    if (seller == kNone) continue;
    sellers.value[seller] -= second + epsilon - best;
    sellers.tree.set_price(seller, -sellers.value[seller]);
    const int outbid = std::exchange(sellers.partner[seller], bidder);
    if (outbid != kNone) waiting.push_back(outbid);
  }
}

double cost_of(const Party& sources, const Party& targets, const StepCost& step) {
  double cost = 0;
  for (int i = 0; i < sources.tree.size(); ++i) {
    const int target = sources.partner[i];
    cost += step.of(target == kNone ? step.to_diagonal(sources.tree[i])
                                    : step.between(sources.tree[i], targets.tree[target]));
  }
  for (int i = 0; i < targets.tree.size(); ++i) {
    if (targets.partner[i] == kNone) cost += step.of(step.to_diagonal(targets.tree[i]));
  }
  return cost;
}

}  // namespace

std::vector<Steps> auction_matching(const std::vector<Site>& source_sites,
                                    const std::vector<Site>& target_sites, const StepCost& step,
                                    double ceiling, double ratio, const Execution& execution) {
  Party sources(source_sites, step, ceiling), targets(target_sites, step, ceiling);
  double dearest = 0;
  for (const Party* party : {&sources, &targets}) {
    for (const double cost : party->alone) dearest = std::max(dearest, cost);
  }
  // Below this, a bid would be lost in the rounding of a price.
  const double least_epsilon = 16 * std::numeric_limits<double>::epsilon() * dearest;
  std::vector<double> fair(sources.tree.size());
  for (double epsilon = dearest / kEpsilonShrink; epsilon > least_epsilon; epsilon /= kEpsilonShrink) {
    // With each source's value lowered to what it could really get, the values sum to a lower bound.
    targets.offer_for_sale();
    double bound = 0;
    for (const double value : targets.value) bound += value;
    for (int i = 0; i < sources.tree.size(); ++i)
      bound += fair[i] = targets.tree.cheapest(sources.tree[i], sources.alone[i]).best;
    if (cost_of(sources, targets, step) <= ratio * bound) break;

    std::deque<int> waiting;
    for (int i = 0; i < sources.tree.size(); ++i) {
      if (sources.value[i] <= fair[i] + epsilon) continue;
      if (sources.partner[i] != kNone) targets.partner[sources.partner[i]] = kNone;
      waiting.push_back(i);
    }
    bid(sources, targets, std::exchange(waiting, {}), epsilon, execution);
    for (int i = 0; i < targets.tree.size(); ++i) {
      if (targets.partner[i] == kNone && targets.value[i] < targets.alone[i]) waiting.push_back(i);
    }
    bid(targets, sources, std::move(waiting), epsilon, execution);
  }
  std::vector<Steps> steps;
  for (int i = 0; i < sources.tree.size(); ++i) {
    if (sources.partner[i] != kNone)
      steps.push_back({sources.tree[i].id, targets.tree[sources.partner[i]].id, 1});
  }
  return steps;
}

}  // namespace topoprint::topology
