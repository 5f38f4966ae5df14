#include "topology/volume/chains.hpp"

#include <algorithm>
#include <limits>

#include "topology/work_array.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint::topology {
namespace {

/// A longer sum goes into a new one by name, since it may have shrunk by the time that it is needed.
constexpr std::size_t kMostCopiedTerms = 8;

}  // namespace

Chains::Chains(std::size_t loops) : alive_(loops + 1, 1) {
  alive_[kZero] = 0;
  // A first guess, so that the lists lie in huge pages and seldom move.
  reserve_large(sums_, 2 * loops + 1);
  reserve_large(pool_, 3 * loops);
  sums_.resize(loops + 1);
}

Chains::Id Chains::new_sum(const std::array<Id, 3>& parts) {
  total_.clear();
  for (const Id& id : parts)
    add(is_alive(id) || sums_[id].size > kMostCopiedTerms ? std::span(&id, 1) : terms(id));
  if (total_.size() < 2) return total_.empty() ? kZero : total_[0];
  const auto id = static_cast<Id>(sums_.size());
  sums_.emplace_back();
  alive_.push_back(0);
  store_total(id);
  return id;
}

Chains::Id Chains::kill(const std::array<Id, 4>& boundary) {
  for (const Id id : boundary) refresh(id);
  total_.clear();
  for (const Id& id : boundary) add(is_alive(id) ? std::span(&id, 1) : terms(id));
  const Id youngest = total_.back();
  total_.pop_back();
  alive_[youngest] = 0;
  store_total(youngest);
  return youngest;
}

bool Chains::is_stale(Id id) const {
  return !std::ranges::all_of(terms(id), [this](Id term) { return is_alive(term); });
}

void Chains::add(std::span<const Id> more) {
  if (more.empty()) return;
  merged_.clear();
  std::ranges::set_symmetric_difference(total_, more, std::back_inserter(merged_));
  total_.swap(merged_);
}

void Chains::store_total(Id id) {
  Terms& place = sums_[id];
  if (total_.size() > place.size) {
    if (total_.size() > std::numeric_limits<std::uint32_t>::max() - pool_.size()) {
      throw Error(ErrorCode::limit_exceeded,
                  "the volume's loops are too tangled to reduce; crop or smooth it");
    }
    place.begin = static_cast<std::uint32_t>(pool_.size());
    pool_.insert(pool_.end(), total_.begin(), total_.end());
  } else {
    std::ranges::copy(total_, pool_.begin() + place.begin);
  }
  place.size = static_cast<std::uint32_t>(total_.size());
}

/// Rewrites a sum in living loops alone.
void Chains::refresh(Id id) {
  if (is_alive(id) || !is_stale(id)) return;
  for (pending_.assign(1, id); !pending_.empty();) {
    const Id next = pending_.back();
    const std::size_t waiting = pending_.size();
    total_.clear();
    for (const Id term : terms(next)) {
      if (is_alive(term)) {
        total_.push_back(term);
      } else if (is_stale(term)) {
        pending_.push_back(term);
      }
    }
    if (pending_.size() > waiting) continue;
    for (const Id term : terms(next)) {
      if (!is_alive(term)) add(terms(term));
    }
    store_total(next);
    pending_.pop_back();
  }
}

}  // namespace topoprint::topology
