#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "iris/eye/eye.hpp"
#include "iris/ring_curve.hpp"

/// The stages of `locate_eye` and `unwrap_eye`.
namespace topoprint {

inline Point step_from(Point origin, Point direction, float length) {
  return {origin.x + length * direction.x, origin.y + length * direction.y};
}

inline float distance_between(Point a, Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/// A pupil ends this share of the way from its own grey to that around it. Its ruff is dark too.
inline constexpr float kPupilEdgeLevel = 0.3F;

struct DarkDisc {
  Circle circle;
  float inside = 0;     ///< Its grey.
  float outside = 0;    ///< The grey just beyond its edge.
  float roundness = 0;  ///< The share of its edge that lies on the circle.
  float evidence = 0;   ///< From 0 to 1: how round, dark and sharply edged it is.
};

/// The persistent dark components that are discs, the most like a pupil first.
std::vector<DarkDisc> find_dark_discs(const Pyramid& pyramid);

struct Limbus {
  Circle circle;
  float evidence = 0;  ///< Up to 1, for a strong rise in brightness all along both sides.
};

Limbus find_limbus(const Pyramid& pyramid, const DarkDisc& pupil);

/// The part of a photo around the iris, at one scale for all eyes.
struct EyeFrame {
  static constexpr int kSide = 256;
  static constexpr float kIrisRadius = 100;

  GrayImage image;
  EyeCircles circles;  ///< In pixels of the frame.
  Point corner;        ///< Where its first pixel is in the photo.
  float scale = 1;     ///< Pixels of the photo to one of the frame.

  [[nodiscard]] Point in_photo(Point place) const { return step_from(corner, place, scale); }
};

/// A closed curve, by its distance from a centre.
struct Outline {
  Point centre;
  RingCurve radius;

  [[nodiscard]] Point at(int column) const {
    return step_from(centre, direction_of_column(column), radius.at(column));
  }
};

struct PupilOutline {
  Outline outline;
  float edge_width = 0;  ///< In pixels: the rise in grey across the edge, over its steepest slope.
};

PupilOutline trace_pupil(const EyeFrame& frame);

/// A lid's margin, as a parabola about the middle of the frame.
struct Eyelid {
  float side = 1;    ///< −1 for the upper lid, and 1 for the lower.
  float height = 0;  ///< From the middle of the frame.
  float slope = 0;
  float bend = 0;

  [[nodiscard]] float row_at(float x) const {
    const float offset = x - EyeFrame::kSide / 2.0F;
    return EyeFrame::kSide / 2.0F + slope * offset + side * (height - bend * offset * offset);
  }
  [[nodiscard]] bool covers(Point place) const { return side * (place.y - row_at(place.x)) > 0; }
};

/// The upper lid, then the lower.
std::array<Eyelid, 2> find_eyelids(const EyeFrame& frame);

Outline trace_limbus(const EyeFrame& frame, const std::array<Eyelid, 2>& lids);

/// Takes highlights, and the lashes that reach in from what is already hidden, out of `eye.visible`,
/// and then whatever the eye's blur has smeared them or the pupil over.
void hide_lashes_and_highlights(UnwrappedEye& eye);

}  // namespace topoprint
