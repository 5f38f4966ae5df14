#include "study/system_fusion.hpp"

#include <algorithm>
#include <array>

#include "matching/fusion.hpp"
#include "study/protocol.hpp"

namespace topoprint {
namespace {

/// A pair of the first system's files, as each system has it.
struct SharedPair {
  std::array<double, 2> sums{};  ///< A system may have both orders of a pair, which are averaged.
  std::array<int, 2> counts{};
  std::array<int, 2> folds{};
  std::array<bool, 2> failed{};

  [[nodiscard]] double score(std::size_t system) const { return sums[system] / counts[system]; }
};

using SharedPairs = std::map<FilePair, SharedPair>;

[[noreturn]] void refuse(const std::string& cause) { throw Error(ErrorCode::unusable_dataset, cause); }

/// For each of the second's files, the first's of that name, or `kNobody`.
std::vector<std::uint32_t> same_files(const System& first, const System& second) {
  std::vector<std::string> names(first.files.size());
  std::ranges::transform(first.files, names.begin(), &LabelledFile::name);
  const FileIndex index(names);
  std::vector<std::uint32_t> same(second.files.size());
  std::ranges::transform(second.files, same.begin(), [&](const LabelledFile& file) {
    return static_cast<std::uint32_t>(index.find(file.name).value_or(kNobody));
  });
  return same;
}

SharedPairs shared_pairs(const System& first, const System& second, const Roster& roster) {
  SharedPairs shared;
  const auto add = [](SharedPair& pair, std::size_t system, int fold, double score) {
    pair.sums[system] += score;
    ++pair.counts[system];
    pair.folds[system] = fold;
    pair.failed[system] = pair.failed[system] || score == kFailedScore;
  };
  for (const FoldResult& fold : first.folds) {
    for (const auto& [a, b, score] : fold.scores) add(shared[std::minmax(a, b)], 0, fold.fold, score);
  }
  const auto same = same_files(first, second);
  const Roster theirs(second.files);
  for (const FoldResult& fold : second.folds) {
    for (const ScoredPair& pair : fold.scores) {
      const auto found = shared.find(std::minmax(same[pair.a], same[pair.b]));
      if (found == shared.end()) continue;
      if (theirs.is_genuine(pair) != roster.is_genuine({same[pair.a], same[pair.b]})) {
        refuse("they disagree on whether " + second.files[pair.a].name + " and " + second.files[pair.b].name +
               " are a genuine pair");
      }
      add(found->second, 1, fold.fold, pair.score);
    }
  }
  std::erase_if(shared, [](const auto& entry) { return entry.second.counts[1] == 0; });
  if (shared.empty())
    refuse("they share no pair: one names " + first.files[0].name + ", and the other " +
           second.files[0].name);
  return shared;
}

/// Each identity's fold as a system has it, if it has several and no identity is in two.
std::optional<std::vector<int>> given_folds(const SharedPairs& shared, const Roster& roster,
                                            std::size_t system) {
  constexpr int kUnseen = -1;
  std::vector<int> folds(roster.identity_count(), kUnseen);
  bool several = false;
  for (const auto& [files, pair] : shared) {
    several = several || pair.folds[system] != shared.begin()->second.folds[system];
    for (const std::uint32_t file : {files.first, files.second}) {
      int& fold = folds[roster.identity_of(file)];
      if (fold != kUnseen && fold != pair.folds[system]) return std::nullopt;
      fold = pair.folds[system];
    }
  }
  return several ? std::optional(folds) : std::nullopt;
}

std::vector<int> drawn_folds(const System& system, const Roster& roster, std::uint64_t seed) {
  std::vector<std::size_t> images(roster.identity_count());
  for (std::uint32_t file = 0; file < system.files.size(); ++file) ++images[roster.identity_of(file)];
  return draw_folds(images, seed);
}

/// On the pairs that both systems scored, and that have no file in the two folds.
Parameters fit_without(const SharedPairs& shared, std::span<const Example> examples,
                       const std::vector<int>& folds, std::pair<int, int> held_out) {
  const auto is_seen = [&](std::uint32_t file) {
    const int fold = folds[examples[file].identity];
    return fold != held_out.first && fold != held_out.second;
  };
  std::vector<Pair> pairs;
  PairSet training{.examples = examples, .inputs = {{}, {}}};
  for (const auto& [files, pair] : shared) {
    if (!is_seen(files.first) || !is_seen(files.second) || pair.failed[0] || pair.failed[1]) continue;
    pairs.push_back({files.first, files.second});
    for (const std::size_t system : {0, 1}) training.inputs[system].push_back(pair.score(system));
  }
  training.pairs = pairs;
  const auto genuine = std::ranges::count_if(pairs, [&](const Pair& pair) { return training.genuine(pair); });
  if (genuine == 0 || genuine == std::ssize(pairs))
    refuse("they share too few identities to fit the weight on some and test it on the others");
  return fit_fusion(training);
}

/// A system that failed on the pair counts as its median impostor, so the other one decides.
double fused_score(const SharedPair& pair, const Parameters& fitted, const PairScore& scorer) {
  if (pair.failed[0] && pair.failed[1]) return kFailedScore;
  const auto input = [&](std::size_t system) -> double {
    return pair.failed[system] ? parameter(fitted, "medians", 2)[system] : pair.score(system);
  };
  const Features unused;
  return scorer({unused, unused, nullptr, std::array{input(0), input(1)}});
}

}  // namespace

System fuse(const System& first, const System& second, std::uint64_t seed) {
  for (const System* system : {&first, &second}) {
    if (system->files.empty())
      refuse(system->source + " does not name its pairs; give it the columns a, b and score");
  }
  const Roster roster(first.files);
  const SharedPairs shared = shared_pairs(first, second, roster);
  auto given = given_folds(shared, roster, 0);
  if (!given) given = given_folds(shared, roster, 1);
  const std::vector<int> folds = given ? *given : drawn_folds(first, roster, seed);
  std::vector<Example> examples(first.files.size());
  for (std::uint32_t file = 0; file < examples.size(); ++file)
    examples[file].identity = static_cast<int>(roster.identity_of(file));

  std::map<std::pair<int, int>, std::pair<Parameters, PairScore>> fits;
  std::map<int, FoldResult> results;
  for (const auto& [files, pair] : shared) {
    const std::pair<int, int> held_out =
        std::minmax(folds[roster.identity_of(files.first)], folds[roster.identity_of(files.second)]);
    auto& [fitted, scorer] = fits[held_out];
    if (!scorer) scorer = fusion_scorer(fitted = fit_without(shared, examples, folds, held_out));
    FoldResult& result = results[given ? held_out.first : 0];
    result.scores.push_back({files.first, files.second, fused_score(pair, fitted, scorer)});
    result.figures["weight"] += parameter(fitted, "weight", 1)[0];
  }
  System fused{.name = first.name + "+" + second.name, .files = first.files};
  for (auto& [fold, result] : results) {
    result.fold = fold;
    result.figures["weight"] /= static_cast<double>(result.scores.size());
    fused.folds.push_back(std::move(result));
  }
  return fused;
}

}  // namespace topoprint
