#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "study/dataset.hpp"
#include "study/figures.hpp"
#include "study/scoring.hpp"

namespace topoprint {

enum class Protocol {
  folds,  ///< Identity-disjoint cross-validation. Weights and thresholds are fitted on each training part.
  fvc,    ///< Every genuine pair, and the impostor pairs of first impressions, scored by the model.
  all_pairs,  ///< Every pair, scored by the model.
};

inline constexpr std::array<Named<Protocol>, 3> kProtocols{
    {{"folds", Protocol::folds}, {"fvc", Protocol::fvc}, {"all-pairs", Protocol::all_pairs}}};

/// Each identity's fold.
using Folds = std::map<std::string, int>;

/// How an identity is looked up in `Folds`. Spreadsheets drop a number's leading zeros, so this does too.
std::string fold_key(std::string_view identity);

struct BenchmarkOptions {
  MethodList methods;
  Protocol protocol = Protocol::folds;
  Folds folds;                  ///< Empty: five are drawn.
  std::vector<FilePair> pairs;  ///< If there are any, these are scored in place of the protocol's, once each.
  ExtractOptions extraction;
  std::uint64_t seed = 1;  ///< Of the folds and the intervals.
};

/// A data set that suits its protocol, with its pairs divided into blocks that can be scored apart.
class BenchmarkPlan {
 public:
  /// Throws `unusable_dataset`, naming a protocol that would work if there is one.
  BenchmarkPlan(std::vector<LabelledFile> files, BenchmarkOptions options);

  [[nodiscard]] const std::vector<LabelledFile>& files() const { return files_; }
  [[nodiscard]] const BenchmarkOptions& options() const { return options_; }
  [[nodiscard]] const Scorer& scorer() const { return scorer_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  [[nodiscard]] std::size_t identity_count() const { return roster_.identity_count(); }
  [[nodiscard]] std::size_t identity_of(std::size_t file) const { return roster_.identity_of(file); }

  [[nodiscard]] std::size_t block_count() const { return blocks_.size(); }
  [[nodiscard]] std::vector<FilePair> pairs_in(std::size_t block) const;
  /// The files of `pairs_in`, ascending.
  [[nodiscard]] std::vector<std::uint32_t> files_in(std::size_t block) const;

 private:
  void divide_given_pairs();

  std::vector<LabelledFile> files_;
  BenchmarkOptions options_;
  Scorer scorer_;
  Roster roster_;
  /// The first file of each side of a square of pairs; or where a run of the given pairs starts and ends.
  std::vector<FilePair> blocks_;
};

/// The fold of each identity. Those with a single image are dealt last, so every fold gets genuine pairs.
std::vector<int> draw_folds(const std::vector<std::size_t>& images_per_identity, std::uint64_t seed);

}  // namespace topoprint
