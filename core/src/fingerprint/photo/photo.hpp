#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "fingerprint/photo/outline.hpp"
#include "topoprint/base/names.hpp"

/// Photos of a finger, as a phone takes them. See docs/photos.md.
namespace topoprint {

/// The fingertip of a photo, made into a print.
struct FlatFinger {
  FingerOutline outline;
  /// As a 500 dpi scan of the finger would be: tip up, on white, and the mirror image of what a camera sees.
  GrayImage print;
  float step = 1;  ///< Pixels of the photo for each of the print's, along the finger.

  /// Where a pixel of the print lies in the photo.
  [[nodiscard]] Point to_photo(Point pixel) const;
};

struct FingerPhoto {
  std::optional<FlatFinger> flat;  ///< Unset for a scan, or a picture without a fingertip whose ridges show.
  bool blurred = false;            ///< Only the silhouette of a fingertip shows.
  /// And what is behind it is no paper or platen, so any ridges there are no print.
  bool before_scene = false;
};
FingerPhoto examine_photo(const GrayImage& image);

/// Only the flat finger.
std::optional<FlatFinger> flatten_finger_photo(const GrayImage& image);

/// Left for right.
GrayImage mirror_image(GrayImage image);

enum class FrameAdvice { no_finger, closer, more_light, steadier, good };

inline constexpr std::array<Named<FrameAdvice>, 5> kFrameAdvice{{{"no_finger", FrameAdvice::no_finger},
                                                                 {"closer", FrameAdvice::closer},
                                                                 {"more_light", FrameAdvice::more_light},
                                                                 {"steadier", FrameAdvice::steadier},
                                                                 {"good", FrameAdvice::good}}};

/// A sentence for the person who holds the camera.
std::string_view message_of(FrameAdvice advice);

struct FrameAssessment {
  FrameAdvice advice = FrameAdvice::no_finger;
  float score = 0;  ///< 0 to 1: the share of the fingertip with clear ridges. The best frame has the highest.
  std::optional<FingerOutline> outline;
};

/// Judges one frame from a camera. `flatten_finger_photo` accepts every frame that is `good`.
FrameAssessment assess_frame(const GrayImage& frame);

}  // namespace topoprint
