#include <span>

#include "topology/distance/frontier.hpp"
#include "topology/distance/matchings.hpp"
#include "topology/distance/site_tree.hpp"

namespace topoprint::topology {
namespace {

constexpr std::size_t kBlock = Frontier::kBlock;
constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();

/// Places sources one after another, each along a shortest augmenting path that ends at a target with
/// room or sends some source to the diagonal: the Hungarian method, with counts. A target starts at minus
/// the cost of its own step to the diagonal, which is what taking it saves.
class Matching {
 public:
  Matching(std::vector<Site> sources, std::vector<Site> targets, const StepCost& step, double ceiling)
      : sources_(std::move(sources)),
        targets_(std::move(targets)),
        step_(step),
        ceiling_(ceiling),
        visits_(sources_.size()),
        shares_(targets_.size()) {
    std::ranges::stable_sort(sources_, std::greater(),
                             [&](const Site& site) { return step.to_diagonal(site); });
    group_neighbours(targets_, kBlock);
    lay_out_targets();
  }

  std::vector<Steps> complete(const Execution& execution) {
    for (std::size_t source = 0; source < sources_.size(); ++source) {
      while (sources_[source].count > 0) {
        stop_if_cancelled(execution);
        const End end = search(source);
        carry(source, end);
        reopen(end.cost);
      }
    }
    std::vector<Steps> steps;
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      for (const Share& share : shares_[i])
        steps.push_back({sources_[share.source].id, targets_[i].id, share.count});
    }
    return steps;
  }

 private:
  /// How many of a target's pairs one source holds.
  struct Share {
    std::size_t source;
    int count;
  };
  /// The last search that came to a source, and the target that it came from.
  struct Visit {
    std::size_t search = 0;
    std::size_t target = kNone;
  };
  /// The last step of a path. With no target, it goes to the diagonal.
  struct End {
    double cost = kUnreached;
    std::size_t source = kNone;
    std::size_t target = kNone;
  };

  /// No cheapest matching pays the ceiling, so dearer steps need not swamp the others in rounding.
  [[nodiscard]] double diagonal_cost(const Site& site) const {
    return std::min(step_.of(step_.to_diagonal(site)), ceiling_);
  }
  double& at(Frontier::Block::Values Frontier::Block::* values, std::size_t target) {
    return (frontier_.blocks[target / kBlock].*values)[target % kBlock];
  }
  std::size_t via(std::size_t target) { return static_cast<std::size_t>(at(&Frontier::Block::via, target)); }
  int& share(std::size_t source, std::size_t target) {
    auto& shares = shares_[target];
    const auto found = std::ranges::find(shares, source, &Share::source);
    return found != shares.end() ? found->count : shares.emplace_back(Share{source, 0}).count;
  }

  void lay_out_targets() {
    Frontier::Block empty{};
    for (auto* values : {&empty.price, &empty.barrier, &empty.label}) values->fill(kUnreached);
    frontier_.blocks.assign((targets_.size() + kBlock - 1) / kBlock, empty);
    const std::size_t padded = (frontier_.blocks.size() + kBlock - 1) / kBlock * kBlock;
    for (auto* values :
         {&frontier_.birth_low, &frontier_.birth_high, &frontier_.death_low, &frontier_.death_high}) {
      values->resize(padded);
    }
    frontier_.least_price.assign(padded, kUnreached);
    frontier_.least_label.assign(padded, kUnreached);
    for (std::size_t index = 0; index < frontier_.blocks.size(); ++index) {
      const auto sites =
          std::span(targets_).subspan(index * kBlock, std::min(kBlock, targets_.size() - index * kBlock));
      Frontier::Block& block = frontier_.blocks[index];
      for (std::size_t i = 0; i < sites.size(); ++i) {
        block.birth[i] = sites[i].birth;
        block.death[i] = sites[i].death;
        block.price[i] = -diagonal_cost(sites[i]);
        block.barrier[i] = 0;
      }
      frontier_.birth_low[index] = std::ranges::min(sites, {}, &Site::birth).birth;
      frontier_.birth_high[index] = std::ranges::max(sites, {}, &Site::birth).birth;
      frontier_.death_low[index] = std::ranges::min(sites, {}, &Site::death).death;
      frontier_.death_high[index] = std::ranges::max(sites, {}, &Site::death).death;
      frontier_.least_price[index] = std::ranges::min(block.price);
    }
  }

