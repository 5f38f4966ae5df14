#include "matching/calibration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "base/portable_math.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

constexpr double kKnotRatio = 0.7;     // Between the rates of neighbouring knots.
constexpr double kTailPairs = 40;      // Fewer give quantiles and a tail slope that are mostly chance.
constexpr double kExtrapolation = 10;  // How far beyond the pairs the fit is trusted.
constexpr double kWorstSensor = 10;    // No training sensor's rate may exceed the stated one by more.
/// With fewer, the tail starts above 4%, and is fitted far too wide.
constexpr std::size_t kSensorPairs = 1000;
constexpr std::array kDecade{100, 70, 50, 30, 20, 15};  // The combined calibration's rates, in percent.

/// Observed quantiles as far as the pairs support them, then an exponential fit to the tail.
Calibration calibrate_sensor(std::vector<double> descending, double floor) {
  std::ranges::sort(descending, std::greater());
  if (descending.empty() || descending.front() == descending.back()) {
    throw Error(ErrorCode::unusable_dataset,
                "calibration needs pairs of different identities whose scores differ");
  }
  const auto count = static_cast<double>(descending.size());

  Calibration calibration{.scores = {descending.back()}, .rates = {1}};
  std::size_t tail = descending.size();
  for (double rank = count * kKnotRatio; rank >= kTailPairs; rank *= kKnotRatio) {
    // A knot counts every pair that ties with it, and leaves some pair above itself for the tail.
    const double score = descending[static_cast<std::size_t>(rank) - 1];
    if (score == calibration.scores.back() || score == descending.front()) continue;
    tail = std::ranges::upper_bound(descending, score, std::greater()) - descending.begin();
    calibration.scores.push_back(score);
    calibration.rates.push_back(static_cast<double>(tail) / count);
  }

  const double start = calibration.scores.back();
  const auto tail_end = descending.begin() + static_cast<std::ptrdiff_t>(tail);
  const double mean_excess =
      std::accumulate(descending.begin(), tail_end, 0.0,
                      [&](double sum, double score) { return sum + (score - start); }) /
      static_cast<double>(tail);
  calibration.scores.push_back(start + mean_excess * portable::log(calibration.rates.back() / floor));
  calibration.rates.push_back(floor);
  return calibration;
}

double common_threshold(const std::vector<Calibration>& sensors, double rate) {
  double sum = 0;
  double cautious = -INFINITY;
  for (const Calibration& sensor : sensors) {
    sum += sensor.score_at(rate);
    cautious = std::max(cautious, sensor.score_at(std::min(1.0, kWorstSensor * rate)));
  }
  return std::max(sum / static_cast<double>(sensors.size()), cautious);
}

/// Those with enough pairs to have a tail of their own. The rest count as one, if together they have enough
/// or are all that there is.
std::vector<std::vector<double>> sensors_that_count(const std::vector<std::vector<double>>& sensors) {
  std::vector<std::vector<double>> large;
  std::vector<double> rest;
  for (const auto& scores : sensors) {
    if (scores.size() >= kSensorPairs)
      large.push_back(scores);
    else
      rest.insert(rest.end(), scores.begin(), scores.end());
  }
  if (large.empty() || rest.size() >= kSensorPairs) large.push_back(std::move(rest));
  return large;
}

}  // namespace

double Calibration::rate_of(double score) const {
  if (!(score > scores.front())) return 1;
  if (score >= scores.back()) return floor();
  const auto above = static_cast<std::size_t>(std::ranges::upper_bound(scores, score) - scores.begin());
  const double part = (score - scores[above - 1]) / (scores[above] - scores[above - 1]);
  return rates[above - 1] * portable::pow(rates[above] / rates[above - 1], part);
}

double Calibration::score_at(double rate) const {
  require(rate >= floor(), "the false match rate is below what the calibration supports");
  const auto above =
      static_cast<std::size_t>(std::ranges::lower_bound(rates, rate, std::greater()) - rates.begin());
  if (above == 0) return scores.front();
  const double part = portable::log(rate / rates[above - 1]) / portable::log(rates[above] / rates[above - 1]);
  return (1 - part) * scores[above - 1] + part * scores[above];
}

Calibration calibrate(const std::vector<std::vector<double>>& all_scores, std::size_t independent_pairs) {
  require(!all_scores.empty(), "calibration needs the scores of at least one sensor");
  const auto impostor_scores = sensors_that_count(all_scores);
  std::size_t pairs = 0;
  for (const auto& scores : impostor_scores) pairs += scores.size();
  pairs = std::min(pairs, independent_pairs);
  const double floor = 1 / std::pow(10, std::floor(std::log10(kExtrapolation * static_cast<double>(pairs))));
  std::vector<Calibration> sensors;
  sensors.reserve(impostor_scores.size());
  for (const auto& scores : impostor_scores) sensors.push_back(calibrate_sensor(scores, floor));
  if (sensors.size() == 1) return sensors.front();

  Calibration combined;
  for (int decade = 0; combined.rates.empty() || combined.floor() > floor; ++decade) {
    for (const double step : kDecade) {
      const double rate = std::max(floor, step / std::pow(10, decade + 2));
      const double threshold = common_threshold(sensors, rate);
      if (!combined.scores.empty() && rate == combined.floor()) break;
      combined.scores.push_back(combined.scores.empty()
                                    ? threshold
                                    : std::max(threshold, std::nextafter(combined.scores.back(), HUGE_VAL)));
      combined.rates.push_back(rate);
    }
  }
  return combined;
}

double rate_in_gallery(double rate, std::size_t gallery_size) {
  return gallery_size == 1 ? rate : -std::expm1(static_cast<double>(gallery_size) * std::log1p(-rate));
}

}  // namespace topoprint
