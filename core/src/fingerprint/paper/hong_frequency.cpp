#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "base/portable_math.hpp"
#include "fingerprint/paper/checks.hpp"
#include "fingerprint/paper/hong.hpp"
#include "image/filters.hpp"

namespace topoprint {
namespace {

constexpr int kProfileLength = 26;  // Pixels: the largest square that stays inside a block as it turns.
constexpr int kPeakReach = 2;       // Columns on each side that a peak is compared with.
constexpr float kPeakSlack = 1;     // How far below the highest of them it may be, in summed SDs.
constexpr double kShortestWavelength = 5;  // Pixels.
constexpr double kLongestWavelength = 15;
constexpr int kSplineReach = 12;  // Pixels. The prefilter's weights have fallen to 1e-7 by here.

using Profile = std::array<float, kProfileLength>;

/// Turns samples into the coefficients of the cubic B-spline that passes through them.
Taps spline_prefilter() {
  Taps taps{.origin = kSplineReach};
  for (int i = -kSplineReach; i <= kSplineReach; ++i) {
    const double size = std::numbers::sqrt3 * portable::pow(2 - std::numbers::sqrt3, std::abs(i));
    taps.weights.push_back(static_cast<float>(i % 2 == 0 ? size : -size));
  }
  return taps;
}

/// The block alone, with its edge pixels continued `kSplineReach` further.
Grid<float> extended_block(const Grid<float>& image, Pixel corner) {
  Grid<float> block(kHongBlockSide + 2 * kSplineReach, kHongBlockSide + 2 * kSplineReach);
  for (int y = 0; y < block.height; ++y) {
    const float* row = &image(corner.x, corner.y + std::clamp(y - kSplineReach, 0, kHongBlockSide - 1));
    float* out = std::fill_n(block.row(y), kSplineReach, row[0]);
    std::fill_n(std::copy_n(row, kHongBlockSide, out), kSplineReach, row[kHongBlockSide - 1]);
  }
  return block;
}

/// Six times the weights of the four coefficients about a place that is `t` past the second.
std::array<float, 4> spline_weights(float t) {
  const float s = 1 - t;
  return {s * s * s, 4 + t * t * (3 * t - 6), 4 + s * s * (3 * s - 6), t * t * t};
}

float sample_spline(const Grid<float>& coefficients, float x, float y) {
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const auto across = spline_weights(x - static_cast<float>(left));
  const auto down = spline_weights(y - static_cast<float>(top));
  std::array<float, 4> columns{};
  for (int j = 0; j < 4; ++j) {
    const float* row = &coefficients(left - 1, top - 1 + j);
    for (int i = 0; i < 4; ++i) columns[i] += down[j] * row[i];
  }
  return std::inner_product(columns.begin(), columns.end(), across.begin(), 0.0F) / 36;
}

/// Sums the middle of a block along the ridges. A cheaper interpolation than the spline changes the rounded
/// frequency of one print in five.
Profile profile_across_ridges(const Grid<float>& coefficients, double ridge_angle) {
  const auto cosine = static_cast<float>(portable::cos(ridge_angle));
  const auto sine = static_cast<float>(portable::sin(ridge_angle));
  const float centre = static_cast<float>(coefficients.width - 1) / 2;
  const auto offset = [](int index) { return static_cast<float>(index) - (kProfileLength - 1) / 2.0F; };
  Profile profile{};
  for (int along = 0; along < kProfileLength; ++along) {
    for (int across = 0; across < kProfileLength; ++across) {
      profile[across] += sample_spline(coefficients, centre + offset(along) * cosine - offset(across) * sine,
                                       centre + offset(along) * sine + offset(across) * cosine);
    }
  }
  return profile;
}

std::optional<double> wavelength_of(const Profile& profile) {
  const float mean = std::accumulate(profile.begin(), profile.end(), 0.0F) / kProfileLength;
  int peaks = 0;
  int first = 0;
  int last = 0;
  for (int i = 0; i < kProfileLength; ++i) {
    const float highest = *std::max_element(profile.begin() + std::max(i - kPeakReach, 0),
                                            profile.begin() + std::min(i + kPeakReach + 1, kProfileLength));
    if (profile[i] <= mean || highest - profile[i] >= kPeakSlack) continue;
    if (peaks++ == 0) first = i;
    last = i;
  }
  if (peaks < 2) return std::nullopt;
  const double wavelength = static_cast<double>(last - first) / (peaks - 1);
  if (wavelength < kShortestWavelength || wavelength > kLongestWavelength) return std::nullopt;
  return wavelength;
}

template <class T>
double block_sum(const Grid<T>& grid, Pixel corner) {
  std::array<float, kHongBlockSide> columns{};
  for (int y = 0; y < kHongBlockSide; ++y) {
    const T* row = &grid(corner.x, corner.y + y);
    for (int x = 0; x < kHongBlockSide; ++x) columns[x] += row[x];
  }
  return std::accumulate(columns.begin(), columns.end(), 0.0);
}

}  // namespace

HongFrequency hong_frequency(const HongRegion& region, const HongOrientation& orientation) {
  require_same_size(region, orientation);
  if (std::min(region.mask.width, region.mask.height) <= kHongBlockSide) {
    throw_no_fingerprint("the image is under 39 pixels wide or high at 500 dpi");
  }
  const Taps prefilter = spline_prefilter();
  double pixels = 0;
  double total = 0;
  for (Pixel corner; corner.y < region.mask.height - kHongBlockSide; corner.y += kHongBlockSide) {
    for (corner.x = 0; corner.x < region.mask.width - kHongBlockSide; corner.x += kHongBlockSide) {
      const double masked = block_sum(region.mask, corner);
      if (masked == 0) continue;
      const double angle =
          portable::atan2(block_sum(orientation.sine, corner), block_sum(orientation.cosine, corner)) / 2;
      require(!std::isnan(angle), "an orientation must be finite");
      const auto coefficients =
          filter_separable(extended_block(region.normalized, corner), prefilter, prefilter);
      if (const auto wavelength = wavelength_of(profile_across_ridges(coefficients, angle))) {
        pixels += masked;
        total += masked / *wavelength;
      }
    }
  }
  if (pixels == 0) throw_no_fingerprint("there are no ridges 5 to 15 pixels apart at 500 dpi; check the dpi");
  return {.mean = total / pixels, .rounded = std::nearbyint(100 * total / pixels) / 100};
}

}  // namespace topoprint
