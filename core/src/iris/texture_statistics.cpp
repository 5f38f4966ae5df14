#include "iris/texture_statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <tuple>

#include "base/dense.hpp"
#include "base/portable_math.hpp"
#include "iris/stages.hpp"
#include "iris/strip.hpp"

namespace topoprint {
namespace {

Grid<float> times(const Grid<float>& a, const Grid<float>& b) { return map_pixels(std::multiplies(), a, b); }

/// Never 0.
float sum_of_products(const Grid<float>& a, const Grid<float>& b) {
  return dot(a.values, b.values) + kFlatIrisEnergy;
}

void measure_directions(const Grid<float>& band, const Grid<float>& weight, BandStatistics& statistics) {
  // Of twice the angle, times the energy.
  Grid<float> cosines(band.width, band.height), sines = cosines, energies = cosines, fourfold = cosines;
  for (int y = 1; y + 1 < band.height; ++y) {
    for (int x = 1; x + 1 < band.width; ++x) {
      const float across = weight(x, y) * (band(x + 1, y) - band(x - 1, y));
      const float down = weight(x, y) * (band(x, y + 1) - band(x, y - 1));
      const float cosine = cosines(x, y) = across * across - down * down;
      const float sine = sines(x, y) = 2 * across * down;
      const float energy = energies(x, y) = across * across + down * down;
      fourfold(x, y) = (cosine * cosine - sine * sine) / (energy + 1e-9F);
    }
  }
  const auto total = [](const Grid<float>& grid) { return sum_of(grid.values) + kFlatIrisEnergy; };
  const float energy = total(energies);
  statistics.upright = total(fourfold) / energy;
  statistics.vertical = total(cosines) / energy;
  constexpr int kStep = 4;
  const auto coherence = [energy](const Grid<float>& cosine, const Grid<float>& sine) {
    const auto lengths = map_pixels([](float a, float b) { return std::sqrt(a * a + b * b); }, cosine, sine);
    return kStep * kStep * std::accumulate(lengths.values.begin(), lengths.values.end(), 0.0F) / energy;
  };
  cosines = blur_iris(cosines, 5, kStep);
  sines = blur_iris(sines, 5, kStep);
  statistics.coherence = coherence(cosines, sines);
  statistics.far_coherence = coherence(blur_iris(cosines, 11.0F / kStep), blur_iris(sines, 11.0F / kStep));
}

BandStatistics measure_band(const Grid<float>& band, const Grid<float>& weight) {
  constexpr float kLaplacianSigma = 1.5F;
  BandStatistics statistics;
  measure_directions(band, weight, statistics);
  const auto laplacian = map_pixels(std::minus(), band, blur_iris(band, kLaplacianSigma));
  const auto weighted = times(band, weight);
  float total = 0, between_rows = 0;
  for (int y = 0; y < band.height; ++y) {
    const float row_sum = std::accumulate(weighted.row(y), weighted.row(y) + band.width, 0.0F);
    const float row_weight = std::accumulate(weight.row(y), weight.row(y) + band.width, kFlatIrisEnergy);
    total += row_weight;
    between_rows += row_sum * row_sum / row_weight;
  }
  const float energy = sum_of_products(weighted, band), rms = std::sqrt(energy / total);
  const float fine = sum_of_products(times(laplacian, weight), laplacian);
  statistics.narrowness = sum_of_products(weighted, laplacian) / std::sqrt(energy * fine);
  statistics.fineness = portable::log(fine / energy);
  statistics.skewness = std::abs(sum_of_products(weighted, times(band, band))) / (energy * rms);
  statistics.fullness =
      sum_of_products(map_pixels([](float value) { return std::abs(value); }, band), weight) / (total * rms);
  statistics.lines = between_rows / energy;
  return statistics;
}

/// `trough` and `echo`, from square tiles, along every second row.
std::pair<float, float> autocorrelation_extremes(const Grid<float>& band) {
  constexpr int kReach = 12, kEchoDistance = 8;
  const int side = band.height;
  float troughs = 0, echoes = 0, energy = kFlatIrisEnergy;
  for (int left = kReach; left + side + kReach <= band.width; left += side) {
    const auto correlation = [&](Pixel lag) {
      std::array<float, kIrisStripHeight> sums{};
      for (int y = 0; y + lag.y < side; y += 2) {
        const float *own = &band(left, y), *other = &band(left + lag.x, y + lag.y);
        for (int x = 0; x < kIrisStripHeight; ++x) sums[x] += own[x] * other[x];
      }
      return std::accumulate(sums.begin(), sums.end(), 0.0F) / static_cast<float>(side - lag.y);
    };
    float trough = 0, echo = 0;
    for (int down = 0; down <= kReach; down += 2) {
      for (int right = -kReach; right <= kReach; right += 2) {
        const float value = correlation({right, down});
        trough = std::min(trough, value);
        if (right * right + down * down >= kEchoDistance * kEchoDistance) echo = std::max(echo, value);
      }
    }
    troughs += trough;
    echoes += echo;
    energy += correlation({});
  }
  return {troughs / energy, echoes / energy};
}

/// The interquartile range, of the known pixels.
float spread_of(const Grid<float>& grid, const Grid<float>& known) {
  const auto values = known_values(grid, known);
  return order_statistic(values, 0.75F) - order_statistic(values, 0.25F);
}

}  // namespace

TextureStatistics texture_statistics(const IrisTexture& iris) {
  constexpr float kNoiseSigma = 0.7F, kShadingSigma = 8;
  constexpr int kWindow = 11;  // Wider than a stroke, or than the gap between two.
  const Grid<float>& weight = iris.weight;
  const auto known = map_pixels([](float own) { return own > 0 ? 1.0F : 0.0F; }, weight);
  const auto blur_known = [&, gray = times(iris.strip, known)](float sigma) {
    return map_pixels([](float sum, float share) { return sum / (share + 1e-4F); }, blur_iris(gray, sigma),
                      blur_iris(known, sigma));
  };
  const auto smooth = blur_known(kNoiseSigma);
  const auto detail = map_pixels(std::minus(), smooth, blur_known(kShadingSigma));
  TextureStatistics statistics{measure_band(iris.texture, weight), measure_band(detail, weight)};
  std::tie(statistics.trough, statistics.echo) = autocorrelation_extremes(times(iris.texture, weight));

  const float total = sum_of_products(weight, known), mean = sum_of_products(weight, smooth) / total;
  const auto variance_of = [&](const Grid<float>& grid) {
    return sum_of_products(times(grid, weight), grid) / total + kFlatIrisEnergy;
  };
  const float detail_variance = variance_of(detail);
  statistics.detail_share = portable::log(
      detail_variance / variance_of(map_pixels([mean](float gray) { return gray - mean; }, smooth)));
  const auto clear = window_minimum(known, kWindow, kWindow);
  const auto unsteadiness = [&](const Grid<float>& extremes) {
    return portable::log(spread_of(extremes, clear) / std::sqrt(detail_variance) + 0.05F);
  };
  statistics.maxima_spread = unsteadiness(window_maximum(smooth, kWindow, kWindow));
  statistics.minima_spread = unsteadiness(window_minimum(smooth, kWindow, kWindow));
  return statistics;
}

}  // namespace topoprint
