#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "image/resample.hpp"
#include "iris/stages.hpp"
#include "iris/strip.hpp"

namespace topoprint {
namespace {

constexpr int kWidth = kIrisStripWidth;
constexpr int kHeight = kIrisStripHeight;
constexpr float kColumnsPerRadian = kWidth / (2 * std::numbers::pi_v<float>);

constexpr float kPupilDarkness = 0.3F;  ///< Of the way from the strip's darkest grey to its mean.
constexpr float kPupilRadius = 30;      ///< A typical pupil's, in rows of the strip.
constexpr int kFitRounds = 30;
/// Dark iris beside the pupil lengthens a run and little shortens one, so the fit leans to the short runs.
constexpr float kLongRunWeight = 0.35F;

/// The pupil's edge as a Fourier series: its radius, its centre (two terms) and its ovalness (two terms).
using Harmonics = std::array<float, 5>;
/// Each term's pull towards 0, in columns' worth of evidence.
constexpr Harmonics kPrior{0.05F, 0.5F, 0.5F, 5, 5};

using Columns = std::array<float, kWidth>;

const std::array<Columns, 5>& fourier_basis() {
  static const auto basis = [] {
    std::array<Columns, 5> terms{};
    for (int x = 0; x < kWidth; ++x) {
      const double angle = x / double{kColumnsPerRadian};
      const std::array values{1.0, std::cos(angle), std::sin(angle), std::cos(2 * angle),
                              std::sin(2 * angle)};
      for (int k = 0; k < 5; ++k) terms[k][x] = static_cast<float>(values[k]);
    }
    return terms;
  }();
  return basis;
}

/// How many pixels from the top of each column are as dark as a pupil.
Columns dark_runs(const GrayImage& strip) {
  const float darkest = std::ranges::min(strip.values);
  const double mean = std::accumulate(strip.values.begin(), strip.values.end(), 0.0) / (kWidth * kHeight);
  const float dark = std::lerp(darkest, static_cast<float>(mean), kPupilDarkness);
  Columns runs{};
  for (int x = 0; x < kWidth; ++x) {
    for (int y = 0; y < kHeight && strip(x, y) < dark; ++y) ++runs[x];
  }
  return runs;
}

struct PupilEdge {
  Harmonics harmonics{};
  Columns rows{};  ///< Negative where the edge lies above the strip.
};

/// Iteratively reweighted least squares, a term at a time, with a shrinking tolerance for outliers.
PupilEdge fit_pupil_edge(const Columns& runs) {
  Columns sorted = runs;
  std::ranges::nth_element(sorted, sorted.begin() + kWidth / 2);
  PupilEdge edge{.harmonics = {sorted[kWidth / 2]}};
  edge.rows.fill(edge.harmonics[0]);
  float tolerance = kHeight / 4.0F;
  for (int round = 0; round < kFitRounds; ++round, tolerance = std::max(2.0F, 0.85F * tolerance)) {
    Columns weights{};
    for (int x = 0; x < kWidth; ++x) {
      // A column with no pupil in it says only that the edge is somewhere above.
      if (runs[x] == 0 && edge.rows[x] < 0) continue;
      const float miss = (runs[x] - edge.rows[x]) / tolerance;
      weights[x] = (miss > 0 ? kLongRunWeight : 1 - kLongRunWeight) / (1 + miss * miss);
    }
    for (int k = 0; k < 5; ++k) {
      const Columns& term = fourier_basis()[k];
      float pull = -kPrior[k] * edge.harmonics[k];
      float stiffness = kPrior[k];
      for (int x = 0; x < kWidth; ++x) {
        pull += weights[x] * term[x] * (runs[x] - edge.rows[x]);
        stiffness += weights[x] * term[x] * term[x];
      }
      edge.harmonics[k] += pull / stiffness;
      for (int x = 0; x < kWidth; ++x) edge.rows[x] += pull / stiffness * term[x];
    }
  }
  return edge;
}

}  // namespace

GrayImage recentre_on_pupil(const GrayImage& strip) {
  const PupilEdge edge = fit_pupil_edge(dark_runs(strip));
  const Columns& cosine = fourier_basis()[1];
  const Columns& sine = fourier_basis()[2];
  const Point centre{edge.harmonics[1], edge.harmonics[2]};
  GrayImage recentred(kWidth, kHeight);
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      // Moving the centre moves both circles, outwards by its radial part and sideways by the rest.
      const float sideways =
          (centre.y * cosine[x] - centre.x * sine[x]) * kColumnsPerRadian / (kPupilRadius + y);
      float source_x = x + sideways;
      source_x -= kWidth * std::floor(source_x / kWidth);
      const int column = std::min(static_cast<int>(source_x), kWidth - 1);
      const float outer = kHeight - 1 + centre.x * cosine[column] + centre.y * sine[column];
      const float source_y = edge.rows[column] + (outer - edge.rows[column]) * y / (kHeight - 1);
      // Beyond the strip there is no data. Its mirror image at least has no edge for the filters to find.
      recentred(x, y) =
          sample_bilinear(strip, source_x, kHeight - 1 - std::abs(kHeight - 1 - std::abs(source_y)));
    }
  }
  return recentred;
}

}  // namespace topoprint
