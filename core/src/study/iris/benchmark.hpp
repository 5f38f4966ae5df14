#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "base/statistics.hpp"
#include "iris/grid_features.hpp"
#include "matching/model_data.hpp"
#include "study/benchmark.hpp"
#include "topoprint/base/names.hpp"

/// The iris paper's protocol. Each run holds out a fifth of every subject's strips (at least one), learns
/// from the rest, and names the subject of each held-out strip.
namespace topoprint {

/// `euler` learns nothing: it takes the best match by the Euler matcher. WebAssembly has no `cnn`.
enum class IrisClassifier { logistic, knn, svm, cnn, euler };

inline constexpr std::array<Named<IrisClassifier>, 5> kIrisClassifiers{
    {{"logistic", IrisClassifier::logistic},
     {"knn", IrisClassifier::knn},
     {"svm", IrisClassifier::svm},
     {"cnn", IrisClassifier::cnn},
     {"euler", IrisClassifier::euler}}};

inline constexpr int kMostIrisRuns = 10'000;

/// The paper makes 100. A run of the CNN costs some thirty of any other.
constexpr int default_runs(IrisClassifier classifier) { return classifier == IrisClassifier::cnn ? 10 : 100; }

struct IrisExperiment {
  IrisClassifier classifier = IrisClassifier::logistic;
  IrisGrid grid;
  int runs = default_runs(classifier);

  [[nodiscard]] bool uses_grid() const {
    return classifier != IrisClassifier::cnn && classifier != IrisClassifier::euler;
  }
};

/// Every row of the paper's three tables, then the Euler matcher.
std::vector<IrisExperiment> iris_paper_experiments(int runs, int cnn_runs);

/// What the paper reports on the IIT Delhi set, if it made this experiment.
std::optional<MeanAndSd> published_iris_accuracy(const IrisExperiment& experiment);

struct IrisBenchmarkOptions {
  std::vector<IrisExperiment> experiments{{}};  ///< The n-th run of each has the same split.
  std::uint64_t seed = 1;
  ModelData model;  ///< Only `euler` needs it, for its population mean.
};

struct IrisResult {
  IrisExperiment experiment;
  std::vector<double> accuracies;  ///< One a run, as fractions.
  MeanAndSd accuracy;
};

/// The paper's figures 6 and 7, on the first experiment's grid and the subjects that were listed first.
struct IrisFigures {
  std::string subject;
  Grid<float> betti0;  ///< This and the next two are means over that subject's strips.
  Grid<float> betti1;
  Grid<float> ratio;
  struct Cluster {
    std::string subject;
    std::vector<Point> strips;  ///< On the first two principal components of these subjects' features.
  };
  std::vector<Cluster> scatter;  ///< Ten subjects at most.
};

struct IrisBenchmark {
  std::size_t strips = 0;  ///< This and the next count those that took part.
  std::size_t subjects = 0;
  std::size_t held_out = 0;  ///< In each run.
  std::uint64_t seed = 0;
  std::vector<Failure> failures;                   ///< Files that are unreadable or not strips. Left out.
  std::vector<std::string> single_strip_subjects;  ///< Left out.
  /// Groups of files with the same pixels. They stay in, as in the paper, and make a run slightly easier.
  std::vector<std::vector<std::string>> duplicates;
  std::vector<std::string> in_training_set;  ///< Files that `euler` scored and its model was fitted on.
  std::vector<IrisResult> results;           ///< One an experiment.
  IrisFigures figures;
};

/// Reads each image once.
/// The accuracies depend on the pixels and the seed, and not on names, order or threads.
IrisBenchmark benchmark_iris(const Dataset& dataset, const IrisBenchmarkOptions& options = {},
                             const Execution& execution = {});

}  // namespace topoprint
