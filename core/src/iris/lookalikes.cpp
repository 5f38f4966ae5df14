#include "iris/lookalikes.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "iris/stages.hpp"
#include "iris/texture_statistics.hpp"

namespace topoprint {
namespace {

/// A logistic regression's weights, in the order of `TextureStatistics`.
struct Plane {
  std::array<float, 9> texture;
  std::array<float, 9> detail;
  std::array<float, 5> rest;
  float bias = 0;
};

/// Irises lie within all of these, and each lookalike beyond at least one. They were fitted together, on
/// 4,900 strips of subjects 1 to 112 (resized, masked, equalised, blurred and compressed too, and unwrapped
/// by us) against 4,400 of text, barcodes, stripes, grids and real prints. Refusing an iris cost three times
/// as much.
constexpr std::array<Plane, 6> kPlanes{{
    {{0.0F, 2.0F, -1.1F, 1.0F, -24.0F, -2.9F, -0.9F, 12.5F, -7.8F},
     {-1.7F, 1.0F, -2.1F, 2.1F, -18.1F, -1.1F, 1.5F, 0.2F, -15.5F},
     {-10.7F, 2.8F, -0.8F, 0.6F, 2.9F},
     3.7F},
    {{-7.4F, -4.2F, 6.7F, 2.3F, 32.9F, 2.9F, -3.7F, 100.6F, -1.7F},
     {0.4F, 2.3F, 12.7F, 3.8F, 21.4F, -5.7F, 3.3F, 25.3F, -0.9F},
     {1.0F, 2.6F, -4.6F, 2.0F, 4.5F},
     -160.8F},
    {{-1.8F, 3.9F, -0.1F, 3.9F, 16.1F, 0.8F, -4.2F, 51.4F, -6.0F},
     {-2.2F, 3.6F, -1.2F, 7.2F, 36.1F, -1.2F, 1.7F, -13.1F, -5.9F},
     {-14.7F, 11.2F, 0.5F, 1.0F, -4.0F},
     -94.0F},
    {{-4.2F, 0.4F, 2.3F, 1.1F, -19.8F, 9.8F, -3.8F, 6.2F, 11.3F},
     {7.7F, 10.4F, 2.3F, 2.7F, 15.1F, 5.1F, 5.8F, 15.8F, 9.0F},
     {9.4F, 0.3F, -1.2F, 0.1F, -2.0F},
     -0.6F},
    {{-3.3F, 6.2F, -6.8F, -4.9F, 37.9F, 0.3F, -8.1F, -62.3F, -15.3F},
     {-0.5F, 8.2F, -1.4F, -2.7F, 47.3F, -2.9F, 7.2F, 41.5F, -14.5F},
     {-17.9F, 6.6F, 0.3F, 1.3F, 1.1F},
     -69.9F},
    {{-3.5F, -4.1F, 4.1F, 1.7F, 1.1F, 0.5F, 7.6F, 113.9F, 20.2F},
     {-4.8F, -5.9F, 1.9F, 7.2F, 21.4F, -1.1F, 6.0F, 3.6F, 3.0F},
     {-10.9F, 5.6F, 2.2F, -0.4F, 3.0F},
     -130.2F},
}};

float weigh(const BandStatistics& band, const std::array<float, 9>& weights) {
  const std::array values{band.coherence, band.far_coherence, band.upright,  band.vertical, band.narrowness,
                          band.fineness,  band.skewness,      band.fullness, band.lines};
  return std::inner_product(values.begin(), values.end(), weights.begin(), 0.0F);
}

}  // namespace

float lookalike_odds(const IrisTexture& iris) {
  const TextureStatistics of = texture_statistics(iris);
  const std::array rest{of.trough, of.echo, of.maxima_spread, of.minima_spread, of.detail_share};
  float odds = std::numeric_limits<float>::lowest();
  for (const Plane& plane : kPlanes) {
    odds = std::max(odds, weigh(of.texture, plane.texture) + weigh(of.detail, plane.detail) +
                              std::inner_product(rest.begin(), rest.end(), plane.rest.begin(), plane.bias));
  }
  return odds;
}

bool is_ridged_throughout(const Pyramid& pyramid) {
  constexpr int kBlock = 4;  // Pixels of level 1, and one of level 3.
  constexpr float kSmoothest = 0.1F;
  /// Of the dark blocks' depth. Three prints in four have more, and 1 eye in 500.
  constexpr float kLeastRange = 0.9F;
  if (pyramid.size() <= 3) return false;
  const GrayImage& means = pyramid.level(3);
  const float mean =
      std::accumulate(means.values.begin(), means.values.end(), 0.0F) / static_cast<float>(means.size());
  std::vector<float> ranges;
  float depth = 0;
  for (int y = 0; y < means.height; ++y) {
    for (int x = 0; x < means.width; ++x) {
      if (means(x, y) >= mean) continue;
      float low = means(x, y), high = low;
      for (int i = 0; i < kBlock * kBlock; ++i) {
        const float gray = pyramid.level(1)(kBlock * x + i % kBlock, kBlock * y + i / kBlock);
        low = std::min(low, gray);
        high = std::max(high, gray);
      }
      ranges.push_back(high - low);
      depth += mean - means(x, y);
    }
  }
  return order_statistic(ranges, kSmoothest) * static_cast<float>(ranges.size()) > kLeastRange * depth;
}

}  // namespace topoprint
