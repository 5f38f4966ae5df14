#pragma once

#include "iris/euler_matcher.hpp"
#include "study/iris/benchmark.hpp"

namespace topoprint {

/// What the experiments need of one strip.
struct IrisSample {
  std::size_t file = 0;
  std::uint64_t checksum = 0;
  int subject = 0;
  std::vector<std::vector<float>> inputs;  ///< By experiment: grid features, the CNN's pixels, or nothing.
  std::vector<float> figure_features;
  EulerCode code;
};

/// The strips that take part, in an order that their pixels alone decide.
struct IrisCohort {
  std::vector<IrisSample> samples;
  std::vector<std::vector<std::size_t>> subjects;  ///< Each one's samples: at least two.
};

/// Reads every file, and notes in `record` the counts and the files and subjects that deserve a warning.
IrisCohort gather_iris_cohort(const Dataset& dataset, const IrisBenchmarkOptions& options,
                              const Execution& execution, IrisBenchmark& record);

/// One row for each of these samples.
Grid<float> stack_iris_samples(const std::vector<std::size_t>& samples,
                               const std::function<const std::vector<float>&(std::size_t)>& row);

IrisFigures iris_figures(const IrisCohort& cohort, const std::vector<LabelledFile>& files, IrisGrid grid);

}  // namespace topoprint
