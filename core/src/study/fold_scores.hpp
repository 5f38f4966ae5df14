#pragma once

#include "study/measured_set.hpp"

namespace topoprint {

/// The test pairs of one fold, scored with weights and thresholds that never saw them.
struct FoldScores {
  int fold = 0;
  std::vector<Pair> pairs;
  Scorer::ParametersByMethod parameters;
  Scorer::ScoresByMethod scores;
  std::map<const Method*, std::vector<Named<double>>> thresholds;  ///< Scores, by operating point.
};

/// One for each fold; or, under the protocols that use the model, one of all the pairs.
std::vector<FoldScores> score_folds(const BenchmarkPlan& plan, const MeasuredSet& set, const ModelData& model,
                                    const Execution& execution);

}  // namespace topoprint
