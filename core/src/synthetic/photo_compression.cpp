#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/dense.hpp"
#include "synthetic/photo_stages.hpp"

namespace topoprint::photo_stages {
namespace {

constexpr int kSide = 8;
using Block = std::array<float, std::size_t{kSide} * kSide>;

/// left · block · right
Block transform(const Block& left, const Block& block, const Block& right) {
  Block half;
  Block whole;
  multiply(left.data(), block.data(), half.data(), kSide, kSide, kSide);
  multiply(half.data(), right.data(), whole.data(), kSide, kSide, kSide);
  return whole;
}

}  // namespace

void compress(Grid<float>& picture, float quality) {
  Block cosines;
  Block transposed;
  Block steps;
  for (int k = 0; k < kSide; ++k) {
    for (int i = 0; i < kSide; ++i) {
      cosines[k * kSide + i] = transposed[i * kSide + k] = static_cast<float>(
          std::sqrt((k == 0 ? 1.0 : 2.0) / kSide) * std::cos(std::numbers::pi * k * (i + 0.5) / kSide));
      // A smooth stand-in for the standard's table, which runs from 11 to about 110 at quality 50.
      steps[k * kSide + i] = std::max(
          1.0F, (2 - quality / 50) * static_cast<float>(std::min(11 + 3 * (k * k + i * i) / 2, 110)));
    }
  }
  for (int top = 0; top + kSide <= picture.height; top += kSide) {
    for (int left = 0; left + kSide <= picture.width; left += kSide) {
      Block block;
      for (int y = 0; y < kSide; ++y) std::copy_n(&picture(left, top + y), kSide, &block[y * kSide]);
      block = transform(cosines, block, transposed);
      for (std::size_t i = 0; i < block.size(); ++i)
        block[i] = steps[i] * std::floor(block[i] / steps[i] + 0.5F);
      block = transform(transposed, block, cosines);
      for (int y = 0; y < kSide; ++y) std::copy_n(&block[y * kSide], kSide, &picture(left, top + y));
    }
  }
}

}  // namespace topoprint::photo_stages
