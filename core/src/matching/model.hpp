#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "matching/calibration.hpp"
#include "study/metrics.hpp"
#include "topoprint/topology/persistence.hpp"

namespace topoprint {

/// What a method has learned, by name: "weights", "bias" and so on.
using Parameters = std::map<std::string, std::vector<float>, std::less<>>;

/// The parameter of this name and length. Throws `bad_model` if there is none.
const std::vector<float>& parameter(const Parameters& parameters, std::string_view name, std::size_t length);

/// A method on all pairs of one set, with weights and calibration fitted on the other sets.
struct HeldOutResult {
  std::string set;
  double eer = 0;
  double fmr1000 = 0;
  /// At the thresholds calibrated for false match rates of 1e-3 and 1e-4, where the calibration reaches them.
  std::optional<Acceptance> at_1e3;
  std::optional<Acceptance> at_1e4;
};

struct FittedMethod {
  Parameters parameters;
  Calibration calibration;
  ScoreHistogram histogram;             ///< Of the training pairs.
  std::vector<HeldOutResult> held_out;  ///< Empty for a model trained on one set.
};

struct TrainingSetRecord {
  std::string name;
  std::size_t identities = 0;
  std::vector<std::uint64_t> checksums;  ///< One an image, ascending, to recognise it in a benchmark.
};

/// Everything that is fitted to data. See docs/models.md.
struct Model {
  Complex complex = Complex::triangulated;  ///< Of the paper's features.
  std::vector<TrainingSetRecord> trained_on;
  std::vector<float> iris_population_mean;
  std::map<std::string, FittedMethod, std::less<>> methods;

  /// Throws `bad_model` if the model was not trained for the method.
  [[nodiscard]] const FittedMethod& fitted(std::string_view method) const;
  [[nodiscard]] bool was_trained_on(std::uint64_t checksum) const;
};

}  // namespace topoprint
