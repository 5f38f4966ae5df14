#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "image/resample.hpp"
#include "iris/eye/stages.hpp"
#include "iris/stages.hpp"
#include "iris/strip.hpp"

// Lengths are in pixels of an `EyeFrame`, or of the picture given.
namespace topoprint {
namespace {

constexpr int kColumnsPerRay = 4;
constexpr int kRays = kIrisStripWidth / kColumnsPerRay;
constexpr int kPupilReach = 12;
constexpr float kPupilTolerance = 1.5F;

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

struct Exit {
  float offset = 0;  ///< From the middle of the profile.
  float slope = 0;
};

/// Of the places where a profile leaves the dark, the one nearest its middle.
std::optional<Exit> nearest_exit(const std::vector<float>& grays, float threshold) {
  std::optional<Exit> nearest;
  const int reach = static_cast<int>(grays.size()) / 2;
  for (int i = 1; i <= 2 * reach; ++i) {
    if (grays[i - 1] > threshold || grays[i] <= threshold) continue;
    const float slope = grays[i] - grays[i - 1], offset = i - reach - (grays[i] - threshold) / slope;
    if (!nearest || std::abs(offset) < std::abs(nearest->offset)) nearest = {offset, slope};
  }
  return nearest;
}

/// The greys of the pupil and of the iris beside it, from the rays that meet neither a lid nor lashes.
std::pair<float, float> grays_across_edge(const std::vector<std::vector<float>>& profiles) {
  std::vector<float> insides, outsides, irises;
  for (const auto& grays : profiles) {
    insides.push_back(*std::min_element(grays.begin(), grays.begin() + kPupilReach));
    outsides.push_back(grays.back());
  }
  const auto lower_half = [](const std::vector<float>& all) {
    return std::vector(all.begin(), all.begin() + kRays / 2);
  };
  const float dark = order_statistic(lower_half(insides), 0.15F);
  const float dim = dark + 0.2F * (median_of(lower_half(outsides)) - dark);
  for (int ray = 0; ray < kRays; ++ray) {
    if (insides[ray] <= dim && outsides[ray] > dim) irises.push_back(outsides[ray]);
  }
  return {dark, median_of(irises)};
}

/// The end of the longest stretch of a pupil's edge, from its bottom up both sides, that mostly shows.
int highest_ray(const std::array<bool, kRays>& shows) {
  constexpr int kBottom = kRays / 4;
  constexpr float kLeastShare = 0.4F;
  int highest = 0;
  float lead = 0, best_lead = 0;
  for (int i = 0; i <= kRays / 2; ++i) {
    lead += (shows[kBottom + i] ? 1 : 0) + (shows[(kBottom + kRays - i) % kRays] ? 1 : 0) - 2 * kLeastShare;
    if (lead > best_lead) std::tie(best_lead, highest) = std::pair(lead, i);
  }
  return kBottom + highest;
}

Outline correct_circle(const Circle& circle, const std::vector<RingSample>& offsets,
                       const RingCurve::Terms& prior, float tolerance) {
  RingCurve correction = fit_ring_curve_robustly(offsets, prior, tolerance);
  correction.terms[0] += circle.radius;
  return {circle.centre, correction};
}

}  // namespace

Circle refit_arc(const GrayImage& image, const DarkDisc& arc) {
  constexpr int kReach = 5;
  constexpr float kSlack = 0.1F;           // Radii above the arc's known top.
  constexpr float kOutwardWeight = 0.25F;  // Lashes add to the dark, and little takes from it.
  const float threshold = arc.inside + kPupilEdgeLevel * (arc.outside - arc.inside);
  std::vector<Point> points;
  for (int column = 0; column <= kIrisStripWidth / 2; column += 2) {
    const Point direction = direction_of_column(column);
    if (direction.y < arc.top - kSlack) continue;
    if (const auto exit = nearest_exit(profile_across(image, arc.circle, column, kReach), threshold))
      points.push_back(step_from(arc.circle.centre, direction, arc.circle.radius + exit->offset));
  }
  Circle circle = arc.circle;
  for (const float tolerance : {2.0F, 2.0F, 1.5F, 1.5F, 1.0F, 1.0F, 0.7F, 0.7F}) {
    CircleFit fit(circle);
    for (const Point point : points) {
      const float miss = (distance_between(point, circle.centre) - circle.radius) / tolerance;
      fit.add(point, (miss > 0 ? kOutwardWeight : 1) / ((1 + miss * miss) * (1 + miss * miss)));
    }
    circle = fit.solve();
  }
  return circle.radius > arc.circle.radius / 2 && circle.radius < 2 * arc.circle.radius ? circle : arc.circle;
}

PupilOutline trace_pupil(const EyeFrame& frame) {
  constexpr RingCurve::Terms kPrior{0.1F, 0.5F, 0.5F, 3, 3, 10, 10};
  const Circle& circle = frame.circles.pupil;
  std::vector<std::vector<float>> profiles(kRays);
  for (int ray = 0; ray < kRays; ++ray)
    profiles[ray] = profile_across(frame.image, circle, ray * kColumnsPerRay, kPupilReach);
  const auto [dark, bright] = grays_across_edge(profiles);
  std::vector<RingSample> edges;
  std::vector<float> slopes;
  for (int ray = 0; ray < kRays; ++ray) {
    const auto exit = nearest_exit(profiles[ray], dark + kPupilEdgeLevel * (bright - dark));
    if (!exit) continue;
    edges.push_back({ray * kColumnsPerRay, exit->offset});
    slopes.push_back(exit->slope);
  }
  const Outline outline = correct_circle(circle, edges, kPrior, kPupilTolerance);
  std::array<bool, kRays> shows{};
  for (const RingSample& edge : edges)
    shows[edge.column / kColumnsPerRay] =
        std::abs(circle.radius + edge.value - outline.radius.at(edge.column)) < kPupilTolerance;
  // Above the median, since an eye that moved is still sharp across its motion, and still matches.
  const float slope = order_statistic(slopes, 0.75F);
  return {outline, slope > 0 ? (bright - dark) / slope : 2 * kPupilReach,
          outline.at(highest_ray(shows) * kColumnsPerRay).y};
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
