#include <queue>
#include <utility>

#include "topology/distance/matchings.hpp"
#include "topology/distance/site_tree.hpp"

namespace topoprint::topology {
namespace {

constexpr int kNone = SiteTree::kNone;
constexpr int kAmpleRoom = 4;    // For each unplaced pair.
constexpr int kFewShort = 3;     // With so few unplaced, Hall's bound is usually the answer.
constexpr double kGrowth = 1.5;  // The most that a trial's radius exceeds the last bound by.

/// Which sources hold how many pairs of each target.
struct Flow {
  struct Share {
    int source, count, next;
  };
  std::vector<int> unplaced;     ///< For each source.
  std::vector<int> room;         ///< For each target.
  std::vector<int> first_share;  ///< For each target, the head of its list.
  std::vector<Share> shares;

  /// Reuses a share that has become empty, if the source has none.
  void add(int source, int target, int count) {
    int chosen = kNone;
    for (int at = first_share[target]; at != kNone && (chosen == kNone || shares[chosen].source != source);
         at = shares[at].next) {
      if (shares[at].source == source || shares[at].count == 0) chosen = at;
    }
    if (chosen == kNone) {
      chosen = static_cast<int>(shares.size());
      shares.push_back({source, 0, std::exchange(first_share[target], chosen)});
    }
    shares[chosen].source = source;
    shares[chosen].count += count;
  }

  void for_each_share(int target, const auto& visit) {
    for (int at = first_share[target]; at != kNone; at = shares[at].next) {
      if (shares[at].count > 0) visit(shares[at]);
    }
  }
};

/// Dinic's maximum flow, on the steps no longer than a radius, which are never listed. A target's price in
/// the tree is minus its layer, so that one kind of search finds the targets not yet reached and those of the
/// next layer (after Efrat, Itai and Katz, 2001).
class Placement {
 public:
  Placement(std::vector<Site> sources, std::vector<Site> targets, const StepCost& step,
            const Execution& execution)
      : sources_(std::move(sources)), tree_(std::move(targets), step), step_(step), execution_(execution) {}

  [[nodiscard]] Flow empty_flow() const {
    Flow flow{.first_share = std::vector<int>(tree_.size(), kNone)};
    for (const Site& source : sources_) flow.unplaced.push_back(source.count);
    for (int target = 0; target < tree_.size(); ++target) flow.room.push_back(tree_[target].count);
    return flow;
  }

  /// Gives each source in turn the targets with room that are within a radius. Where a source has no
  /// target at all so near, nor the diagonal, the radius grows until it has. Returns that radius.
  double place_greedily(Flow& flow, double radius) {
    constexpr double kFull = std::numeric_limits<double>::min();  // A price that changes no length.
    for (int source = 0; source < std::ssize(sources_); ++source) {
      stop_if_cancelled(execution_);
      const double to_diagonal = step_.to_diagonal(sources_[source]);
      while (to_diagonal > radius && flow.unplaced[source] > 0) {
        const int target = tree_.find_within(sources_[source], radius, 0);
        if (target == kNone) {
          if (tree_.find_within(sources_[source], radius, kFull) != kNone) break;
          radius = tree_.cheapest(sources_[source], to_diagonal).best;
          continue;
        }
        const int count = std::min(flow.unplaced[source], flow.room[target]);
        flow.unplaced[source] -= count;
        flow.add(source, target, count);
        flow.room[target] -= count;
        if (flow.room[target] == 0) tree_.set_price(target, kFull);
      }
    }
    return radius;
  }

  /// Extends a flow of shorter steps. Returns how many pairs are then neither placed nor near the diagonal.
  int place(Flow& flow, double radius) {
    const auto excused = [&](int source) { return step_.to_diagonal(sources_[source]) <= radius; };
    for (int target = 0; target < tree_.size(); ++target) {
      flow.for_each_share(target, [&](Flow::Share& share) {
        if (excused(share.source)) flow.room[target] += std::exchange(share.count, 0);
      });
    }
    std::vector<int> waiting;
    for (int source = 0; source < std::ssize(sources_); ++source) {
      if (flow.unplaced[source] > 0 && !excused(source)) waiting.push_back(source);
    }
    while (!waiting.empty()) {
      stop_if_cancelled(execution_);
      int shortage = 0;
      for (const int source : waiting) shortage += flow.unplaced[source];
      if (lay_out(flow, waiting, radius, shortage) == 0) return shortage;
      for (const int source : waiting) push_from(flow, source, radius);
      std::erase_if(waiting, [&](int source) { return flow.unplaced[source] == 0; });
    }
    return 0;
  }

  /// After `place` has failed, the sources that it reached want more pairs than their targets have. This
  /// widens the radius, and the set with it, until they have this many more. No smaller radius can succeed
  /// (Hall's theorem).
  double next_bound(Flow& flow, double radius, int shortage) {
    struct Reach {
      double length;
      int source, target;
      bool operator<(const Reach& other) const {
        return std::pair(length, source) > std::pair(other.length, other.source);
      }
    };
    tree_.set_prices([&](int target) { return tree_.price(target) == kFresh ? 0 : kUnreached; });
    std::priority_queue<Reach> nearest;
    const auto look_from = [&](int source) {
      const auto offers = tree_.cheapest(sources_[source], step_.to_diagonal(sources_[source]));
      nearest.push({offers.best, source, offers.index});
    };
    for (const int source : reached_) look_from(source);
    while (shortage > 0) {
      const auto [length, source, target] = nearest.top();
      nearest.pop();
      radius = std::max(radius, length);
      if (target == kNone) {
        shortage -= sources_[source].count;
        continue;
      }
      if (tree_.price(target) == 0) {
        tree_.set_price(target, kUnreached);
        shortage -= flow.room[target];
        flow.for_each_share(target, [&](const Flow::Share& share) {
          if (std::exchange(layers_[share.source], 0) == kNone) look_from(share.source);
        });
      }
      look_from(source);
    }
    return radius;
  }

