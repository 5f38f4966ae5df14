#include <algorithm>
#include <array>
#include <cmath>

#include "image/resample.hpp"
#include "iris/ring_curve.hpp"
#include "iris/stages.hpp"
#include "iris/strip.hpp"

namespace topoprint {
namespace {

constexpr int kWidth = kIrisStripWidth;
constexpr int kHeight = kIrisStripHeight;

constexpr float kPupilDarkness = 0.3F;  ///< Of the way from the strip's darkest grey to its mean.
constexpr float kPupilRadius = 30;      ///< A typical pupil's, in rows of the strip.
constexpr int kFitRounds = 30;
/// Dark iris beside the pupil lengthens a run and little shortens one, so the fit leans to the short runs.
constexpr float kLongRunWeight = 0.35F;

/// Each term's pull towards 0, in columns' worth of evidence. The edge is an oval, with no finer dents.
constexpr RingCurve::Terms kPrior{0.05F, 0.5F, 0.5F, 5, 5, kRigidTerm, kRigidTerm};
constexpr int kColumnsPerSample = 2;
/// Rows. A longer dark run is a mask or a shadow: the pupil strays at most about 25 into an IIT Delhi strip.
constexpr int kLongestRun = 32;
constexpr float kDeepestPupil = 14;  ///< Rows, on average around the ring. Those strips have at most 12.

/// How many pixels from the top of a column are as dark as a pupil, where that tells of the pupil's edge.
std::vector<RingSample> dark_runs(const MaskedStrip& strip) {
  const float darkest = std::ranges::min(strip.gray.values);
  double sum = 0, count = 1;
  for (std::size_t i = 0; i < strip.gray.size(); ++i) {
    sum += strip.known.values[i] * (strip.gray.values[i] - darkest);
    count += strip.known.values[i];
  }
  const float dark = darkest + kPupilDarkness * static_cast<float>(sum / count);
  std::vector<RingSample> runs;
  for (int x = 0; x < kWidth; x += kColumnsPerSample) {
    int run = 0;
    while (run < kLongestRun && strip.gray(x, run) < dark) ++run;
    const bool is_painted_over = run == 0 && strip.known(x, 0) == 0;
    if (run < kLongestRun && !is_painted_over) runs.push_back({x, static_cast<float>(run)});
  }
  return runs;
}

/// The row of the pupil's edge, which is negative where it lies above the strip. By iteratively reweighted
/// least squares, with a shrinking tolerance for outliers.
RingCurve fit_pupil_edge(std::vector<RingSample> runs) {
  std::vector<float> lengths(runs.size());
  std::ranges::transform(runs, lengths.begin(), &RingSample::value);
  RingCurve edge{{median_of(lengths)}};
  float tolerance = kHeight / 4.0F;
  for (int round = 0; round < kFitRounds; ++round, tolerance = std::max(2.0F, 0.85F * tolerance)) {
    for (RingSample& run : runs) {
      const float row = edge.at(run.column);
      const float miss = (run.value - row) / tolerance;
      run.weight = kColumnsPerSample * (miss > 0 ? kLongRunWeight : 1 - kLongRunWeight) / (1 + miss * miss);
      // A column with no pupil in it says only that the edge is somewhere above.
      if (run.value == 0 && row < 0) run.weight = 0;
    }
    edge = fit_ring_curve(runs, kPrior);
  }
  return edge;
}

}  // namespace

MaskedStrip recentre_on_pupil(const MaskedStrip& strip) {
  const RingCurve edge = fit_pupil_edge(dark_runs(strip));
  // A dark band this deep all the way round is a mask.
  if (edge.terms[0] > kDeepestPupil) return strip;
  const Point centre{edge.terms[1], edge.terms[2]};
  // Moving the centre moves both circles, outwards by its radial part and sideways by the rest.
  std::array<float, kWidth> inner{}, outer{}, sideways{};
  for (int x = 0; x < kWidth; ++x) {
    const Point direction = direction_of_column(x);
    inner[x] = edge.at(x);
    outer[x] = kHeight - 1 + centre.x * direction.x + centre.y * direction.y;
    sideways[x] = (centre.y * direction.x - centre.x * direction.y) * kColumnsPerRadian;
  }
  MaskedStrip recentred{GrayImage(kWidth, kHeight), Grid<float>(kWidth, kHeight)};
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      float source_x = x + sideways[x] / (kPupilRadius + y);
      source_x -= kWidth * std::floor(source_x / kWidth);
      const int column = std::min(static_cast<int>(source_x), kWidth - 1);
      const float source_y = inner[column] + (outer[column] - inner[column]) * y / (kHeight - 1);
      const bool is_within = source_y > -1 && source_y < kHeight;
      recentred.gray(x, y) = sample_bilinear(strip.gray, source_x, source_y);
      recentred.known(x, y) = is_within && sample_bilinear(strip.known, source_x, source_y) > 0.95F ? 1 : 0;
    }
  }
  return recentred;
}

}  // namespace topoprint
