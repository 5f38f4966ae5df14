#include <array>
#include <numeric>

#include "base/dense.hpp"
#include "fingerprint/vortex/extraction.hpp"

namespace topoprint::vortex {
namespace {

constexpr int kSide = kTileSide;
/// Frequencies run from 0 to kBins − 1 cycles a tile along each axis, with either sign along y.
constexpr int kBins = kSide / 2;
/// Slower waves are shading, not texture.
constexpr int kSlowestCycles = 2;

using Tile = std::array<float, std::size_t{kSide} * kSide>;

/// The windowed Fourier basis, cosines and then sines: one in each row, and one in each column.
struct Basis {
  Tile rows;
  Tile columns;
};

const Basis& basis() {
  static const Basis table = [] {
    Basis made;
    for (int i = 0; i < kSide; ++i) {
      const float window = portable::sin(kPi * (static_cast<float>(i) + 0.5F) / kSide) * kPi / kSide;
      for (int k = 0; k < kBins; ++k) {
        const Point wave = window * heading(kTurn * static_cast<float>(i * k) / kSide);
        made.rows[k * kSide + i] = made.columns[i * kSide + k] = wave.x;
        made.rows[(kBins + k) * kSide + i] = made.columns[i * kSide + kBins + k] = wave.y;
      }
    }
    return made;
  }();
  return table;
}

/// Power by frequency (u, v), at [(v + kBins) · kBins + u].
using Spectrum = std::array<float, std::size_t{kSide} * kBins>;

/// 1 where a peak is sought: at each frequency once, but for the slowest and those on the rim.
constexpr Spectrum kSearched = [] {
  Spectrum searched{};
  for (int v = 2 - kBins; v < kBins - 1; ++v) {
    for (int u = v > 0 ? 0 : 1; u < kBins - 1; ++u)
      searched.at((kBins + v) * kBins + u) = u * u + v * v > kSlowestCycles * kSlowestCycles ? 1 : 0;
  }
  return searched;
}();

Spectrum power_spectrum(const GrayImage& image, Pixel corner) {
  Tile tile;
  std::array<float, kSide> column_sums{};
  for (int y = 0; y < kSide; ++y) {
    const float* row = &image(corner.x, corner.y + y);
    for (int x = 0; x < kSide; ++x) column_sums[x] += tile[y * kSide + x] = row[x];
  }
  float mean = 0;
  for (const float sum : column_sums) mean += sum / (kSide * kSide);
  for (float& value : tile) value -= mean;

  Tile half;
  multiply(tile.data(), basis().columns.data(), half.data(), kSide, kSide, kSide);
  multiply(basis().rows.data(), half.data(), tile.data(), kSide, kSide, kSide);
  Spectrum power{};
  for (int v = 0; v < kBins; ++v) {
    const float* cosine = &tile[v * kSide];
    const float* sine = &tile[(kBins + v) * kSide];
    for (int u = 0; u < kBins; ++u) {
      power[(kBins + v) * kBins + u] =
          square(cosine[u] - sine[kBins + u]) + square(cosine[kBins + u] + sine[u]);
      power[(kBins - v) * kBins + u] =
          square(cosine[u] + sine[kBins + u]) + square(cosine[kBins + u] - sine[u]);
    }
  }
  return power;
}

}  // namespace

TilePeak find_tile_peak(const GrayImage& image, Pixel corner) {
  const Spectrum power = power_spectrum(image, corner);
  const auto at = [&](int u, int v) { return power[(kBins + (u < 0 ? -v : v)) * kBins + std::abs(u)]; };
  // Whole rows at a time, so that the search vectorises.
  std::array<float, kBins> totals{};
  std::array<float, kBins> highests{};
  for (std::size_t row = 0; row < power.size(); row += kBins) {
    for (int u = 0; u < kBins; ++u) {
      const float value = power[row + u] * kSearched[row + u];
      totals[u] += value;
      highests[u] = std::max(highests[u], value);
    }
  }
  const float total = std::accumulate(totals.begin(), totals.end(), kTiny);
  const auto column = std::ranges::max_element(highests);
  const float highest = *column;
  if (highest == 0) return {};
  Pixel peak{static_cast<int>(column - highests.begin()), -kBins};
  while (at(peak.x, peak.y) * kSearched[(kBins + peak.y) * kBins + peak.x] != highest) ++peak.y;
  float around = kTiny;
  Point centre;
  for (int v = peak.y - 1; v <= peak.y + 1; ++v) {
    for (int u = peak.x - 1; u <= peak.x + 1; ++u) {
      if (at(u, v) > highest) return {};  // The flank of shading, not a peak.
      around += at(u, v);
      centre += at(u, v) * point_at(u, v);
    }
  }
  return {.cycles = length(centre) / around,
          .share = std::min(around / total, 1.0F),
          .amplitude = std::sqrt(around) / 2,
          .direction = unit(centre)};
}

}  // namespace topoprint::vortex
