#include "study/benchmark.hpp"

#include <algorithm>

#include "study/training.hpp"
#include "support/data.hpp"
#include "topoprint/matching/matcher.hpp"

namespace topoprint::test {
namespace {

GrayImage sample_print(std::size_t finger, std::size_t impression) {
  return read_gray(source_path("datasets/samples/prints") /
                   (std::to_string(finger) + "_" + std::to_string(impression) + ".png"));
}

/// Two impressions each of some sample fingers.
Dataset sample_set(std::size_t first_finger, std::size_t fingers) {
  Dataset set{.name = "from " + std::to_string(first_finger), .images = [=](std::size_t file) {
                return sample_print(first_finger + file / 2, 1 + file % 2);
              }};
  for (std::size_t file = 0; file < 2 * fingers; ++file)
    set.files.push_back({std::to_string(file), std::to_string(first_finger + file / 2), file % 2});
  return set;
}

MethodList methods(const std::vector<std::string>& names) { return select_methods(names, true); }

/// By pair of file names, in either order.
std::map<std::pair<std::string, std::string>, double> scores_of(const BenchmarkResult& result,
                                                                const FoldResult& fold) {
  std::map<std::pair<std::string, std::string>, double> scores;
  for (const auto& [a, b, score] : fold.scores)
    scores[std::minmax(result.files[a].name, result.files[b].name)] = score;
  return scores;
}

TEST(Benchmark, FitsNothingOnTestIdentities) {
  const Dataset set = sample_set(1, 10);
  Folds folds;  // Eight fingers in the second give the first enough impostor pairs for a threshold.
  for (int finger = 1; finger <= 10; ++finger) folds[std::to_string(finger)] = finger <= 2 ? 1 : 2;
  const BenchmarkPlan plan(set.files,
                           {.methods = methods({"vortex", "topolr", "fusion", "betti-pca"}), .folds = folds});
  const auto before = run_benchmark(plan, set.images, {});
  // Finger 1 is tested in the first fold and trained on in the second. Put other images in its place.
  const auto after = run_benchmark(
      plan, [&](std::size_t file) { return file < 2 ? Input(sample_print(9 + file, 3)) : set.images(file); },
      {});

  for (std::size_t m = 0; m < before.methods.size(); ++m) {
    SCOPED_TRACE(before.methods[m].name);
    const FoldResult &tested = before.methods[m].folds[0], &retested = after.methods[m].folds[0];
    for (std::size_t i = 0; i < tested.scores.size(); ++i) {
      EXPECT_EQ(tested.scores[i].score == retested.scores[i].score, tested.scores[i].a >= 2);
    }
    EXPECT_EQ(tested.figures.at("threshold_1e2"), retested.figures.at("threshold_1e2"));
    EXPECT_NE(scores_of(before, before.methods[m].folds[1]), scores_of(after, after.methods[m].folds[1]));
  }
}

TEST(Benchmark, DependsOnNeitherThreadsNorNamesNorOrder) {
  const Dataset set = sample_set(1, 10);
  const BenchmarkOptions options{.methods = methods({"vortex", "lpot", "betti-pca"})};
  const auto plain = run_benchmark({set.files, options}, set.images, {}, {.threads = 1});

  std::vector<LabelledFile> reversed(set.files.rbegin(), set.files.rend());
  for (LabelledFile& file : reversed)
    file.identity = "person " + std::to_string(100 - std::stoi(file.identity));
  const auto other = run_benchmark(
      {reversed, options}, [&](std::size_t file) { return set.images(19 - file); }, {}, {.threads = 2});

  for (std::size_t m = 0; m < plain.methods.size(); ++m) {
    EXPECT_EQ(plain.methods[m].mean, other.methods[m].mean);
    EXPECT_EQ(plain.methods[m].intervals.eer.high, other.methods[m].intervals.eer.high);
    for (std::size_t f = 0; f < 5; ++f)
      EXPECT_EQ(scores_of(plain, plain.methods[m].folds[f]), scores_of(other, other.methods[m].folds[f]));
  }
}

TEST(Benchmark, BlocksHoldEachPairOfTheProtocolOnce) {
  std::vector<LabelledFile> files;
  files.reserve(56);
  for (std::uint64_t i = 0; i < 56; ++i)
    files.push_back({std::to_string(i), std::to_string(i % 7), 8 - i / 7});
  for (const auto& [protocol, expected] :
       {std::pair(Protocol::all_pairs, 56 * 55 / 2), std::pair(Protocol::fvc, 7 * 28 + 21)}) {
    const BenchmarkPlan plan(files, {.methods = methods({"lpot"}), .protocol = protocol});
    std::map<FilePair, int> times;
    for (std::size_t block = 0; block < plan.block_count(); ++block) {
      for (const auto& pair : plan.pairs_in(block)) EXPECT_EQ(++times[pair], 1);
    }
    EXPECT_EQ(std::ssize(times), expected);
    EXPECT_TRUE(times.contains({49, 50}));
  }
}

TEST(Benchmark, AFailedImageScoresLowestAndStillCounts) {
  const Dataset set = sample_set(1, 3);
  const auto images = [&](std::size_t file) {
    return file == 1 ? Input(GrayImage(300, 300, 255)) : set.images(file);
  };
  const auto result = run_benchmark(
      {set.files, {.methods = methods({"betti-l1"}), .protocol = Protocol::all_pairs}}, images, {});
  ASSERT_EQ(result.failures.size(), 1U);
  EXPECT_EQ(result.failures[0].file, "1");
  EXPECT_EQ(result.methods[0].genuine_pairs, 3U);
  EXPECT_EQ(std::ranges::count(result.methods[0].folds[0].scores, kFailedScore, &ScoredPair::score), 5);
  EXPECT_LE(result.methods[0].mean.at("rank1"), 2.0 / 3);
}

/// The paper's methods make errors on the samples, so that a fit on the wrong pairs shows in their figures.
TEST(Training, HoldsEachSetOutAndRecordsWhatItSaw) {
  const std::vector sets{sample_set(1, 5), sample_set(6, 5)};
  const MethodList chosen = methods({"topolr"});
  ModelData both, second_only;
  train(both, sets, chosen, {});
  train(second_only, std::span(sets).subspan(1), chosen, {});

  const BenchmarkPlan plan(sets[0].files, {.methods = chosen, .protocol = Protocol::all_pairs});
  const auto unseen = run_benchmark(plan, sets[0].images, second_only);
  const auto seen = run_benchmark(plan, sets[0].images, both);
  const HeldOutResult& held_out = both.fitted("topolr").held_out.at(0);
  EXPECT_EQ(held_out.eer, unseen.methods[0].mean.at("eer"));
  EXPECT_EQ(held_out.fmr1000, unseen.methods[0].mean.at("zero_fmr"));  // The same, with so few pairs.
  EXPECT_GT(held_out.eer, seen.methods[0].mean.at("eer"));
  EXPECT_TRUE(unseen.in_training_set.empty());
  EXPECT_EQ(seen.in_training_set.size(), 10U);
}

TEST(Benchmark, AFailureBelongsToOneExtractor) {
  const Dataset set = sample_set(1, 3);
  const auto images = [&](std::size_t file) -> Input {
    return file == 1 ? Input(Matcher().extract(sample_print(1, 2))) : set.images(file);
  };
  const auto result =
      run_benchmark({set.files, {.methods = methods({"vortex", "lpot"}), .protocol = Protocol::all_pairs}},
                    images, Model().data());
  ASSERT_EQ(result.failures.size(), 1U);
  EXPECT_EQ(result.failures[0].methods, std::vector<std::string_view>{"lpot"});
  EXPECT_EQ(std::ranges::count(result.methods[0].folds[0].scores, kFailedScore, &ScoredPair::score), 0);
  EXPECT_EQ(std::ranges::count(result.methods[1].folds[0].scores, kFailedScore, &ScoredPair::score), 5);
}

}  // namespace
}  // namespace topoprint::test
