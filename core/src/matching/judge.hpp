#pragma once

#include <optional>
#include <vector>

#include "matching/methods.hpp"

namespace topoprint {

/// Throws `bad_model` if the model was fitted to extractors that measure something else today.
void check_revisions(const Method& method, const ModelData& model);

/// Throws `bad_model` if the template was extracted with other settings than the model was fitted to.
void check_settings(const Template& found, const Method& method, const ModelData& model);

/// The matcher's method, or else the default one for this template. Refuses a method for another modality.
const Method& method_for(const Template& found, const Matcher& matcher);

/// The false match rate to accept, if none is given, when so many pairs of captures are tried.
double default_fmr(const Calibration& calibration, std::size_t tries = 1);

/// A pair of images, scored.
struct Comparison {
  double score = 0;
  std::size_t tries = 1;
  std::size_t capture_a = 0;
  std::size_t capture_b = 0;
  bool has_photo = false;
  bool overlap_is_too_small = false;
  bool resolutions_differ = false;
};

/// A false match rate, and whether it is only a bound.
struct Rate {
  double fmr = 1;
  bool at_floor = false;
};

/// One method under one model, which must outlive it.
class Judge {
 public:
  Judge(const Method& method, const ModelData& model);

  /// Refuses a template that lacks the method's parts, or was not extracted as the model expects.
  [[nodiscard]] Specimen prepare(const Template& found) const;
  [[nodiscard]] Comparison compare(const Specimen& a, const Specimen& b) const;

  [[nodiscard]] const Calibration& calibration() const { return fitted_.calibration; }
  /// The chance that a stranger scores so high in one of so many tries.
  [[nodiscard]] Rate rate_of(double score, std::size_t tries) const;
  /// Refuses a rate that is no fraction, or below what the calibration can state of a single pair.
  void check_fmr(double fmr) const;

  [[nodiscard]] Verdict verdict(const Comparison& comparison, Rate rate, double accepted_fmr) const;

 private:
  [[nodiscard]] std::string_view doubt_about(const Comparison& comparison, Rate rate, double accepted) const;

  const Method& method_;
  const ModelData& model_;
  const FittedMethod& fitted_;
  PairScore score_;
  std::vector<Judge> inputs_;
};

}  // namespace topoprint
