#pragma once

#include <optional>
#include <vector>

#include "fingerprint/vortex/plane.hpp"

namespace topoprint {

/// A place on an outline, and the direction across the outline there.
struct RimPoint {
  Point place;
  Point normal;
};

/// The silhouette of a fingertip: half an ellipse, then two straight sides. Lengths are in pixels. A place on
/// the finger has a `depth` from the tip towards the hand, and lies `across` from its middle line.
struct FingerOutline {
  /// Where a finger stops short: it is bent, or something covers it.
  struct End {
    float depth = 0;  ///< In radii.
    float cap = 1;    ///< The length of its rounding, in radii.
  };

  Point tip;
  Point axis{0, 1};  ///< A unit vector towards the hand.
  float radius = 1;  ///< Half the width, where the sides begin.
  float cap = 1.2F;  ///< The length of the rounded tip, in radii.
  float taper = 0;   ///< How much each side moves out for each pixel of depth.
  std::optional<End> end;

  [[nodiscard]] Point place(float across, float depth) const {
    return tip + depth * axis + across * Point{axis.y, -axis.x};
  }
  /// In pixels: as far as the end, or else the last joint, which bears the print.
  [[nodiscard]] float pad_length() const { return radius * (end ? end->depth : 3.6F); }
  /// 0 beyond either end.
  [[nodiscard]] float half_width(float depth) const;
  /// The same outline on an image this many times larger.
  [[nodiscard]] FingerOutline scaled(float factor) const;

  /// Points around the tip, `count` to each side of it.
  [[nodiscard]] std::vector<RimPoint> tip_rim(int count) const;
  /// `count` points on each side, from the rounded tip to the rounded end, or 2.8 radii from the tip.
  [[nodiscard]] std::vector<RimPoint> side_rim(int count) const;
  /// Points around the end, which must be set.
  [[nodiscard]] std::vector<RimPoint> end_rim(int count) const;
  /// A closed polygon around the last joint, for drawing.
  [[nodiscard]] std::vector<Point> polygon() const;
};

}  // namespace topoprint
