#pragma once

#include <optional>
#include <vector>

#include "topoprint/fingerprint/vortex/print.hpp"

namespace topoprint {

/// A finger that was found in an image.
struct FingerCapture {
  bool is_photo = false;
  bool mirrored = false;  ///< It is the capture before it, mirrored.
  Pixel corner;           ///< The top left of its bounds in the image.
  int width = 0;
  int height = 0;
  VortexPrint print;
  /// The picture that `print` was taken from, if that is not the image itself.
  std::optional<GrayImage> flattened;
};

/// The fingers of a scan, the main one first; or the finger of a photo and then its mirror image, for which
/// the options are ignored. Throws, naming the cause, if there is none.
std::vector<FingerCapture> find_fingers(const GrayImage& image, const VortexOptions& options = {});

}  // namespace topoprint
