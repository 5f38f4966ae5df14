#include <algorithm>
#include <cmath>

#include "fingerprint/paper/checks.hpp"
#include "fingerprint/paper/hong.hpp"
#include "image/check_grid.hpp"

namespace topoprint {
namespace {

constexpr int kBlockSide = 16;          // Pixels: more than one ridge and one valley.
constexpr double kLeastContrast = 0.1;  // A block's SD, as a share of the whole image's.

struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;

  void add(const Moments& other) {
    count += other.count;
    sum += other.sum;
    squares += other.squares;
  }
  [[nodiscard]] double mean() const { return sum / count; }
  [[nodiscard]] double sd() const { return std::sqrt(std::max(0.0, squares / count - mean() * mean())); }
};

Grid<Moments> block_moments(const GrayImage& image) {
  Grid<Moments> blocks((image.width + kBlockSide - 1) / kBlockSide,
                       (image.height + kBlockSide - 1) / kBlockSide);
  for (int y = 0; y < image.height; ++y) {
    for (int left = 0; left < image.width; left += kBlockSide) {
      Moments run;
      for (int x = left; x < std::min(left + kBlockSide, image.width); ++x) {
        const double value = image(x, y);
        run.add({1, value, value * value});
      }
      blocks(left / kBlockSide, y / kBlockSide).add(run);
    }
  }
  return blocks;
}

/// Blocks at the right and bottom edges are filled up with the image's mean.
double padded_sd(Moments block, double mean) {
  const double missing = kBlockSide * kBlockSide - block.count;
  block.add({missing, missing * mean, missing * mean * mean});
  return block.sd();
}

}  // namespace

HongRegion hong_region(const GrayImage& image) {
  check_finite_grid(image);
  const auto blocks = block_moments(image);
  Moments whole;
  for (const auto& block : blocks.values) whole.add(block);
  if (std::ranges::all_of(image.values, [&](float value) { return value == image.values[0]; })) {
    throw_no_fingerprint("the image is one flat shade");
  }

  Moments masked;
  Mask kept(blocks.width, blocks.height);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    kept.values[i] = padded_sd(blocks.values[i], whole.mean()) > kLeastContrast * whole.sd() ? 1 : 0;
    if (kept.values[i] != 0) masked.add(blocks.values[i]);
  }
  if (masked.count == 0 || masked.sd() == 0) throw_no_fingerprint("no part of the image has any contrast");

  Mask mask(image.width, image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int left = 0; left < image.width; left += kBlockSide) {
      std::fill_n(&mask(left, y), std::min(kBlockSide, image.width - left),
                  kept(left / kBlockSide, y / kBlockSide));
    }
  }
  const auto normalize = [mean = static_cast<float>(masked.mean()),
                          sd = static_cast<float>(masked.sd())](float value) { return (value - mean) / sd; };
  return {.mask = std::move(mask), .normalized = map_pixels(normalize, image)};
}

}  // namespace topoprint
