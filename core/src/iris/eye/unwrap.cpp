#include <algorithm>
#include <cmath>

#include "image/resample.hpp"
#include "iris/eye/stages.hpp"
#include "iris/stages.hpp"
#include "iris/strip.hpp"

namespace topoprint {
namespace {

constexpr int kColumnsPerPoint = 6;  ///< Of an outline that is drawn.
/// The strip spans these shares of the way from the pupil to the limbus, whose edges are the same in every
/// eye.
constexpr float kInnerDepth = 0.02F;
constexpr float kOuterDepth = 0.95F;
constexpr int kRimRows = 4;  ///< At the top and the bottom of the strip, which its two edges shade.

EyeFrame frame_of(const GrayImage& photo, const EyeCircles& circles) {
  const auto side =
      static_cast<int>(std::round(circles.limbus.radius * EyeFrame::kSide / EyeFrame::kIrisRadius));
  const Pixel first{static_cast<int>(std::round(circles.limbus.centre.x)) - side / 2,
                    static_cast<int>(std::round(circles.limbus.centre.y)) - side / 2};
  // Beyond the photo its last pixels go on, so that its border is no edge.
  GrayImage window(side, side);
  for (int y = 0; y < side; ++y) {
    const float* row = photo.row(std::clamp(first.y + y, 0, photo.height - 1));
    for (int x = 0; x < side; ++x) window(x, y) = row[std::clamp(first.x + x, 0, photo.width - 1)];
  }
  const float scale = static_cast<float>(side) / EyeFrame::kSide;
  const Point corner{first.x + (scale - 1) / 2, first.y + (scale - 1) / 2};
  const auto in_frame = [&](const Circle& circle) {
    return Circle{{(circle.centre.x - corner.x) / scale, (circle.centre.y - corner.y) / scale},
                  circle.radius / scale};
  };
  return {resize(window, EyeFrame::kSide, EyeFrame::kSide),
          {in_frame(circles.pupil), in_frame(circles.limbus)},
          corner,
          scale};
}

std::vector<Point> points_of(const Outline& outline, const EyeFrame& frame) {
  std::vector<Point> points;
  for (int column = 0; column < kIrisStripWidth; column += kColumnsPerPoint)
    points.push_back(frame.in_photo(outline.at(column)));
  return points;
}

/// The part of a lid's margin that crosses the iris.
std::vector<Point> points_of(const Eyelid& lid, const EyeFrame& frame) {
  const Circle& limbus = frame.circles.limbus;
  std::vector<Point> points;
  for (int x = 0; x < EyeFrame::kSide; x += 2) {
    const Point place{static_cast<float>(x), lid.row_at(static_cast<float>(x))};
    if (distance_between(place, limbus.centre) <= limbus.radius) points.push_back(frame.in_photo(place));
  }
  return points;
}

/// An iris is darker than the skin or the white around it, and has few pixels as dark as its pupil.
bool are_grays_of_iris(const std::vector<float>& ring, const EyeFrame& frame) {
  // Shares of the frame's range. The photos of subjects 1 to 56 reach 0.87 and 0.58, with lashes drawn on.
  constexpr float kPalest = 0.94F;
  constexpr float kWidestSpread = 0.62F;
  const auto around = subsample(frame.image, 6).values;
  const float darkest = order_statistic(around, 0.01F), range = order_statistic(around, 0.9F) - darkest;
  const float pale = order_statistic(ring, 0.75F);
  return pale - darkest < kPalest * range && pale - order_statistic(ring, 0.1F) < kWidestSpread * range;
}

}  // namespace

UnwrappedEye unwrap_eye(const GrayImage& photo, const EyeCircles& circles) {
  const EyeFrame frame = frame_of(photo, circles);
  const PupilOutline pupil = trace_pupil(frame);
  const auto lids = find_eyelids(frame, pupil.highest_row);
  const Outline limbus = trace_limbus(frame, lids);
  const Mask lashes = find_hanging_lashes(frame, lids);
  UnwrappedEye eye{.outlines = {points_of(pupil.outline, frame), points_of(limbus, frame),
                                points_of(lids[0], frame), points_of(lids[1], frame)},
                   .strip = GrayImage(kIrisStripWidth, kIrisStripHeight),
                   .visible = Mask(kIrisStripWidth, kIrisStripHeight),
                   .radius = limbus.radius.terms[0] * frame.scale,
                   .blur = pupil.edge_width};
  std::vector<float> between_lids;
  // Daugman's rubber sheet: each column is the line from the pupil's edge to the limbus.
  for (int x = 0; x < kIrisStripWidth; ++x) {
    const Point inner = pupil.outline.at(x), outer = limbus.at(x);
    for (int y = 0; y < kIrisStripHeight; ++y) {
      const float depth = kInnerDepth + (kOuterDepth - kInnerDepth) * y / (kIrisStripHeight - 1);
      const Point place = step_from(inner, {outer.x - inner.x, outer.y - inner.y}, depth);
      const Point source = frame.in_photo(place);
      eye.strip(x, y) = sample_bilinear(frame.image, place.x, place.y);
      const bool is_in_photo =
          source.x >= 0 && source.y >= 0 && source.x <= photo.width - 1 && source.y <= photo.height - 1;
      const auto halved = [&](float along) {
        return std::clamp(static_cast<int>(along + 1) / 2, 0, lashes.width - 1);
      };
      if (!is_in_photo || lids[0].covers(place) || lids[1].covers(place)) continue;
      eye.visible(x, y) = lashes(halved(place.x), halved(place.y)) == 0 ? 1 : 0;
      if (x % 3 == 0 && y % 2 == 0 && y >= kRimRows && y < kIrisStripHeight - kRimRows)
        between_lids.push_back(eye.strip(x, y));
    }
  }
  eye.has_grays_of_iris = are_grays_of_iris(between_lids, frame);
  hide_lashes_and_highlights(eye);
  return eye;
}

}  // namespace topoprint