  /// Dijkstra's search. Among equal costs, ending wins, and targets are left in the order they were closed.
  End search(std::size_t start) {
    End end;
    ++searches_;
    const auto depart = [&](std::size_t source, std::size_t from_target, double cost) {
      visits_[source] = {searches_, from_target};
      const Site& site = sources_[source];
      const double to_diagonal = cost + diagonal_cost(site);
      if (to_diagonal < end.cost) end = {to_diagonal, source};
      const double to_target = relax(frontier_, step_, {source, site.birth, site.death, cost}, end.cost);
      if (to_target < end.cost) end = {to_target};
    };
    depart(start, kNone, 0);
    for (std::size_t next = 0;; ++next) {
      if (next == closed_.size()) close_nearest(frontier_, end.cost, closed_);
      if (next == closed_.size() || end.cost <= closed_[next].label) break;
      const auto [target, label, price] = closed_[next];
      for (const auto [source, count] : shares_[target]) {
        if (visits_[source].search == searches_) continue;
        // A source that gives up a target gets back what it paid.
        depart(source, target, label - price - step_.of(step_.between(sources_[source], targets_[target])));
      }
    }
    if (end.source == kNone) {
      end.target = target_with_room(end.cost);
      end.source = via(end.target);
    }
    return end;
  }

  std::size_t target_with_room(double label) {
    for (std::size_t index = 0;; ++index) {
      if (frontier_.least_label[index] > label) continue;
      const Frontier::Block& block = frontier_.blocks[index];
      for (std::size_t i = 0; i < kBlock; ++i) {
        if (block.label[i] + block.barrier[i] == label) return index * kBlock + i;
      }
    }
  }

  /// Moves as many pairs as it can along the path that a search found, walking back from its end.
  void carry(std::size_t start, const End& end) {
    int count = sources_[start].count;
    if (end.target != kNone) count = std::min(count, targets_[end.target].count);
    for (std::size_t source = end.source; source != start; source = via(visits_[source].target)) {
      count = std::min(count, share(source, visits_[source].target));
    }
    sources_[start].count -= count;
    if (end.target != kNone) {
      share(end.source, end.target) += count;
      targets_[end.target].count -= count;
      if (targets_[end.target].count == 0) at(&Frontier::Block::barrier, end.target) = kUnreached;
    }
    for (std::size_t source = end.source; source != start; source = via(visits_[source].target)) {
      const std::size_t target = visits_[source].target;
      share(source, target) -= count;
      share(via(target), target) += count;
      std::erase_if(shares_[target], [](const Share& each) { return each.count == 0; });
    }
  }

  /// Clears the labels, and raises prices just enough that every source still holds its cheapest choices.
  void reopen(double path_cost) {
    for (const auto& [target, label, price] : closed_) {
      at(&Frontier::Block::price, target) = price + std::max(path_cost - label, 0.0);
    }
    closed_.clear();
    for (std::size_t index = 0; index < frontier_.blocks.size(); ++index) {
      if (frontier_.least_label[index] == kUnreached) continue;
      frontier_.least_label[index] = kUnreached;
      frontier_.blocks[index].label.fill(kUnreached);
      frontier_.least_price[index] = std::ranges::min(frontier_.blocks[index].price);
    }
  }

  std::vector<Site> sources_, targets_;  ///< Their counts fall as pairs are placed.
  StepCost step_;
  double ceiling_;
  std::vector<Visit> visits_;
  std::vector<std::vector<Share>> shares_;  ///< For each target.
  Frontier frontier_;
  std::vector<Closed> closed_;
  std::size_t searches_ = 0;
};

}  // namespace

std::vector<Steps> cheapest_matching(std::vector<Site> sources, std::vector<Site> targets,
                                     const StepCost& step, double ceiling, const Execution& execution) {
  return Matching(std::move(sources), std::move(targets), step, ceiling).complete(execution);
}

}  // namespace topoprint::topology
