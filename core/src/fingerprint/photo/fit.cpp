#include <array>

#include "fingerprint/photo/stages.hpp"
#include "image/resample.hpp"

namespace topoprint::photo {
namespace {

/// The shapes of fingertips: from blunt to pointed, and from narrowing to widening.
constexpr float kBluntestCap = 0.85F;
constexpr float kLongestCap = 1.8F;
constexpr float kMostTaper = 0.14F;

/// The support of a point off the picture: about that of a chance edge.
constexpr float kUnseenSupport = 0.2F;
/// In radii: how far from the tip an end may lie, and its shortest rounding.
constexpr float kShortestFinger = 2.5F;
constexpr float kLongestFinger = 4.6F;
constexpr float kFlattestEnd = 0.3F;
/// An outline is closed if it then keeps this share of its support, and its end has the second.
constexpr float kClosedShare = 0.9F;
constexpr float kEndShare = 0.8F;

float support_of(const Edges& edges, const RimPoint& point) {
  const Grid<float>& grid = edges.calm;
  const auto [x, y] = point.place;
  if (x < 1 || y < 1 || x >= static_cast<float>(grid.width - 2) || y >= static_cast<float>(grid.height - 2))
    return kUnseenSupport;
  const Pixel corner{static_cast<int>(x), static_cast<int>(y)};
  const Point part = point.place - point_at(corner.x, corner.y);
  const auto along_row = [&](int row) {
    const std::size_t cell = static_cast<std::size_t>(row) * grid.width + corner.x;
    return (1 - part.x) * edges.across(cell, point.normal) + part.x * edges.across(cell + 1, point.normal);
  };
  return (1 - part.y) * along_row(corner.y) + part.y * along_row(corner.y + 1);
}

float support_of(const Edges& edges, const std::vector<RimPoint>& rim) {
  float sum = 0;
  for (const RimPoint& point : rim) sum += support_of(edges, point);
  return sum / static_cast<float>(rim.size());
}

float support_of(const Edges& edges, const FingerOutline& outline) {
  const float tip = support_of(edges, outline.tip_rim(8));
  if (!outline.end) return 0.6F * tip + 0.4F * support_of(edges, outline.side_rim(6));
  return 0.45F * tip + 0.2F * support_of(edges, outline.side_rim(3)) +
         0.35F * support_of(edges, outline.end_rim(6));
}

enum class Move { tip, left_side, right_side, width, swing, nod, cap, taper, end, end_cap };
constexpr std::array kMoves{Move::tip, Move::left_side, Move::right_side, Move::width, Move::swing,
                            Move::nod, Move::cap,       Move::taper,      Move::end,   Move::end_cap};

/// Changes one thing, so that part of the outline moves by about `cells`.
FingerOutline moved(FingerOutline outline, Move move, float cells) {
  const float radii = cells / outline.radius;
  const float length =
      outline.pad_length() - (move == Move::tip ? cells : 0) + (move == Move::end ? cells : 0);
  const auto turn_about = [&](float depth) {
    const Point pivot = outline.place(0, depth * outline.radius);
    outline.axis = unit(turned(outline.axis, {1, radii / 2}));
    outline.tip = pivot - depth * outline.radius * outline.axis;
  };
  if (move == Move::tip) outline.tip = outline.place(0, cells);
  if (move == Move::left_side || move == Move::right_side) {
    outline.tip = outline.place(move == Move::left_side ? -cells / 2 : cells / 2, 0);
    outline.radius += cells / 2;
  }
  if (move == Move::width) outline.radius += cells;
  if (move == Move::swing) turn_about(0.8F);
  if (move == Move::nod) turn_about(2.2F);
  if (move == Move::cap) outline.cap = std::clamp(outline.cap + 2 * radii, kBluntestCap, kLongestCap);
  if (move == Move::taper) outline.taper = std::clamp(outline.taper + radii / 1.5F, -kMostTaper, kMostTaper);
  if (outline.end) {
    outline.end = {
        std::clamp(length / outline.radius, kShortestFinger, kLongestFinger),
        std::clamp(outline.end->cap + (move == Move::end_cap ? 2 * radii : 0), kFlattestEnd, kLongestCap)};
  }
  return outline;
}

/// Moves and reshapes the outline for as long as that gains support.
Silhouette climb(const Edges& edges, const FingerOutline& start) {
  constexpr int kMostRounds = 3;
  Silhouette best{start, support_of(edges, start)};
  for (const float cells : {1.6F, 0.7F}) {
    float before = -1;
    for (int round = 0; round < kMostRounds && best.support > before; ++round) {
      before = best.support;
      for (const Move move : kMoves) {
        if (!start.end && (move == Move::end || move == Move::end_cap)) continue;
        for (const float signed_cells : {cells, -cells}) {
          const FingerOutline trial = moved(best.outline, move, signed_cells);
          const float support = trial.radius < kSearchRadius / 2 ? 0 : support_of(edges, trial);
          if (support <= best.support) continue;
          best = {trial, support};
          break;
        }
      }
    }
  }
  return best;
}

/// The outline with the end that has most support.
FingerOutline close(const Edges& edges, FingerOutline outline) {
  Silhouette best{outline, -1};
  for (const float cap : {kFlattestEnd, 1.0F, 1.5F}) {
    for (int cells = nearest(kShortestFinger * outline.radius);
         cells <= nearest(kLongestFinger * outline.radius); cells += 2) {
      outline.end = {static_cast<float>(cells) / outline.radius, cap};
      const float support = support_of(edges, outline.end_rim(5));
      if (support > best.support) best = {outline, support};
    }
  }
  return best.outline;
}

float calm_inside(const Edges& edges, const FingerOutline& outline) {
  float sum = 0;
  for (const float depth : {0.8F, 1.2F, 1.6F, 2.0F}) {
    for (const float across : {-0.4F, 0.0F, 0.4F}) {
      const Point place = outline.place(across * outline.radius, depth * outline.radius);
      sum += sample_bilinear(edges.calm, place.x, place.y);
    }
  }
  return sum / 12;
}

}  // namespace

Silhouette fit_outline(const Edges& edges, const FingerOutline& rough) {
  Silhouette best = climb(edges, rough);
  const Silhouette closed = climb(edges, close(edges, best.outline));
  const float end_support = support_of(edges, closed.outline.end_rim(8));
  if (std::min(closed.support, end_support / kEndShare) > kClosedShare * best.support)
    best = {closed.outline, std::max(closed.support, best.support)};
  best.support *= std::sqrt(calm_inside(edges, best.outline));
  return best;
}

}  // namespace topoprint::photo
