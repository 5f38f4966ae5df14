#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "iris/eye/eye.hpp"
#include "iris/ring_curve.hpp"

/// The stages of finding and unwrapping an eye.
namespace topoprint {

inline constexpr float kLeastIrisRadius = 20;  ///< Pixels. Anything smaller is a speck with a halo.
/// In a level of the pyramid that is searched. Finer ones would find only irises too small to use.
inline constexpr std::size_t kMostLevelPixels = 1 << 18;

/// Grey levels added to a divisor, since noise hides contrast in the dark.
inline constexpr float kBlackLevel = 16;

inline float contrast_of(float dark, float bright) {
  return std::max(0.0F, bright - dark) / (std::abs(bright) + kBlackLevel);
}

/// A pupil ends this share of the way from its own grey to that around it. Its ruff is dark too.
inline constexpr float kPupilEdgeLevel = 0.3F;

inline constexpr float kLashGray = 0.55F;  ///< Of the iris's.

struct DarkDisc {
  Circle circle;
  float inside = 0;     ///< Its grey.
  float outside = 0;    ///< The grey just beyond its edge.
  float roundness = 0;  ///< The share of its edge that lies on the circle.
  float evidence = 0;   ///< From 0 to 1: how round, dark and sharply edged it is.
  float top = -1;       ///< The highest that its edge shows, in radii below its centre.
};

/// Adds a disc, or puts it in the place of a weaker one that is nearly the same.
void keep_better(std::vector<DarkDisc>& discs, const DarkDisc& disc);

/// The persistent dark components that are discs, the most like a pupil first.
std::vector<DarkDisc> find_dark_discs(const Pyramid& pyramid);

/// Fills the dark upright strokes that are narrower than an odd window: a morphological closing.
GrayImage without_lashes(const GrayImage& image, int window = 5);

/// The dark discs of about 7 to 28 pixels in radius of which at least the bottom shows, the most like a pupil
/// first.
std::vector<DarkDisc> find_dark_arcs(const GrayImage& image);

/// The circle of a short arc, from where the grey crosses the pupil's edge level. Gradients make it too flat.
Circle refit_arc(const GrayImage& image, const DarkDisc& arc);

struct Limbus {
  Circle circle;
  float evidence = 0;  ///< Up to 1, for a strong rise in brightness all along both sides.
};

/// Where the limbus is sought, on each side of the pupil, in columns of a strip below the level.
struct Fan {
  int first_column = 0;
  int columns_per_ray = 0;
  float cost_of_lowering = 0;  ///< Of the limbus's centre from the pupil's, over that of moving it aside.
};

Limbus find_limbus(const Pyramid& pyramid, const DarkDisc& pupil, const Fan& fan);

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
  float edge_width = 0;   ///< In pixels: the rise in grey across the edge, over its steepest slope.
  float highest_row = 0;  ///< At which that edge shows. A lid or its lashes hide the rest.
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

/// The upper lid, then the lower. The row is `PupilOutline::highest_row`.
std::array<Eyelid, 2> find_eyelids(const EyeFrame& frame, float highest_pupil_row);

Outline trace_limbus(const EyeFrame& frame, const std::array<Eyelid, 2>& lids);

/// The lashes that hang from the upper lid, at half the frame's size.
Mask find_hanging_lashes(const EyeFrame& frame, const std::array<Eyelid, 2>& lids);

/// Takes highlights, and the lashes that reach in from what is already hidden, out of `eye.visible`,
/// and then whatever the eye's blur has smeared them or the pupil over.
void hide_lashes_and_highlights(UnwrappedEye& eye);

}  // namespace topoprint
