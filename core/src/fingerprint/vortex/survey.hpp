#pragma once

#include <optional>
#include <vector>

#include "fingerprint/vortex/extraction.hpp"
#include "fingerprint/vortex/pyramid.hpp"

namespace topoprint::vortex {

/// A part of an image that may hold a finger.
struct Site {
  Box box;           ///< In image pixels.
  float step = 1;    ///< Image pixels for each working pixel.
  float weight = 0;  ///< About the number of tiles of clean, curving waves around its centre.
};

/// A site on the working grid.
struct RidgeWindow {
  GrayImage image;
  GridPlacement placement;
};

/// Where an image is like a wave, whatever its scale: tiles at each level of an image pyramid vote for the
/// period of their strongest wave.
class Survey {
 public:
  struct Vote {
    Point centre;   ///< In image pixels.
    Point doubled;  ///< The unit vector at twice the wave's angle.
    float octave;   ///< log2 of the period in image pixels.
    float weight;
    float area;  ///< Its tile's share of the image, in image pixels.
  };

  /// The image must outlive the survey.
  explicit Survey(const GrayImage& image);

  /// The likeliest site that is left. Its votes are used up.
  std::optional<Site> take_site();
  /// Drops the votes for any period within a box.
  void dismiss(const Box& box);
  /// At most kLargestWindow working pixels each way, about the middle of the site.
  RidgeWindow cut_window(const Site& site);

 private:
  Pyramid pyramid_;
  int coarsest_ = 0;  ///< The first level that is too small for a tile.
  std::vector<Vote> votes_;
};

}  // namespace topoprint::vortex
