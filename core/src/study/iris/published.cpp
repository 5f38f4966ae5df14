#include "study/iris/benchmark.hpp"

namespace topoprint {
namespace {

struct Published {
  IrisClassifier classifier;
  IrisGrid grid;
  MeanAndSd accuracy;
};

/// Tables 1 to 3, over 100 runs. For 6x54 logistic, table 1 has 0.9733 ± 0.0090; this is from tables 2 and 3.
constexpr std::array<Published, 7> kPublished{{{IrisClassifier::logistic, {6, 54}, {0.9778, 0.0082}},
                                               {IrisClassifier::knn, {6, 54}, {0.9422, 0.0138}},
                                               {IrisClassifier::svm, {6, 54}, {0.9622, 0.0108}},
                                               {IrisClassifier::cnn, {}, {0.9644, 0.0132}},
                                               {IrisClassifier::logistic, {3, 27}, {0.9741, 0.0097}},
                                               {IrisClassifier::logistic, {3, 18}, {0.9688, 0.0104}},
                                               {IrisClassifier::logistic, {3, 9}, {0.9463, 0.0126}}}};

}  // namespace

std::vector<IrisExperiment> iris_paper_experiments(int runs, int cnn_runs) {
  std::vector<IrisExperiment> experiments;
  experiments.reserve(kPublished.size() + 1);
  for (const Published& row : kPublished) {
    experiments.push_back(
        {row.classifier, row.grid, row.classifier == IrisClassifier::cnn ? cnn_runs : runs});
  }
  experiments.push_back({.classifier = IrisClassifier::euler, .runs = runs});
  return experiments;
}

std::optional<MeanAndSd> published_iris_accuracy(const IrisExperiment& experiment) {
  for (const Published& row : kPublished) {
    if (row.classifier == experiment.classifier && (row.grid == experiment.grid || !experiment.uses_grid())) {
      return row.accuracy;
    }
  }
  return std::nullopt;
}

}  // namespace topoprint
