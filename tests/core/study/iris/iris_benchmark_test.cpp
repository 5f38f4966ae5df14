#include "study/iris/benchmark.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "support/data.hpp"
#include "synthetic/iris_strip.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::test {
namespace {

struct Strips {
  std::vector<LabelledFile> files;
  std::vector<GrayImage> images;
  ModelData model{.extractors = {{"iris", {.parameters = {{"population_mean", std::vector<float>(60)}}}}}};

  void add(const std::string& subject, int number, GrayImage image) {
    files.push_back({subject + "_" + std::to_string(number), subject});
    images.push_back(std::move(image));
  }

  [[nodiscard]] IrisBenchmark run(std::vector<IrisExperiment> experiments, unsigned threads = 1) const {
    return benchmark_iris({.files = files, .images = [&](std::size_t i) { return images[i]; }},
                          {.experiments = std::move(experiments), .model = model}, {.threads = threads});
  }
};

GrayImage strip_of(int subject, int impression) {
  return to_gray(synthesize_iris_strip(1, subject, impression));
}

Strips synthetic_strips(int subjects, int impressions) {
  Strips strips;
  for (int i = 0; i < subjects * impressions; ++i) {
    strips.add(std::to_string(i / impressions), i % impressions, strip_of(i / impressions, i % impressions));
  }
  return strips;
}

const std::vector<IrisExperiment> kQuick{{IrisClassifier::logistic, {3, 9}, 6},
                                         {IrisClassifier::knn, {3, 9}, 6},
                                         {IrisClassifier::svm, {3, 18}, 3},
                                         {IrisClassifier::euler, {}, 2}};

TEST(IrisBenchmark, DoesNotDependOnNamesOrderThreadsOrOtherExperiments) {
  Strips strips = synthetic_strips(6, 4);
  const auto first = strips.run(kQuick);
  EXPECT_EQ(first.held_out, 6);
  EXPECT_GT(first.results[0].accuracy.sd, 0);
  EXPECT_EQ(first.results[3].accuracy.mean, 1);
  EXPECT_EQ(strips.run({kQuick[2]}).results[0].accuracies, first.results[2].accuracies);

  std::ranges::reverse(strips.images);  // Every subject now has another name, and every strip another place.
  const auto second = strips.run(kQuick, 3);
  for (std::size_t i = 0; i < kQuick.size(); ++i) {
    EXPECT_EQ(std::ssize(first.results[i].accuracies), kQuick[i].runs);
    EXPECT_EQ(first.results[i].accuracies, second.results[i].accuracies);
  }
}

TEST(IrisBenchmark, NeverLearnsFromTheStripThatItScores) {
  // Every strip is of another eye, so only a leak could beat chance, which is one in ten.
  Strips strips;
  for (int i = 0; i < 30; ++i) strips.add(std::to_string(i / 3), i % 3, strip_of(i, 0));
  for (const auto& result : strips.run(kQuick).results) EXPECT_LT(result.accuracy.mean, 0.4);
}

TEST(IrisBenchmark, NamesWhatItLeavesOutAndWhatIsDuplicated) {
  Strips strips = synthetic_strips(2, 8);
  strips.add("alone", 1, strip_of(7, 0));
  strips.add("alone", 2, GrayImage(320, 240));
  strips.add("1", 9, strips.images[8]);
  const auto benchmark = strips.run({kQuick[0]});
  EXPECT_EQ(benchmark.strips, 17);
  EXPECT_EQ(benchmark.subjects, 2);
  EXPECT_EQ(benchmark.held_out, 4);
  EXPECT_EQ(benchmark.single_strip_subjects, std::vector<std::string>{"alone"});
  EXPECT_EQ(benchmark.duplicates, (std::vector<std::vector<std::string>>{{"1_0", "1_9"}}));
  ASSERT_EQ(benchmark.failures.size(), 1);
  EXPECT_EQ(benchmark.failures[0].file, "alone_2");
}

TEST(IrisBenchmark, NamesTheStripsThatTheModelOfEulerWasFittedOn) {
  Strips strips = synthetic_strips(2, 2);
  EXPECT_TRUE(strips.run({kQuick[3]}).in_training_set.empty());
  const GrayImage& seen = strips.images[2];
  strips.model.trained_on.push_back({.checksums = {hash_values(seen.values, seen.width)}});
  EXPECT_EQ(strips.run({kQuick[3]}).in_training_set, std::vector<std::string>{"1_0"});
  EXPECT_TRUE(strips.run({kQuick[1]}).in_training_set.empty());
}

TEST(IrisBenchmark, DrawsTheSubjectsThatWereListedFirst) {
  const Strips strips = synthetic_strips(11, 2);
  const auto figures = strips.run({kQuick[1]}).figures;
  EXPECT_EQ(figures.subject, "0");
  EXPECT_EQ(figures.betti1, map_pixels([](int a, int b) { return static_cast<float>(a + b) / 2; },
                                       iris_grid_features(strips.images[0], {3, 9}).betti1,
                                       iris_grid_features(strips.images[1], {3, 9}).betti1));
  ASSERT_EQ(figures.scatter.size(), 10);
  EXPECT_EQ(figures.scatter[9].subject, "9");
  EXPECT_EQ(figures.scatter[9].strips.size(), 2);
}

TEST(IrisBenchmark, RefusesWhatCannotBeSplit) {
  Strips photos, copies;
  photos.add("a", 1, GrayImage(320, 240));
  for (int i = 0; i < 4; ++i) copies.add(std::to_string(i / 2), i % 2, strip_of(0, 0));
  const auto refusal = [](const Strips& strips, const std::vector<IrisExperiment>& experiments = kQuick) {
    return error_code_of([&] { return strips.run(experiments); });
  };
  EXPECT_EQ(refusal(photos), ErrorCode::not_an_iris_strip);
  EXPECT_EQ(refusal({}), ErrorCode::unusable_dataset);
  EXPECT_EQ(refusal(copies), ErrorCode::unusable_dataset);
  EXPECT_EQ(refusal(synthetic_strips(1, 3)), ErrorCode::unusable_dataset);
  EXPECT_EQ(refusal(synthetic_strips(3, 1)), ErrorCode::unusable_dataset);
  EXPECT_EQ(refusal(copies, {{.runs = 0}}), ErrorCode::invalid_argument);
}

TEST(IrisBenchmark, ComesNearThePaperOnTheIitDelhiSet) {
  SKIP_WITHOUT_REFERENCE_DATA();
  Strips strips;
  for (const auto& entry : std::filesystem::directory_iterator(reference_path("data/iitd_normalized"))) {
    const std::string name = entry.path().stem().string();
    strips.add(name.substr(0, 3), name.back() - '0', read_gray(entry.path()));
  }
  const auto benchmark = strips.run({{IrisClassifier::logistic, {3, 9}, 5}});
  EXPECT_EQ(benchmark.subjects, 224);
  EXPECT_EQ(benchmark.duplicates.size(), 3);
  // Three standard errors of a mean of five runs.
  EXPECT_NEAR(benchmark.results[0].accuracy.mean,
              published_iris_accuracy(benchmark.results[0].experiment)->mean, 0.017);
}

}  // namespace
}  // namespace topoprint::test
