#include "study/evaluation.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "study/system_fusion.hpp"

namespace topoprint {
namespace {

/// Below this, a system's genuine pairs score lower than its impostors three times in four.
constexpr double kReversedAuc = 0.25;

void check_scores(const System& system) {
  const auto refuse = [&](const std::string& cause) {
    throw Error(ErrorCode::unusable_dataset, (system.source.empty() ? "" : system.source + ": ") + cause);
  };
  const Roster roster(system.files);
  std::vector<Trial> scored;
  for (const FoldResult& fold : system.folds) {
    std::size_t genuine = 0;
    for (const ScoredPair& pair : fold.scores) {
      genuine += roster.is_genuine(pair) ? 1 : 0;
      if (pair.score != kFailedScore)
        scored.push_back({pair.score, roster.identity_of(pair.a), roster.identity_of(pair.b)});
    }
    if (genuine > 0 && genuine < fold.scores.size()) continue;
    refuse(system.name + " has no " + (genuine == 0 ? "genuine" : "impostor") + " pairs" +
           (system.folds.size() > 1 ? " in fold " + std::to_string(fold.fold) : ""));
  }
  const auto genuine = std::ranges::count_if(scored, &Trial::genuine);
  if (genuine > 0 && genuine < std::ssize(scored) &&
      error_rates(RankedTrials(std::move(scored))).auc < kReversedAuc) {
    refuse(system.name + " ranks impostor pairs above genuine ones; --distances '" + system.name +
           "' says that its lower scores are more alike");
  }
}

std::vector<System> fusions_of(const std::vector<System>& systems, const EvaluationOptions& options) {
  if (options.fuse.empty()) return {};
  require(options.fuse.size() <= 2, "a fusion is of two systems");
  const System& first = find_named(systems, options.fuse[0], "system");
  const System* named = options.fuse.size() == 2 ? &find_named(systems, options.fuse[1], "system") : nullptr;
  std::vector<System> fusions;
  for (const System& second : systems) {
    if (&second == &first || (named != nullptr ? &second != named : second.source == first.source)) continue;
    try {
      fusions.push_back(fuse(first, second, options.seed));
    } catch (const Error& error) {
      throw Error(error.code(), "cannot fuse " + first.name + " with " + second.name + ": " + error.what());
    }
    check_scores(fusions.back());
  }
  require(!fusions.empty(), "a fusion needs a second system: name it too, or give its file");
  return fusions;
}

/// Whether its impostor pairs are all of first impressions, as under FVC's protocol.
bool has_fvc_pairs(const System& system) {
  const Roster roster(system.files);
  return system.folds.size() == 1 && std::ranges::all_of(system.folds[0].scores, [&](const ScoredPair& pair) {
           return roster.is_genuine(pair) ||
                  (roster.is_first_impression(pair.a) && roster.is_first_impression(pair.b));
         });
}

EerRule rule_for(const std::vector<System>& systems) {
  const auto is_named = [](const System& system) { return !system.files.empty(); };
  const auto named = std::ranges::count_if(systems, is_named);
  return named > 0 && std::ranges::count_if(systems, has_fvc_pairs) == named ? EerRule::fvc
                                                                             : EerRule::closest;
}

}  // namespace

Evaluation evaluate(std::span<const ScoreFileText> files, const EvaluationOptions& options,
                    const Execution& execution) {
  auto systems = read_systems(files, options.identities, options.distances);
  const auto is_in = [](const std::vector<std::string>& names, const System& system) {
    return std::ranges::count(names, system.name) > 0;
  };
  for (const std::string& name : options.methods) find_named(systems, name, "system");
  std::erase_if(systems, [&](const System& system) {
    return !options.methods.empty() && !is_in(options.methods, system) && !is_in(options.fuse, system);
  });
  std::ranges::for_each(systems, check_scores);
  for (System& fusion : fusions_of(systems, options)) systems.push_back(std::move(fusion));

  const EerRule rule = options.rule.value_or(rule_for(systems));
  std::vector<MethodResult> results(systems.size());
  parallel_for(systems.size(), execution, "Summarising", [&](std::size_t i) {
    System& system = systems[i];
    results[i] =
        summarise_scores(system.name, std::move(system.folds), Roster(system.files), rule, options.seed);
  });
  return {std::move(systems), std::move(results), rule};
}

}  // namespace topoprint
