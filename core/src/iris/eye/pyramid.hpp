#pragma once

#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// The means of 2x2 blocks.
GrayImage halve(const GrayImage& image);

/// A photo, and its halvings down to a few pixels. It refers to the photo, which must outlive it.
class Pyramid {
 public:
  explicit Pyramid(const GrayImage& photo);

  [[nodiscard]] int size() const { return static_cast<int>(halvings_.size()) + 1; }
  /// A pixel of level n is the mean of 2ⁿ by 2ⁿ pixels of the photo.
  [[nodiscard]] const GrayImage& level(int n) const { return n == 0 ? *photo_ : halvings_[n - 1]; }
  /// The coarsest level whose pixels are at most this wide.
  [[nodiscard]] int level_for(float pixel_width) const;

  /// Places are in pixels of the photo.
  [[nodiscard]] bool contains(Point place) const;
  [[nodiscard]] float sample(int n, Point place) const;
  static Point place_of(int n, Point place);

 private:
  const GrayImage* photo_;
  std::vector<GrayImage> halvings_;
};

}  // namespace topoprint
