#pragma once

#include <vector>

#include "matching/judge.hpp"

namespace topoprint {

/// The chance that some stranger in a search scores so high. Where the gallery is too large for the model's
/// floor, the search's own strangers carry the rate on. See "Searches" in docs/models.md.
class SearchRate {
 public:
  static constexpr std::size_t kMostRivals = 100;

  /// `rivals` are the highest scores of the other subjects than the best, descending.
  SearchRate(const Judge& judge, std::size_t tries, double accepted_fmr, const std::vector<double>& rivals);

  [[nodiscard]] Rate of(double score) const;

 private:
  const Judge& judge_;
  std::size_t tries_;
  /// An exponential tail above `base_`, with no rivals in it if there is no need or too few.
  double base_ = 0;
  double rivals_ = 0;
  double total_excess_ = 0;
};

}  // namespace topoprint
