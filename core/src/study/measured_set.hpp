#pragma once

#include <span>
#include <vector>

#include "study/benchmark.hpp"

namespace topoprint {

/// A data set's measured pairs, with examples and identities numbered by their pixels. What is fitted on it
/// therefore depends on neither the names of the files nor their order. It points into what it was made from.
struct MeasuredSet {
  std::vector<Example> examples;
  std::vector<std::uint32_t> file_of;  ///< For each example.
  std::vector<Pair> pairs;             ///< Ascending.

  [[nodiscard]] std::vector<Trial> trials(std::span<const Pair> some, std::span<const double> scores) const;
  [[nodiscard]] std::vector<double> impostor_scores(std::span<const Pair> some,
                                                    std::span<const double> scores) const;
};

/// Throws `unusable_dataset` if so many images failed that some method has no genuine pair left.
MeasuredSet collect_pairs(const BenchmarkPlan& plan, std::span<const Specimen> specimens,
                          std::span<const Failure> failures, std::span<const std::vector<float>> blocks);

std::vector<Failure> list_failures(const BenchmarkPlan& plan, std::span<const Sample> samples);

}  // namespace topoprint
