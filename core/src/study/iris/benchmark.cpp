#include "study/iris/benchmark.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "learn/pca.hpp"
#include "study/iris/cnn.hpp"
#include "study/iris/cohort.hpp"
#include "study/iris/linear_svm.hpp"
#include "study/iris/min_max.hpp"
#include "study/iris/multinomial_logistic.hpp"
#include "study/iris/nearest_neighbors.hpp"

namespace topoprint {
namespace {

#ifdef __EMSCRIPTEN__
constexpr bool kHasCnn = false;
#else
constexpr bool kHasCnn = true;
#endif

struct Split {
  std::vector<std::size_t> known;
  std::vector<int> labels;  ///< Of the known samples.
  std::vector<std::size_t> held_out;
  std::uint64_t seed = 0;  ///< For a classifier that draws random numbers.
};

Split draw_split(const IrisCohort& cohort, std::uint64_t seed, int run) {
  Random random(seed, run);
  Split split;
  for (auto own : cohort.subjects) {
    random.shuffle(own);
    const auto boundary = own.begin() + std::max<std::ptrdiff_t>(1, (std::ssize(own) + 2) / 5);
    split.held_out.insert(split.held_out.end(), own.begin(), boundary);
    split.known.insert(split.known.end(), boundary, own.end());
    split.labels.resize(split.known.size(), cohort.samples[own[0]].subject);
  }
  split.seed = random.next();
  return split;
}

struct Inputs {
  Grid<float> known;
  Grid<float> held_out;
};

Inputs inputs_of(const IrisCohort& cohort, const Split& split, std::size_t experiment) {
  const auto row = [&](std::size_t sample) -> const auto& {
    return cohort.samples[sample].inputs[experiment];
  };
  return {stack_iris_samples(split.known, row), stack_iris_samples(split.held_out, row)};
}

/// Min-max scaling, then PCA. Both are fitted on the known strips alone.
Inputs reduce(const Inputs& inputs) {
  const auto scaler = fit_min_max(inputs.known);
  const auto known = scale_features(scaler, inputs.known);
  const auto pca = fit_pca(known);
  if (pca.explained.empty()) {
    throw Error(ErrorCode::unusable_dataset,
                "the training strips all have the same features; try a finer grid");
  }
  return {pca.scores, project(pca, scale_features(scaler, inputs.held_out))};
}

std::vector<int> classify_features(IrisClassifier classifier, const Inputs& reduced, const Split& split) {
  switch (classifier) {
    case IrisClassifier::knn:
      return classify_by_nearest(reduced.known, split.labels, reduced.held_out);
    case IrisClassifier::svm:
      return classify(fit_linear_svm(reduced.known, split.labels), reduced.held_out);
    default:
      return classify(fit_multinomial_logistic(reduced.known, split.labels), reduced.held_out);
  }
}

/// The Euler score of every pair that some run puts on opposite sides. Scores do not depend on the run.
Grid<float> score_pairs(const IrisCohort& cohort, std::uint64_t seed, int runs, const Execution& execution) {
  const auto count = static_cast<int>(cohort.samples.size());
  std::vector<std::string> sides(count, std::string(runs, 0));
  for (int run = 0; run < runs; ++run) {
    for (const std::size_t sample : draw_split(cohort, seed, run).held_out) sides[sample][run] = 1;
  }
  Grid<float> scores(count, count);
  parallel_for(count, execution, "Comparing strips", [&](std::size_t index) {
    const auto a = static_cast<int>(index);
    for (int b = a + 1; b < count; ++b) {
      if (sides[a] == sides[b]) continue;
      scores(a, b) = scores(b, a) = compare_euler_codes(cohort.samples[a].code, cohort.samples[b].code).score;
    }
  });
  return scores;
}

std::vector<int> best_matches(const Grid<float>& scores, const Split& split) {
  std::vector<int> answers;
  answers.reserve(split.held_out.size());
  for (const std::size_t probe : split.held_out) {
    const float* row = scores.row(static_cast<int>(probe));
    const auto best =
        std::ranges::max_element(split.known, {}, [&](std::size_t known) { return row[known]; });
    answers.push_back(split.labels[best - split.known.begin()]);
  }
  return answers;
}

double accuracy_of(const std::vector<int>& answers, const IrisCohort& cohort, const Split& split) {
  double right = 0;
  for (std::size_t i = 0; i < answers.size(); ++i)
    right += answers[i] == cohort.samples[split.held_out[i]].subject;
  return right / static_cast<double>(answers.size());
}

/// One run of every experiment that has so many.
void run_once(int run, const IrisCohort& cohort, const Grid<float>& euler_scores, const Execution& execution,
              IrisBenchmark& benchmark) {
  const Split split = draw_split(cohort, benchmark.seed, run);
  // The reduction is half the cost of a run, so consecutive experiments on one grid share it.
  std::optional<IrisGrid> reduced_grid;
  Inputs reduced;
  for (std::size_t index = 0; index < benchmark.results.size(); ++index) {
    const IrisExperiment& experiment = benchmark.results[index].experiment;
    if (run >= experiment.runs) continue;
    std::vector<int> answers;
    if (experiment.uses_grid()) {
      if (reduced_grid != experiment.grid) reduced = reduce(inputs_of(cohort, split, index));
      reduced_grid = experiment.grid;
      answers = classify_features(experiment.classifier, reduced, split);
    } else if (experiment.classifier == IrisClassifier::euler) {
      answers = best_matches(euler_scores, split);
    } else if constexpr (kHasCnn) {
      const Inputs images = inputs_of(cohort, split, index);
      const CnnOptions options{.seed = split.seed, .cancelled = execution.cancelled};
      answers = classify(fit_cnn(images.known, split.labels, options), images.held_out);
    }
    benchmark.results[index].accuracies[run] = accuracy_of(answers, cohort, split);
  }
}

}  // namespace

IrisBenchmark benchmark_iris(const Dataset& dataset, const IrisBenchmarkOptions& options,
                             const Execution& execution) {
  require(!options.experiments.empty(), "an iris benchmark needs at least one experiment");
  IrisBenchmark benchmark{.seed = options.seed};
  int runs = 0;
  int euler_runs = 0;
  for (const IrisExperiment& experiment : options.experiments) {
    require(experiment.runs >= 1 && experiment.runs <= kMostIrisRuns,
            "the number of runs must be from 1 to 10000");
    require(kHasCnn || experiment.classifier != IrisClassifier::cnn,
            "the cnn classifier is not in JavaScript; choose from logistic, knn, svm, euler");
    runs = std::max(runs, experiment.runs);
    if (experiment.classifier == IrisClassifier::euler) euler_runs = std::max(euler_runs, experiment.runs);
    benchmark.results.push_back(
        {.experiment = experiment, .accuracies = std::vector<double>(experiment.runs)});
  }

  const IrisCohort cohort = gather_iris_cohort(dataset, options, execution, benchmark);
  const auto euler_scores =
      euler_runs > 0 ? score_pairs(cohort, options.seed, euler_runs, execution) : Grid<float>();
  parallel_for(runs, execution, "Running splits", [&](std::size_t run) {
    run_once(static_cast<int>(run), cohort, euler_scores, execution, benchmark);
  });

  for (IrisResult& result : benchmark.results) result.accuracy = mean_and_sd(result.accuracies);
  benchmark.held_out = draw_split(cohort, options.seed, 0).held_out.size();
  benchmark.figures = iris_figures(cohort, dataset.files, options.experiments[0].grid);
  return benchmark;
}

}  // namespace topoprint
