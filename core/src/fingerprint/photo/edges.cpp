#include "fingerprint/photo/stages.hpp"
#include "image/filters.hpp"

namespace topoprint::photo {
namespace {

/// Relative changes over two cells. Weaker gradients than these count for less than half.
constexpr float kFaintTone = 0.05F;
constexpr float kFaintTexture = 0.2F;
/// The edge of a print on the skin is a change of texture too, so texture counts for less than tone.
constexpr float kTextureWeight = 0.5F;
/// The relative roughness of skin, ridges included. Differences below it mean little.
constexpr float kSkinRoughness = 0.05F;
/// A gradient competes with those within about this many cells.
constexpr float kCrowdSigma = 2.5F;
/// A mean relative gradient at which a region is half calm.
constexpr float kBusyTone = 0.15F;

/// The mean difference between neighbours among the 4x4 pixels of `fine` that each cell covers.
Grid<float> measure_roughness(const GrayImage& fine, int width, int height) {
  Grid<float> roughness(width, height);
  std::vector<float> sums(fine.width);
  for (int y = 0; y < height; ++y) {
    std::ranges::fill(sums, 0.0F);
    const int top = std::clamp(4 * y - 2, 0, fine.height - 5);
    for (int row = top; row < top + 4; ++row) {
      const float* here = fine.row(row);
      const float* below = fine.row(row + 1);
      for (int x = 0; x + 1 < fine.width; ++x)
        sums[x] += std::abs(here[x + 1] - here[x]) + std::abs(below[x] - here[x]);
    }
    for (int x = 0; x < width; ++x) {
      const float* sum = &sums[std::clamp(4 * x - 2, 0, fine.width - 5)];
      roughness(x, y) = (sum[0] + sum[1] + sum[2] + sum[3]) / 32;
    }
  }
  return roughness;
}

/// The change over two cells as a share of the value, which must be above 0.
Grid<Point> relative_gradient(const Grid<float>& grid) {
  Grid<Point> gradient(grid.width, grid.height);
  for (int y = 1; y + 1 < grid.height; ++y) {
    for (int x = 1; x + 1 < grid.width; ++x) {
      gradient(x, y) =
          1 / grid(x, y) * Point{grid(x + 1, y) - grid(x - 1, y), grid(x, y + 1) - grid(x, y - 1)};
    }
  }
  return gradient;
}

/// Shrinks gradients to at most `longest`, and returns the mean length that they had around each cell.
Grid<float> saturate(Grid<Point>& gradients, float faint, float longest) {
  const auto lengths = map_pixels([](Point gradient) { return length(gradient); }, gradients);
  auto crowd = gaussian_blur(lengths, kCrowdSigma);
  gradients = map_pixels(
      [=](Point gradient, float own, float around) {
        return longest / std::sqrt(square(own) + square(faint + 1.5F * around)) * gradient;
      },
      gradients, lengths, crowd);
  return crowd;
}

}  // namespace

Edges find_edges(Pyramid& pyramid, int depth) {
  const auto tone = map_pixels([](float value) { return std::max(value, 0.0F) + kBlackLevel; },
                               gaussian_blur(pyramid.level(depth), 0.7F));
  const auto roughness =
      gaussian_blur(measure_roughness(pyramid.level(depth - 2), tone.width, tone.height), 1);
  Edges edges{.tone = relative_gradient(tone),
              .texture = relative_gradient(map_pixels(
                  [](float rough, float mean) { return rough / mean + kSkinRoughness; }, roughness, tone))};
  edges.calm = map_pixels([](float crowd) { return 1 / (1 + square(crowd / kBusyTone)); },
                          saturate(edges.tone, kFaintTone, 1));
  saturate(edges.texture, kFaintTexture, kTextureWeight);
  return edges;
}

}  // namespace topoprint::photo
