#include "study/measured_set.hpp"

#include <algorithm>
#include <numeric>

namespace topoprint {
namespace {

void check_usable(const BenchmarkPlan& plan, std::span<const Specimen> specimens,
                  std::span<const Failure> failures) {
  for (const Method* method : plan.options().methods) {
    std::vector<int> usable(plan.identity_count());
    for (std::size_t file = 0; file < specimens.size(); ++file)
      usable[plan.identity_of(file)] += specimens[file].has(method->needs) ? 1 : 0;
    if (std::ranges::max(usable) >= 2 && std::ranges::count(usable, 0) + 2 <= std::ssize(usable)) continue;
    require(!failures.empty(), "the features were extracted for other methods");
    throw Error(ErrorCode::unusable_dataset, "too few usable images: " + std::to_string(failures.size()) +
                                                 " of " + std::to_string(specimens.size()) +
                                                 " failed, the first being " + failures[0].file + ": " +
                                                 failures[0].cause);
  }
}

}  // namespace

std::vector<Trial> MeasuredSet::trials(std::span<const Pair> some, std::span<const double> scores) const {
  const auto identity = [&](std::uint32_t example) {
    return static_cast<std::uint32_t>(examples[example].identity);
  };
  std::vector<Trial> trials(some.size());
  for (std::size_t i = 0; i < some.size(); ++i)
    trials[i] = {scores[i], identity(some[i].a), identity(some[i].b)};
  return trials;
}

std::vector<double> MeasuredSet::impostor_scores(std::span<const Pair> some,
                                                 std::span<const double> scores) const {
  std::vector<double> impostors;
  for (std::size_t i = 0; i < some.size(); ++i) {
    if (examples[some[i].a].identity != examples[some[i].b].identity) impostors.push_back(scores[i]);
  }
  return impostors;
}

MeasuredSet collect_pairs(const BenchmarkPlan& plan, std::span<const Specimen> specimens,
                          std::span<const Failure> failures, std::span<const std::vector<float>> blocks) {
  require(specimens.size() == plan.files().size() && blocks.size() == plan.block_count(),
          "there must be a sample for each file and a result for each block");
  check_usable(plan, specimens, failures);
  MeasuredSet set{.file_of = std::vector<std::uint32_t>(specimens.size())};
  std::iota(set.file_of.begin(), set.file_of.end(), 0);
  std::ranges::stable_sort(set.file_of, {}, [&](std::uint32_t file) { return specimens[file].checksum; });

  std::vector<std::uint32_t> example_of(specimens.size());
  std::map<std::size_t, int> numbers;
  for (const std::uint32_t file : set.file_of) {
    example_of[file] = static_cast<std::uint32_t>(set.examples.size());
    const int identity =
        numbers.emplace(plan.identity_of(file), static_cast<int>(numbers.size())).first->second;
    const auto& captures = specimens[file].captures;
    set.examples.push_back(
        {.features = captures.empty() ? nullptr : &captures.front(), .identity = identity});
  }

  const std::size_t width = plan.scorer().width();
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    const auto pairs = plan.pairs_in(block);
    require(blocks[block].size() == pairs.size() * width, "a block's result does not belong to this plan");
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [a, b] = std::minmax(example_of[pairs[i].first], example_of[pairs[i].second]);
      set.pairs.push_back({a, b, blocks[block].data() + i * width});
    }
  }
  std::ranges::sort(set.pairs, {}, [](const Pair& pair) { return std::uint64_t{pair.a} << 32 | pair.b; });
  return set;
}

std::vector<Failure> list_failures(const BenchmarkPlan& plan, std::span<const Sample> samples) {
  const MethodList& methods = plan.options().methods;
  std::vector<Failure> failures;
  for (std::size_t file = 0; file < samples.size(); ++file) {
    const auto& failed = samples[file].failures;
    if (failed.empty()) continue;
    Failure& failure = failures.emplace_back(Failure{plan.files()[file].name, failed.front().cause});
    for (const Method* method : methods) {
      const auto has_failed = [&](const Extractor* extractor) {
        return std::ranges::count(failed, extractor->name, &ExtractorFailure::extractor) > 0;
      };
      if (std::ranges::any_of(method->needs, has_failed)) failure.methods.push_back(method->name);
    }
    if (failure.methods.size() == methods.size()) failure.methods.clear();
  }
  return failures;
}

}  // namespace topoprint
