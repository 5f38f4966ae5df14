#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matching/calibration.hpp"
#include "topoprint/matching/model.hpp"
#include "topoprint/topology/persistence.hpp"

namespace topoprint {

inline constexpr int kModelFormatVersion = 2;

/// What a method or an extractor has learned, by name: "weights", "bias" and so on.
using Parameters = std::map<std::string, std::vector<float>, std::less<>>;

/// The parameter of this name and length. Throws `bad_model` if there is none.
const std::vector<float>& parameter(const Parameters& parameters, std::string_view name, std::size_t length);

/// The shares of genuine and of impostor pairs that a threshold accepts.
struct Acceptance {
  double tar = 0;
  double far = 0;
};

/// The share of each kind of pair in equal bins of score from `low` to `high`. Failed pairs are left out.
struct ScoreHistogram {
  double low = 0;
  double high = 1;
  std::vector<float> genuine;
  std::vector<float> impostor;

  /// The share of the genuine pairs that score no higher than this.
  [[nodiscard]] double genuine_below(double score) const;
};

/// A method on all pairs of one set, with weights and calibration fitted on the other sets.
struct HeldOutResult {
  std::string set;
  double eer = 0;
  double fmr1000 = 0;
  /// At the scores calibrated for false match rates of 1e-3 and 1e-4, where the calibration reaches them.
  std::optional<Acceptance> at_1e3;
  std::optional<Acceptance> at_1e4;
};

struct FittedMethod {
  Parameters parameters;
  Calibration calibration;
  ScoreHistogram histogram;             ///< Of the training pairs.
  std::vector<HeldOutResult> held_out;  ///< Empty for a model trained on one set.
};

/// An extractor, as it was when the model's methods were fitted to what it measures.
struct FittedExtractor {
  int revision = 1;
  Parameters parameters;
};

struct TrainingSetRecord {
  std::string name;
  std::size_t identities = 0;
  std::vector<std::uint64_t> checksums;  ///< One an image, ascending, to recognise it in a benchmark.
};

struct ModelData {
  Complex complex = Complex::triangulated;  ///< Of the paper's features.
  std::vector<TrainingSetRecord> trained_on;
  std::map<std::string, FittedExtractor, std::less<>> extractors;
  std::map<std::string, FittedMethod, std::less<>> methods;

  /// Throws `bad_model` if the model was not trained for the method.
  [[nodiscard]] const FittedMethod& fitted(std::string_view method) const;
  [[nodiscard]] bool was_trained_on(std::uint64_t checksum) const;
};

}  // namespace topoprint
