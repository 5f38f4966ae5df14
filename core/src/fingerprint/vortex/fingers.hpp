#pragma once

#include <memory>
#include <vector>

#include "fingerprint/vortex/regions.hpp"

namespace topoprint::vortex {

/// What was seen in one window of an image.
struct View {
  GridPlacement placement;
  RidgeField field;
  std::vector<Region> regions;
  bool has_pattern = false;
};

struct Finger {
  std::shared_ptr<const View> view;  ///< Fingers that lie close together share one.
  Region region;
  Foreground foreground;
  VortexPrint print;  ///< Without its resolution and descriptors.
};

/// At least one, and the main one first. Throws, with the likeliest cause, if no region is a finger.
std::vector<Finger> search_for_fingers(const GrayImage& image);

}  // namespace topoprint::vortex
