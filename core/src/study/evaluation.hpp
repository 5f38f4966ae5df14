#pragma once

#include "study/report.hpp"
#include "study/systems.hpp"
#include "topoprint/base/execution.hpp"

/// The benchmark's figures and report, for scores from anywhere: see docs/evaluate.md.
namespace topoprint {

struct EvaluationOptions {
  IdentityOptions identities;
  std::vector<std::string> methods;    ///< The systems to keep. Empty: all.
  std::vector<std::string> distances;  ///< Those whose scores are lower for more alike.
  /// Two systems to fuse; or one, to fuse with each system from another file.
  std::vector<std::string> fuse;
  std::optional<EerRule> rule;  ///< By default FVC's if the pairs are those of its protocol.
  std::uint64_t seed = 1;
};

struct Evaluation {
  std::vector<System> systems;        ///< Their folds have moved to the results.
  std::vector<MethodResult> results;  ///< One for each of those.
  EerRule rule = EerRule::closest;
};

Evaluation evaluate(std::span<const ScoreFileText> files, const EvaluationOptions& options,
                    const Execution& execution = {});

Report report_of(const Evaluation& evaluation);

}  // namespace topoprint
