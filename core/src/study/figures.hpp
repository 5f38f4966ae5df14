#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "study/dataset.hpp"
#include "study/metrics.hpp"

/// From any system's scored pairs to its figures.
namespace topoprint {

/// Fractions, by their names in summary.json: see docs/cli.md. One that the pairs cannot support is missing.
using Figures = std::map<std::string, double, std::less<>>;

struct ScoredPair {
  std::uint32_t a = 0;  ///< Indices of files.
  std::uint32_t b = 0;
  double score = 0;
};

struct FoldResult {
  int fold = 0;  ///< 0 under the protocols that have none.
  Figures figures;
  std::vector<ScoredPair> scores;  ///< Of the test pairs.
};

struct MethodResult {
  std::string name;
  std::vector<FoldResult> folds;
  Figures mean;  ///< Over the folds. The curves and lists below pool them.
  Figures sd;
  Intervals intervals;
  std::size_t genuine_pairs = 0;
  std::size_t impostor_pairs = 0;
  std::size_t failed_pairs = 0;
  std::vector<Acceptance> roc;
  /// Entry k is the share of later impressions whose own first impression is among their k + 1 best.
  std::vector<double> cmc;
  ScoreHistogram histogram;
  std::vector<ScoredPair> highest_impostors;
  std::vector<ScoredPair> lowest_genuines;
};

/// Whose each file is. With no files, each index in a pair stands for an identity of its own.
class Roster {
 public:
  explicit Roster(std::span<const LabelledFile> files);

  [[nodiscard]] std::size_t identity_count() const { return first_file_.size(); }
  [[nodiscard]] std::uint32_t identity_of(std::uint32_t file) const {
    return identity_of_.empty() ? file : identity_of_[file];
  }
  [[nodiscard]] bool is_genuine(const ScoredPair& pair) const {
    return identity_of(pair.a) == identity_of(pair.b);
  }
  [[nodiscard]] bool is_first_impression(std::uint32_t file) const {
    return !identity_of_.empty() && first_file_[identity_of_[file]] == file;
  }

 private:
  std::vector<std::uint32_t> identity_of_;
  std::vector<std::uint32_t> first_file_;
};

/// Whether so many impostor pairs can show a false match rate: one of them must be no more than that share.
bool supports_rate(std::size_t impostor_pairs, double rate);

/// Fills in everything else from the folds' scores. For each "threshold_" figure that a fold already has, it
/// adds the "tar_" and "far_".
MethodResult summarise_scores(std::string name, std::vector<FoldResult> folds, const Roster& roster,
                              EerRule rule, std::uint64_t seed);

}  // namespace topoprint
