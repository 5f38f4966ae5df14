#include "fingerprint/topolr/pair_sampler.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

/// As `Random::below`, for counts of pairs, which outgrow a 32-bit size_t.
std::uint64_t below(std::uint64_t bound, Random& random) {
  return static_cast<std::int64_t>(random.uniform() * static_cast<double>(bound));
}

}  // namespace

void PairSampler::Numbering::add_run(int begin, int end) {
  first_partner.push_back(begin);
  pairs_before.push_back(size() + (end - begin));
}

PairSampler::PairSampler(std::span<const int> identities, std::span<const int> groups)
    : sorted_(identities.size()) {
  const auto group_of = [&](int item) { return groups.empty() ? 0 : groups[item]; };
  const auto key_of = [&](int item) { return std::pair(group_of(item), identities[item]); };
  std::iota(sorted_.begin(), sorted_.end(), 0);
  std::ranges::stable_sort(sorted_, {}, key_of);
  for (int i = 0; i < std::ssize(sorted_); ++i) {
    const auto end_of_run = [&](const auto& key) {
      return static_cast<int>(std::ranges::upper_bound(sorted_, key(sorted_[i]), {}, key) - sorted_.begin());
    };
    genuine_.add_run(i + 1, end_of_run(key_of));
    impostor_.add_run(end_of_run(key_of), end_of_run(group_of));
  }
  if (genuine_.size() == 0) {
    throw Error(ErrorCode::unusable_dataset, "training needs an identity with at least two images");
  }
  if (impostor_.size() == 0) {
    throw Error(ErrorCode::unusable_dataset, "training needs at least two identities in one data set");
  }
}

IndexPair PairSampler::pair_at(const Numbering& kind, std::uint64_t number) const {
  // A binary search with no branch to mispredict: training does this two million times.
  std::size_t place = 0;
  for (std::size_t span = sorted_.size(); span > 1; span -= span / 2) {
    place += span / 2 * static_cast<std::size_t>(kind.pairs_before[place + span / 2] <= number);
  }
  return {sorted_[place], sorted_[kind.first_partner[place] + (number - kind.pairs_before[place])]};
}

IndexPair PairSampler::draw(bool genuine, Random& random) const {
  const Numbering& kind = genuine ? genuine_ : impostor_;
  return pair_at(kind, below(kind.size(), random));
}

std::vector<IndexPair> PairSampler::draw_distinct(std::uint64_t count, Random& random) const {
  // Floyd's algorithm, whose memory follows the sample and not the population.
  const std::uint64_t total = genuine_.size() + impostor_.size();
  std::set<std::uint64_t> numbers;
  for (std::uint64_t last = total - std::min(count, total); last < total; ++last) {
    if (!numbers.insert(below(last + 1, random)).second) numbers.insert(last);
  }
  std::vector<IndexPair> pairs(numbers.size());
  std::ranges::transform(numbers, pairs.begin(), [&](std::uint64_t number) {
    return number < genuine_.size() ? pair_at(genuine_, number)
                                    : pair_at(impostor_, number - genuine_.size());
  });
  return pairs;
}

}  // namespace topoprint
