#include <algorithm>
#include <cmath>

#include "image/resample.hpp"
#include "iris/eye/stages.hpp"
#include "iris/stages.hpp"
#include "iris/strip.hpp"

// Lengths are in pixels of an `EyeFrame`.
namespace topoprint {
namespace {

constexpr int kColumnsPerRay = 4;

/// Greys along a ray, a pixel apart, from `reach` within a circle to `reach` beyond it.
std::vector<float> profile_across(const GrayImage& image, const Circle& circle, int column, int reach) {
  const Point direction = direction_of_column(column);
  std::vector<float> grays(2 * reach + 1);
  for (int i = -reach; i <= reach; ++i) {
    const Point place = step_from(circle.centre, direction, std::max(0.0F, circle.radius + i));
    grays[reach + i] = sample_bilinear(image, place.x, place.y);
  }
  return grays;
}

Outline correct_circle(const Circle& circle, const std::vector<RingSample>& offsets,
                       const RingCurve::Terms& prior, float tolerance) {
  RingCurve correction = fit_ring_curve_robustly(offsets, prior, tolerance);
  correction.terms[0] += circle.radius;
  return {circle.centre, correction};
}

}  // namespace

PupilOutline trace_pupil(const EyeFrame& frame) {
  constexpr int kReach = 12;
  constexpr float kTolerance = 1.5F;
  constexpr RingCurve::Terms kPrior{0.1F, 0.5F, 0.5F, 3, 3, 10, 10};
  const Circle& circle = frame.circles.pupil;
  std::vector<std::vector<float>> profiles;
  std::vector<float> insides, outsides;
  for (int column = 0; column < kIrisStripWidth; column += kColumnsPerRay) {
    profiles.push_back(profile_across(frame.image, circle, column, kReach));
    insides.push_back(*std::min_element(profiles.back().begin(), profiles.back().begin() + kReach));
    outsides.push_back(profiles.back().back());
  }
  const float dark = order_statistic(insides, 0.25F), bright = median_of(outsides);
  const float threshold = dark + kPupilEdgeLevel * (bright - dark);
  std::vector<RingSample> edges;
  std::vector<float> slopes{0};
  for (int ray = 0; ray < std::ssize(profiles); ++ray) {
    const auto& grays = profiles[ray];
    // Of the places where the ray leaves the dark, the one nearest the circle.
    RingSample edge{ray * kColumnsPerRay, kReach};
    float slope = 0;
    for (int i = 1; i <= 2 * kReach; ++i) {
      if (grays[i - 1] > threshold || grays[i] <= threshold) continue;
      const float offset = i - kReach - (grays[i] - threshold) / (grays[i] - grays[i - 1]);
      if (std::abs(offset) >= std::abs(edge.value)) continue;
      edge.value = offset;
      slope = grays[i] - grays[i - 1];
    }
    if (slope == 0) continue;
    edges.push_back(edge);
    slopes.push_back(slope);
  }
  // Above the median, since an eye that moved is still sharp across its motion, and still matches.
  const float slope = order_statistic(slopes, 0.75F);
  return {correct_circle(circle, edges, kPrior, kTolerance),
          slope > 0 ? (bright - dark) / slope : 2 * kReach};
}

Outline trace_limbus(const EyeFrame& frame, const std::array<Eyelid, 2>& lids) {
  constexpr int kReach = 14;
  constexpr int kHalfWidth = 6;
  constexpr RingCurve::Terms kPrior{2, 2, 2, kRigidTerm, kRigidTerm, kRigidTerm, kRigidTerm};
  constexpr float kTolerance = 3;
  const Circle& circle = frame.circles.limbus;
  const GrayImage smooth = gaussian_blur(frame.image, 1.5F);
  std::vector<RingSample> edges;
  std::vector<float> rises{0};
  for (int column = 0; column < kIrisStripWidth; column += kColumnsPerRay) {
    const Point beyond = step_from(circle.centre, direction_of_column(column), circle.radius + kHalfWidth);
    if (lids[0].covers(beyond) || lids[1].covers(beyond)) continue;
    const auto grays = profile_across(smooth, circle, column, kReach);
    RingSample edge{column, 0, 0};
    for (int i = kHalfWidth; i <= 2 * kReach - kHalfWidth; ++i) {
      float rise = 0;
      for (int k = 1; k <= kHalfWidth; ++k) rise += grays[i + k] - grays[i - k];
      if (rise > edge.weight) edge = {column, static_cast<float>(i - kReach), rise};
    }
    edges.push_back(edge);
    rises.push_back(edge.weight);
  }
  const float typical = median_of(rises) + 1;
  for (RingSample& edge : edges) edge.weight = std::min(1.0F, edge.weight / typical);
  return correct_circle(circle, edges, kPrior, kTolerance);
}

}  // namespace topoprint
