#pragma once

#include <optional>
#include <vector>

#include "iris/eye/circle.hpp"
#include "iris/eye/pyramid.hpp"
#include "topoprint/image/grid.hpp"

/// Finds the iris in a photo of an eye, and unwraps it. Its constants were chosen on subjects 1 to 56 of the
/// IIT Delhi photos, and every length is relative to the pupil or the iris.
namespace topoprint {

/// Where an eye is, roughly.
struct EyeCircles {
  Circle pupil;
  Circle limbus;  ///< The edge between the iris and the white of the eye.
};

/// The most convincing dark disc within a ring that has brighter sides. The pupil may be of any size from 12
/// pixels across, and anywhere.
std::optional<EyeCircles> locate_open_eye(const Pyramid& pyramid);

/// Likewise, but by the pupil's lower edge alone, where a lid, lashes, make-up or glare hide the rest.
std::optional<EyeCircles> locate_hooded_eye(const Pyramid& pyramid);

/// Highlights can cover half of a small pupil. Unset if the photo has none, or is bright all over.
std::optional<GrayImage> with_highlights_filled(const Pyramid& pyramid);

/// Whether a photo in which no pupil was found shows a row of lashes across smooth skin.
bool shows_closed_eye(const Pyramid& pyramid);

/// In pixels of the photo. A lid that covers none of the iris has no points.
struct EyeOutlines {
  std::vector<Point> pupil;
  std::vector<Point> limbus;
  std::vector<Point> upper_lid;
  std::vector<Point> lower_lid;
};

struct UnwrappedEye {
  EyeOutlines outlines;
  GrayImage strip;   ///< 432x48, from the pupil's edge down to the limbus, and clockwise from three o'clock.
  Mask visible;      ///< 0 on lids, lashes and highlights, and beyond the photo.
  float radius = 0;  ///< Of the iris, in pixels of the photo.
  float blur = 0;    ///< The width of the pupil's edge, in hundredths of the iris's radius.
  /// A round letter has the outlines of an eye, but its ring is ink and paper.
  bool has_grays_of_iris = false;
};

UnwrappedEye unwrap_eye(const GrayImage& photo, const EyeCircles& circles);

}  // namespace topoprint
