#pragma once

#include <optional>
#include <vector>

#include "topoprint/fingerprint/vortex/print.hpp"

namespace topoprint {

/// A finger that was found in an image.
struct FingerCapture {
  FoundVortexPrint found;  ///< For a photo, the box is around the fingertip.
  bool mirrored = false;   ///< It is the capture before it, mirrored.
  /// Set for a photo: the picture that the print was taken from.
  std::optional<GrayImage> flattened;
};

/// The fingers of a scan, the main one first; or the finger of a photo and then its mirror image, for which
/// the options are ignored. Throws, naming the cause, if there is none.
std::vector<FingerCapture> find_fingers(const GrayImage& image, const VortexOptions& options = {});

}  // namespace topoprint
