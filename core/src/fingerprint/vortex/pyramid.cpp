#include "fingerprint/vortex/pyramid.hpp"

#include <utility>

#include "image/filters.hpp"

namespace topoprint::vortex {

const GrayImage& Pyramid::level(int depth) {
  const Taps halving{.weights = {0.0625F, 0.25F, 0.375F, 0.25F, 0.0625F}, .origin = 2};
  while (std::cmp_less(halves_.size(), depth))
    halves_.push_back(filter_separable(halves_.empty() ? *image_ : halves_.back(), halving, halving, 2));
  return depth == 0 ? *image_ : halves_[depth - 1];
}

}  // namespace topoprint::vortex
