#include "matching/search_rate.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace topoprint {
namespace {

constexpr std::size_t kTailRivals = 40;  // As many as the calibration's own tail rests on.
constexpr std::size_t kFewestRivals = 5;
/// A tail is trusted down to one search in this many, and no further.
constexpr double kLowestFmr = 1.0 / 10'000;

/// The calibration's last stretch, carried on past its floor.
double extended_rate(const Calibration& calibration, double score) {
  const std::size_t last = calibration.scores.size() - 1;
  const double stretches =
      (score - calibration.scores[last]) / (calibration.scores[last] - calibration.scores[last - 1]);
  return calibration.floor() * std::pow(calibration.floor() / calibration.rates[last - 1], stretches);
}

}  // namespace

SearchRate::SearchRate(const Judge& judge, std::size_t tries, double accepted_fmr,
                       const std::vector<double>& rivals)
    : judge_(judge), tries_(tries) {
  if (rate_in_gallery(judge.calibration().floor(), tries) <= accepted_fmr) return;
  // Scores past the floor are taken for the owner's, under another name.
  std::span strangers(std::ranges::upper_bound(rivals, judge.calibration().scores.back(), std::greater()),
                      rivals.end());
  // The lower half is no part of the tail.
  const std::size_t in_tail = std::min(strangers.size() / 2, kTailRivals);
  if (in_tail < kFewestRivals) return;
  strangers = strangers.first(in_tail + 1);
  base_ = strangers.back();
  rivals_ = static_cast<double>(in_tail);
  for (const double score : strangers) total_excess_ += score - base_;
}

Rate SearchRate::of(double score) const {
  const Rate by_model = judge_.rate_of(score, tries_);
  if (!by_model.at_floor || total_excess_ <= 0) return by_model;
  // The tail's scale is itself an estimate. Averaging over what it could be turns the exponential into a
  // power law, which is the more cautious the fewer the rivals.
  const double expected_strangers = rivals_ * std::pow(1 + (score - base_) / total_excess_, -rivals_);
  const double fmr = std::max(-std::expm1(-expected_strangers),
                              rate_in_gallery(extended_rate(judge_.calibration(), score), tries_));
  return {std::min(by_model.fmr, std::max(fmr, kLowestFmr)), true};
}

}  // namespace topoprint
