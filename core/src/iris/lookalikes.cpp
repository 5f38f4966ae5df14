#include "iris/lookalikes.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "iris/stages.hpp"

namespace topoprint {
namespace {

/// Each is a mean under the weights.
struct TextureStatistics {
  float coherence = 0;   ///< Of the local direction: 1 for parallel lines.
  float upright = 0;     ///< The mean of cos 4θ: 1 if all edges are vertical or horizontal.
  float narrowness = 0;  ///< The correlation with its own Laplacian: 1 for a single wavelength.
  float skewness = 0;    ///< Without its sign.
  float lines = 0;       ///< The share of the variance that lies between rows.
};

void measure_directions(const IrisTexture& iris, TextureStatistics& statistics) {
  constexpr float kDirectionSigma = 5;
  const auto& [strip, texture, weight] = iris;
  Grid<float> cosines(texture.width, texture.height),
      sines = cosines;  // Of twice the angle, times the energy.
  float energy = kFlatIrisEnergy, upright = 0;
  for (int y = 1; y + 1 < texture.height; ++y) {
    for (int x = 1; x + 1 < texture.width; ++x) {
      const float across = weight(x, y) * (texture(x + 1, y) - texture(x - 1, y));
      const float down = weight(x, y) * (texture(x, y + 1) - texture(x, y - 1));
      const float cosine = cosines(x, y) = across * across - down * down,
                  sine = sines(x, y) = 2 * across * down;
      energy += across * across + down * down;
      upright += (cosine * cosine - sine * sine) / (across * across + down * down + 1e-9F);
    }
  }
  constexpr int kStep = 4;
  const auto lengths =
      map_pixels([](float cosine, float sine) { return std::sqrt(cosine * cosine + sine * sine); },
                 blur_iris(cosines, kDirectionSigma, kStep), blur_iris(sines, kDirectionSigma, kStep));
  for (const float length : lengths.values) statistics.coherence += kStep * kStep * length / energy;
  statistics.upright = upright / energy;
}

void measure_tones(const IrisTexture& iris, TextureStatistics& statistics) {
  constexpr float kLaplacianSigma = 1.5F;
  const auto& [strip, texture, weight] = iris;
  const auto laplacian = map_pixels(std::minus(), texture, blur_iris(texture, kLaplacianSigma));
  float total = kFlatIrisEnergy, second = total, third = 0, mixed = 0, fine = total, between_rows = 0;
  for (int y = 0; y < texture.height; ++y) {
    float row_sum = 0, row_weight = kFlatIrisEnergy;
    for (int x = 0; x < texture.width; ++x) {
      const float value = texture(x, y), weighted = weight(x, y) * value;
      row_weight += weight(x, y);
      row_sum += weighted;
      second += weighted * value;
      third += weighted * value * value;
      mixed += weighted * laplacian(x, y);
      fine += weight(x, y) * laplacian(x, y) * laplacian(x, y);
    }
    total += row_weight;
    between_rows += row_sum * row_sum / row_weight;
  }
  const float variance = second / total;
  statistics.narrowness = mixed / std::sqrt(second * fine);
  statistics.skewness = std::abs(third) / total / (variance * std::sqrt(variance));
  statistics.lines = between_rows / second;
}

/// The share of the variance of the greys that is reached within three columns.
float starkness_of(const IrisTexture& iris) {
  constexpr int kLag = 3;
  const auto& [strip, texture, weight] = iris;
  double total = kFlatIrisEnergy, sum = 0, squares = 0, steps = 0;
  for (std::size_t i = kLag; i < strip.size(); i += 2) {
    const double both = weight.values[i] * weight.values[i - kLag];
    const double gray = strip.values[i], step = gray - strip.values[i - kLag];
    total += both;
    sum += both * gray;
    squares += both * gray * gray;
    steps += both * step * step;
  }
  return static_cast<float>(steps / (2 * (squares - sum * sum / total) + 1));
}

float stripedness(const TextureStatistics& of) { return 26 * of.coherence + 90 * of.narrowness; }
constexpr float kStriped = 89.5F;

/// A smooth iris has lines too, in its furrows, but is not this stark.
constexpr float kLeastStarkness = 0.3F;

}  // namespace

bool is_ridged_throughout(const Pyramid& pyramid) {
  constexpr int kBlock = 4;  // Pixels of level 1, and one of level 3.
  constexpr float kSmoothest = 0.1F;
  constexpr float kLeastRange =
      0.9F;  // Of the dark blocks' depth. Three prints in four have more, and 1 eye in 500.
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

bool is_ridged(const IrisTexture& ring, bool is_on_paper) {
  // The stark irises of subjects 1 to 56 reach 88.2, and rings of real prints start at 89.6.
  constexpr float kSurelyStriped = 92;
  TextureStatistics of;
  measure_directions(ring, of);
  measure_tones(ring, of);
  return stripedness(of) > (is_on_paper ? kStriped : kSurelyStriped) && starkness_of(ring) > kLeastStarkness;
}

Lookalike find_lookalike(const IrisTexture& iris) {
  TextureStatistics of;
  measure_directions(iris, of);
  measure_tones(iris, of);
  // Two logistic regressions, on 1,200 strips of subjects 1 to 112 (masked, resized and unwrapped by us too)
  // against 500 of text, bars, stripes and real prints. The bounds lean towards taking an iris.
  if (stripedness(of) > kStriped) return Lookalike::stripes;
  const bool is_lettered = 25 * of.upright + 57 * of.narrowness + 21 * of.skewness + 13 * of.lines > 57;
  if (is_lettered && starkness_of(iris) > kLeastStarkness) return Lookalike::text;
  return Lookalike::none;
}

}  // namespace topoprint
