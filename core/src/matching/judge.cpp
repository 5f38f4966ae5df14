#include "matching/judge.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace topoprint {
namespace {

/// "Different" needs a score that is rare among the training owners, and not rare among strangers.
constexpr double kRareAmongOwners = 0.02;
constexpr double kRareAmongStrangers = 0.002;

const Method& usable_on_pairs(const Method* method) {
  require(method->group != MethodGroup::control,
          "the controls run only in a benchmark, under the folds protocol");
  return *method;
}

}  // namespace

void check_revisions(const Method& method, const ModelData& model) {
  for (const Extractor* extractor : method.needs) {
    const auto fitted = model.extractors.find(extractor->name);
    const int revision = fitted == model.extractors.end() ? 0 : fitted->second.revision;
    if (revision >= extractor->oldest_revision && revision <= extractor->revision) continue;
    throw Error(ErrorCode::bad_model, "the model was fitted to revision " + std::to_string(revision) +
                                          " of the " + std::string(extractor->name) +
                                          " extractor, and this release has " +
                                          std::to_string(extractor->revision) + "; train it again");
  }
}

void check_settings(const Template& found, const Method& method, const ModelData& model) {
  if (method.ignores_settings) return;
  for (const Extractor* extractor : method.needs) {
    const Part* part = found.data().captures.front().find(extractor->name);
    if (part == nullptr || extractor->settings == nullptr || part->settings == extractor->settings(model))
      continue;
    throw Error(ErrorCode::bad_model, "the template was extracted with the " + part->settings + ", but " +
                                          std::string(method.name) + " here needs the " +
                                          std::string(extractor->settings(model)) + "; extract it again");
  }
}

const Method& method_for(const Template& found, const Matcher& matcher) {
  const Modality& shown = modality_of(found);
  if (matcher.options().method.empty()) return default_method(shown);
  const Method& method = find_method(matcher.options().method);
  if (method.modality == &shown) return method;
  throw Error(ErrorCode::invalid_argument, std::string(method.name) + " needs " +
                                               std::string(method.modality->noun) + ", and this is " +
                                               std::string(shown.noun));
}

double default_fmr(const Calibration& calibration, std::size_t tries) {
  return std::max(kDefaultFmr, rate_in_gallery(calibration.floor(), tries));
}

Judge::Judge(const Method& method, const ModelData& model)
    : method_(usable_on_pairs(&method)), model_(model), fitted_(model.fitted(method.name)) {
  check_revisions(method, model);
  score_ = scorer_of(method, fitted_.parameters);
  for (const auto input : method.inputs) inputs_.emplace_back(find_method(input), model);
}

Specimen Judge::prepare(const Template& found) const {
  check_settings(found, method_, model_);
  Specimen specimen = topoprint::prepare(found, method_.needs, model_);
  if (specimen.has(method_.needs)) return specimen;
  throw Error(ErrorCode::invalid_argument, "the template was not extracted for " + std::string(method_.name));
}

Comparison Judge::compare(const Specimen& a, const Specimen& b) const {
  std::vector<float> measured(method_.width);
  const BestPair best = compare_captures(method_, a, b, measured.data());
  Comparison comparison{.tries = best.tries, .capture_a = best.a->index, .capture_b = best.b->index};
  std::vector<double> input_scores;
  for (const Judge& input : inputs_) {
    const Comparison part = input.compare(a, b);
    input_scores.push_back(part.score);
    if (part.tries > comparison.tries) comparison = part;
  }
  const Evidence evidence{*best.a, *best.b, measured.data(), input_scores};
  comparison.score = score_(evidence);
  if (!std::isfinite(comparison.score))
    throw Error(ErrorCode::bad_model, "the model's weights give no finite score");
  const auto holds = [&](bool (*test)(const Evidence&)) { return test != nullptr && test(evidence); };
  comparison.has_photo =
      best.a->capture.kind == CaptureKind::photo || best.b->capture.kind == CaptureKind::photo;
  comparison.overlap_is_too_small = holds(method_.overlap_is_too_small);
  comparison.resolutions_differ = holds(method_.resolutions_differ);
  return comparison;
}

Rate Judge::rate_of(double score, std::size_t tries) const {
  const double for_pair = calibration().rate_of(score);
  return {rate_in_gallery(for_pair, tries), for_pair <= calibration().floor()};
}

void Judge::check_fmr(double fmr) const {
  if (fmr >= calibration().floor() && fmr < 1) return;
  throw Error(ErrorCode::invalid_argument, "fmr must be a fraction below 1 and at least " +
                                               significant(calibration().floor(), 3) +
                                               ", the lowest that the calibration supports");
}

std::string_view Judge::doubt_about(const Comparison& comparison, Rate rate, double accepted) const {
  if (rate.fmr <= accepted) return {};
  if (rate.at_floor) return "The score is high, but the calibration supports no rate that low here.";
  if (comparison.resolutions_differ)
    return "The ridge spacings differ. If the resolution differs too, bring both prints to one dpi or use "
           "vortex.";
  if (comparison.overlap_is_too_small) return "Too little of the two overlaps to tell.";
  if (fitted_.histogram.genuine_below(comparison.score) > kRareAmongOwners || rate.fmr < kRareAmongStrangers)
    return "Two images of the same finger or eye can score this too.";
  return {};
}

Verdict Judge::verdict(const Comparison& comparison, Rate rate, double accepted_fmr) const {
  const bool match = rate.fmr <= accepted_fmr;
  const std::string_view reason = doubt_about(comparison, rate, accepted_fmr);
  return {.method = method_.name,
          .decision = match            ? Decision::match
                      : reason.empty() ? Decision::different
                                       : Decision::inconclusive,
          .match = match,
          .reason = reason,
          .score = comparison.score,
          .fmr = rate.fmr,
          .at_floor = rate.at_floor,
          .accepted_fmr = accepted_fmr,
          .simulated = comparison.has_photo,
          .tries = comparison.tries,
          .capture_a = comparison.capture_a,
          .capture_b = comparison.capture_b,
          .check_resolution = !match && comparison.resolutions_differ};
}

}  // namespace topoprint