  /// After `place` has succeeded.
  Cover cover_of(Flow& flow, double radius) const {
    Cover cover;
    for (const Site& source : sources_) {
      if (step_.to_diagonal(source) <= radius)
        cover.length = std::max(cover.length, step_.to_diagonal(source));
    }
    for (int target = 0; target < tree_.size(); ++target) {
      flow.for_each_share(target, [&](const Flow::Share& share) {
        cover.length = std::max(cover.length, step_.between(sources_[share.source], tree_[target]));
        cover.steps.push_back({sources_[share.source].id, tree_[target].id, share.count});
      });
    }
    return cover;
  }

 private:
  static constexpr double kFresh = -kUnreached;

  /// A step from a source to a target, and the share that gives way there.
  struct Move {
    int source, target = kNone, share = kNone;
  };

  /// A breadth-first search from the waiting sources. Returns the room that it has reached, and stops when
  /// that is ample.
  int lay_out(Flow& flow, const std::vector<int>& waiting, double radius, int shortage) {
    tree_.set_prices([](int /*target*/) { return kFresh; });
    layers_.assign(sources_.size(), kNone);
    reached_ = waiting;
    for (const int source : waiting) layers_[source] = 0;
    int found_room = 0;
    for (std::size_t next = 0; next < reached_.size() && found_room < kAmpleRoom * shortage; ++next) {
      const int source = reached_[next], layer = layers_[source] + 1;
      for (int target; (target = tree_.find_within(sources_[source], radius, kFresh)) != kNone;) {
        tree_.set_price(target, -layer);
        found_room += flow.room[target];
        flow.for_each_share(target, [&](const Flow::Share& share) {
          if (layers_[share.source] != kNone) return;
          layers_[share.source] = layer;
          reached_.push_back(share.source);
        });
      }
    }
    return found_room;
  }

  /// A depth-first search down the layers, which drops whatever leads nowhere.
  void push_from(Flow& flow, int start, double radius) {
    for (path_.assign(1, {start}); !path_.empty() && flow.unplaced[start] > 0;) {
      Move& move = path_.back();
      const int layer = static_cast<int>(path_.size());
      if (move.target == kNone) move.target = tree_.find_within(sources_[move.source], radius, -layer);
      if (move.target == kNone) {
        layers_[move.source] = kNone;
        path_.pop_back();
      } else if (flow.room[move.target] > 0) {
        carry(flow);
        path_.assign(1, {start});
      } else {
        move.share = flow.first_share[move.target];
        while (move.share != kNone &&
               (flow.shares[move.share].count == 0 || layers_[flow.shares[move.share].source] != layer)) {
          move.share = flow.shares[move.share].next;
        }
        if (move.share == kNone) {
          tree_.set_price(std::exchange(move.target, kNone), kUnreached);
        } else {
          path_.push_back({flow.shares[move.share].source});
        }
      }
    }
  }

  void carry(Flow& flow) const {
    const auto displacing = std::span(path_).first(path_.size() - 1);
    int count = std::min(flow.unplaced[path_.front().source], flow.room[path_.back().target]);
    for (const Move& move : displacing) count = std::min(count, flow.shares[move.share].count);
    flow.unplaced[path_.front().source] -= count;
    flow.room[path_.back().target] -= count;
    for (const Move& move : displacing) flow.shares[move.share].count -= count;
    for (const Move& move : path_) flow.add(move.source, move.target, count);
  }

  std::vector<Site> sources_;
  SiteTree tree_;
  StepCost step_;
  const Execution& execution_;
  std::vector<int> layers_, reached_;  ///< Of sources.
  std::vector<Move> path_;
};

}  // namespace

Cover cover_sources(std::vector<Site> sources, std::vector<Site> targets, const StepCost& step,
                    double at_least, double slack, const Execution& execution) {
  const StepCost lengths{.euclidean = step.euclidean};
  std::erase_if(sources, [&](const Site& site) { return lengths.to_diagonal(site) <= at_least; });
  if (sources.empty()) return {at_least};
  Placement placement(std::move(sources), std::move(targets), lengths, execution);
  struct Failure {
    double radius;
    int shortage;
    Flow flow;  ///< Each later trial starts from it.
  } last{0, 0, placement.empty_flow()};
  double low = placement.place_greedily(last.flow, at_least), guess = low;
  Cover best{.length = kUnreached};
  while (best.length > low * (1 + slack)) {
    double radius =
        std::max(low * (1 + slack), std::min({guess, kGrowth * low, low + (best.length - low) / 2}));
    if (radius >= best.length) radius = low;
    Flow flow = last.flow;
    const int shortage = placement.place(flow, radius);
    if (shortage == 0) {
      best = placement.cover_of(flow, radius);
      continue;
    }
    low = placement.next_bound(flow, radius, std::min(shortage, kFewShort));
    // The shortage falls about in a straight line as the radius grows.
    guess = shortage <= kFewShort ? low
            : shortage >= last.shortage
                ? kUnreached
                : radius + (radius - last.radius) * shortage / (last.shortage - shortage);
    last = {radius, shortage, std::move(flow)};
  }
  best.length = std::max(best.length, at_least);
  return best;
}

}  // namespace topoprint::topology
