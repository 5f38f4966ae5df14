#pragma once

#include <cstdint>
#include <vector>

namespace topoprint {

/// The false match rate of a score: the share of different-finger pairs that score at least as high.
/// It is interpolated log-linearly between knots, and never goes below the last rate, the floor.
struct Calibration {
  std::vector<double> scores;  ///< Ascending.
  std::vector<double> rates;   ///< Descending from 1.

  [[nodiscard]] double floor() const { return rates.back(); }
  [[nodiscard]] double rate_of(double score) const;
  /// The lowest score whose rate is at most `rate`, which must not be below the floor.
  [[nodiscard]] double score_at(double rate) const;
};

/// From the impostor scores of each sensor. Sensors count alike, however many pairs they have, because a new
/// one may be like any of them; but a handful of pairs makes no sensor. See docs/models.md.
/// The floor follows from the number of pairs, of which only `independent_pairs` count if that is given.
Calibration calibrate(const std::vector<std::vector<double>>& impostor_scores,
                      std::size_t independent_pairs = SIZE_MAX);

/// The chance that at least one of `gallery_size` strangers scores so high.
double rate_in_gallery(double rate, std::size_t gallery_size);

}  // namespace topoprint
