#pragma once

#include <optional>
#include <string_view>

#include "iris/euler_maps.hpp"
#include "iris/eye/eye.hpp"

/// From a photo of an eye, or a strip, to what the Euler matcher keeps of it.
namespace topoprint {

/// A quick look: whether the image shows a strip of iris or an eye, be it closed or blurred.
bool shows_iris(const GrayImage& image);

/// Throws `eye_closed`, `eye_blurred` or `too_little_iris` for an eye that cannot be used, and
/// `not_an_iris_strip` if there is none.
UnwrappedEye find_eye(const GrayImage& photo);

/// In whole greys. What is hidden is painted just above the mean of the rest, so that the mask goes with the
/// file, and the iris paper's threshold stays where it was.
Grid<std::uint8_t> masked_strip(const UnwrappedEye& eye);

/// A strip as it is, or the `masked_strip` of an eye: what the iris paper's features are counted on.
GrayImage strip_of(const GrayImage& image);

struct IrisCapture {
  std::optional<UnwrappedEye> eye;  ///< Unset for a strip.
  IrisTexture texture;
};

/// An image that is at least three times as wide as high is taken for a strip, unless it is large and shows
/// an eye. Throws as `find_eye` does.
IrisCapture capture_iris(const GrayImage& image);

/// All that a template holds of an iris.
struct IrisRecord {
  EulerCurves curves;
  std::uint16_t radius = 0;  ///< Of the iris in its photo, in pixels. 0 for a strip.
  std::uint8_t blur = 0;     ///< `UnwrappedEye::blur`, in tenths. 0 for a strip.
  bool operator==(const IrisRecord&) const = default;
};

IrisRecord record_of(const IrisCapture& capture);

struct IrisQuality {
  int score = 0;  ///< From 0 to 100.
  std::string_view advice;
};

IrisQuality iris_quality(const IrisRecord& record);

}  // namespace topoprint
