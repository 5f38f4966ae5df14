#pragma once

#include <deque>

#include "topoprint/image/grid.hpp"

namespace topoprint::vortex {

/// An image, which must outlive it, and its halvings as they are asked for.
/// Pixel p of level k lies at 2^k · p.
class Pyramid {
 public:
  explicit Pyramid(const GrayImage& image) : image_(&image) {}
  const GrayImage& level(int depth);

 private:
  const GrayImage* image_;
  std::deque<GrayImage> halves_;
};

}  // namespace topoprint::vortex
