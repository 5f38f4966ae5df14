#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <span>

#include "image/resample.hpp"
#include "iris/eye/stages.hpp"
#include "iris/stages.hpp"

// A pupil that is cut by a lid, or joined to lashes or make-up, is no disc and may be no component of its
// own. Its lower edge is still an arc, which a Hough transform finds. Lengths are in pixels of the picture
// searched.
namespace topoprint {
namespace {

constexpr std::array kRadii{7.5F, 9.3F, 11.5F, 14.0F, 17.0F, 20.5F, 25.0F};
constexpr float kLeastRadius = 6, kGreatestRadius = 32;  ///< Of a circle once it is fitted.
constexpr float kLeastContrast = 0.15F;
constexpr float kLeastSine = -0.6F;  ///< Of an edge's normal. Higher up a pupil, edges are mostly the lid's.
constexpr std::size_t kPeaks = 14;
constexpr std::size_t kPixelsPerExtraPeak = 4096;
constexpr float kEdgeTolerance = 0.04F;  ///< Of the radius.
constexpr float kLeastArc = 0.09F;       ///< Of a circle.

struct Edge {
  Point place;
  Point normal;  ///< From dark to bright.
  float dark = 0;
  float bright = 0;
  float weight = 0;  ///< Its length, times its squared contrast.
  float length = 0;
};

/// Canny's edges, between pixels, by rows. Only those that could be on the lower part of a pupil.
std::vector<Edge> dark_edges(const GrayImage& image) {
  constexpr float kReach = 2;
  const GrayImage smooth = gaussian_blur(image, 0.7F);
  const auto gradient_at = [&](int x, int y) {
    return Point{smooth(x + 1, y) - smooth(x - 1, y), smooth(x, y + 1) - smooth(x, y - 1)};
  };
  Grid<float> slopes(image.width, image.height);
  for (int y = 1; y + 1 < image.height; ++y) {
    for (int x = 1; x + 1 < image.width; ++x) slopes(x, y) = distance_between({}, gradient_at(x, y));
  }
  std::vector<Edge> edges;
  for (int y = 1; y + 1 < image.height; ++y) {
    for (int x = 1; x + 1 < image.width; ++x) {
      const float slope = slopes(x, y);
      if (slope < kLeastContrast * (std::abs(smooth(x, y)) + kBlackLevel)) continue;
      const Point gradient = gradient_at(x, y);
      if (gradient.y < kLeastSine * slope) continue;
      const int across = std::abs(gradient.x) > std::abs(gradient.y) ? 1 : 0, down = 1 - across;
      const float before = slopes(x - across, y - down), after = slopes(x + across, y + down);
      if (slope <= before || slope < after) continue;
      const float offset = (after - before) / (2 * (2 * slope - before - after));
      Edge edge{{x + across * offset, y + down * offset}, {gradient.x / slope, gradient.y / slope}};
      const auto gray_at = [&](float length) {
        const Point place = step_from(edge.place, edge.normal, length);
        return sample_bilinear(image, place.x, place.y);
      };
      edge.dark = std::min(gray_at(-kReach / 2), gray_at(-kReach));
      edge.bright = gray_at(kReach);
      edge.length = slope / std::max(std::abs(gradient.x), std::abs(gradient.y));
      const float contrast = contrast_of(edge.dark, edge.bright);
      edge.weight = edge.length * contrast * contrast;
      if (contrast > kLeastContrast) edges.push_back(edge);
    }
  }
  return edges;
}

/// The circles that most edges point away from.
std::vector<Circle> hough_circles(std::span<const Edge> edges, const GrayImage& image) {
  constexpr int kCell = 2, kMargin = 13;  // The margin is in cells: a centre may lie beyond the picture.
  std::vector<std::pair<float, Circle>> peaks;
  for (const float radius : kRadii) {
    Grid<float> votes(image.width / kCell + 2 * kMargin + 1, image.height / kCell + 2 * kMargin + 1);
    for (const Edge& edge : edges) {
      const Point centre = step_from(edge.place, edge.normal, -radius);
      const float x = centre.x / kCell + kMargin, y = centre.y / kCell + kMargin;
      const int left = static_cast<int>(x), top = static_cast<int>(y);
      const float right = x - left, lower = y - top, vote = edge.weight / std::sqrt(radius);
      votes(left, top) += vote * (1 - right) * (1 - lower);
      votes(left + 1, top) += vote * right * (1 - lower);
      votes(left, top + 1) += vote * (1 - right) * lower;
      votes(left + 1, top + 1) += vote * right * lower;
    }
    const Grid<float> greatest = window_maximum(votes, 5, 5);
    for (int y = 0; y < votes.height; ++y) {
      for (int x = 0; x < votes.width; ++x) {
        const Point centre{static_cast<float>(kCell * (x - kMargin)),
                           static_cast<float>(kCell * (y - kMargin))};
        if (votes(x, y) > 0 && votes(x, y) == greatest(x, y))
          peaks.emplace_back(votes(x, y), Circle{centre, radius});
      }
    }
  }
  std::ranges::stable_sort(peaks, std::greater(), &std::pair<float, Circle>::first);
  std::vector<Circle> circles;
  for (const auto& [votes, circle] : peaks) {
    if (circles.size() == kPeaks + image.size() / kPixelsPerExtraPeak) break;
    if (std::ranges::none_of(circles, [&](const Circle& other) { return are_alike(other, circle); }))
      circles.push_back(circle);
  }
  return circles;
}

/// From 0 to 1: how well an edge lies on a circle, and along it.
float agreement(const Edge& edge, const Circle& circle, float slack) {
  constexpr float kTurnTolerance = 0.04F;  // 1 − cos 16°.
  const float distance = distance_between(edge.place, circle.centre) + 1e-3F;
  const float cosine =
      ((edge.place.x - circle.centre.x) * edge.normal.x + (edge.place.y - circle.centre.y) * edge.normal.y) /
      distance;
  const float miss = (distance / circle.radius - 1) / (slack * kEdgeTolerance);
  return std::max(0.0F, 1 - miss * miss / 2 - (1 - cosine) / (2 * slack * kTurnTolerance));
}

std::optional<DarkDisc> arc_near(std::span<const Edge> all, Circle circle) {
  const float reach = 1.5F * circle.radius;
  std::vector<Edge> edges;
  std::ranges::copy_if(all, std::back_inserter(edges), [&](const Edge& edge) {
    return std::abs(edge.place.x - circle.centre.x) < reach &&
           std::abs(edge.place.y - circle.centre.y) < reach;
  });
  for (const float slack : {3.0F, 2.0F, 1.5F, 1.0F, 1.0F}) {
    CircleFit fit(circle);
    for (const Edge& edge : edges) fit.add(edge.place, edge.weight * agreement(edge, circle, slack));
    circle = fit.solve();
    if (!(circle.radius > kLeastRadius && circle.radius < kGreatestRadius)) return std::nullopt;
  }
  std::erase_if(edges, [&](const Edge& edge) { return agreement(edge, circle, 1) == 0; });
  std::vector<float> darks, brights, rows;
  for (const Edge& edge : edges) {
    darks.push_back(edge.dark);
    brights.push_back(edge.bright);
  }
  DarkDisc arc{circle, median_of(darks), median_of(brights)};
  for (const Edge& edge : edges) {
    if (edge.dark > arc.inside + kPupilEdgeLevel * (arc.outside - arc.inside)) continue;
    arc.roundness +=
        edge.length * agreement(edge, circle, 1) / (2 * std::numbers::pi_v<float> * circle.radius);
    rows.push_back(edge.place.y - circle.centre.y);
  }
  arc.top = order_statistic(rows, 0.05F) / circle.radius;
  arc.evidence = arc.roundness * std::sqrt(contrast_of(arc.inside, arc.outside));
  if (arc.roundness < kLeastArc) return std::nullopt;
  return arc;
}

}  // namespace

std::vector<DarkDisc> find_dark_arcs(const GrayImage& image) {
  const auto edges = dark_edges(image);
  std::vector<DarkDisc> arcs;
  for (const Circle& circle : hough_circles(edges, image)) {
    if (const auto arc = arc_near(edges, circle)) keep_better(arcs, *arc);
  }
  std::ranges::stable_sort(arcs, std::greater(), &DarkDisc::evidence);
  return arcs;
}

}  // namespace topoprint
