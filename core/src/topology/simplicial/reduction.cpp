#include <algorithm>
#include <functional>
#include <iterator>
#include <unordered_map>

#include "topology/checks.hpp"
#include "topology/simplicial/parts.hpp"

namespace topoprint {
namespace {

/// Ones held in R, V and the steps together: 400 MB. A matrix can fill in as the square of its columns.
constexpr std::size_t kEntries = 100'000'000;
/// Each step costs as much memory as this many ones, besides its own.
constexpr std::size_t kEntriesOfStep = 32;
constexpr int kNone = -1;

/// Reduces the columns that it is given, against those that it was given before.
class ColumnReducer {
 public:
  /// Whatever of `chains` and `steps` is wanted is written too.
  explicit ColumnReducer(std::vector<Chain>& columns, std::vector<Chain>* chains = nullptr,
                         std::vector<ReductionStep>* steps = nullptr)
      : columns_(columns), chains_(chains), steps_(steps) {}

  /// Gives the column's pivot, or `kNone` if it has become empty.
  int reduce(int j) {
    Chain& column = columns_[j];
    if (chains_ != nullptr) (*chains_)[j] = {j};
    while (!column.empty()) {
      const auto [owner, is_free] = column_with_pivot_.try_emplace(column.back(), j);
      if (is_free) break;
      const int added = owner->second;
      add(column, columns_[added]);
      if (chains_ != nullptr) add((*chains_)[j], (*chains_)[added]);
      if (steps_ == nullptr) continue;
      steps_->push_back({j, added, column});
      hold(column.size() + kEntriesOfStep);
    }
    column.shrink_to_fit();
    hold(column.size() + (chains_ != nullptr ? (*chains_)[j].capacity() : 0));
    return column.empty() ? kNone : column.back();
  }

 private:
  void add(Chain& sum, const Chain& term) {
    scratch_.clear();
    std::ranges::set_symmetric_difference(sum, term, std::back_inserter(scratch_));
    sum.assign(scratch_.begin(), scratch_.end());
  }

  void hold(std::size_t entries) {
    require_at_most(entries_ += entries, kEntries, "entries of the reduced matrix and its steps");
  }

  std::vector<Chain>& columns_;
  std::vector<Chain>* chains_;
  std::vector<ReductionStep>* steps_;
  std::unordered_map<int, int> column_with_pivot_;
  Chain scratch_;
  std::size_t entries_ = 0;
};

struct IndexPair {
  int birth;
  int death;
};

/// The same pairs as reducing the boundary matrix gives, by cohomology with clearing. On a Rips complex that
/// passes over the highest simplices, nearly all of whose columns would only be reduced to nothing.
std::vector<IndexPair> pairs_of(const SimplicialComplex& complex, const std::vector<Chain>& boundaries,
                                std::size_t dimensions) {
  // The matrix is turned about its other diagonal, so rows count from the end.
  const int last = static_cast<int>(complex.size()) - 1;
  std::vector<Chain> coboundaries(complex.size());
  for (int j = last; j >= 0; --j) {
    for (const int face : boundaries[j]) coboundaries[face].push_back(last - j);
  }
  ColumnReducer reducer(coboundaries);
  std::vector<bool> is_death(complex.size());
  std::vector<IndexPair> pairs;
  for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
    for (int i = last; i >= 0; --i) {
      if (is_death[i] || complex[i].vertices.size() != dimension + 1) continue;
      const int pivot = reducer.reduce(i);
      pairs.push_back({i, pivot == kNone ? kNone : last - pivot});
      if (pivot != kNone) is_death[last - pivot] = true;
    }
  }
  std::ranges::reverse(pairs);
  return pairs;
}

}  // namespace

Reduction reduce_columns(std::vector<Chain> columns, bool with_steps) {
  topology::check_simplex_count(columns.size());
  for (const Chain& column : columns) {
    require((column.empty() || column.front() >= 0) &&
                std::ranges::adjacent_find(column, std::greater_equal()) == column.end(),
            "a column must list distinct rows, numbered from 0 and in ascending order");
  }
  Reduction result{.reduced = std::move(columns), .chains = {}, .steps = {}};
  result.chains.resize(result.reduced.size());
  ColumnReducer reducer(result.reduced, &result.chains, with_steps ? &result.steps : nullptr);
  for (std::size_t j = 0; j < result.reduced.size(); ++j) reducer.reduce(static_cast<int>(j));
  return result;
}

SimplicialPersistence topology::persistence_below(const SimplicialComplex& complex, std::size_t dimensions) {
  std::vector<Chain> columns = boundary_matrix(complex);
  const std::vector<IndexPair> pairs = pairs_of(complex, columns, dimensions);

  // A cycle is a death's column of R, or an endless birth's column of V. No other column bears on those.
  std::vector<bool> needed(complex.size());
  for (const auto [birth, death] : pairs) needed[death == kNone ? birth : death] = true;
  std::vector<Chain> chains(complex.size());
  ColumnReducer reducer(columns, &chains);
  for (std::size_t j = 0; j < complex.size(); ++j) {
    if (needed[j]) reducer.reduce(static_cast<int>(j));
  }

  SimplicialPersistence result(dimensions);
  const Simplex never{{}, std::numeric_limits<double>::infinity()};
  for (const auto [birth, death] : pairs) {
    const Simplex& first = complex[birth];
    const Simplex& second = death == kNone ? never : complex[death];
    if (first.value == second.value) continue;
    SimplicialPair pair{first.value, second.value, first.vertices, second.vertices, {}};
    for (const int i : death == kNone ? chains[birth] : columns[death])
      pair.cycle.push_back(complex[i].vertices);
    result[first.vertices.size() - 1].push_back(std::move(pair));
  }
  return result;
}

SimplicialPersistence simplicial_persistence(const SimplicialComplex& complex) {
  std::size_t dimensions = 1;
  for (const Simplex& simplex : complex) dimensions = std::max(dimensions, simplex.vertices.size());
  return topology::persistence_below(complex, dimensions);
}

}  // namespace topoprint
