#include "fingerprint/paper/enhancement.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "fingerprint/paper/checks.hpp"
#include "fingerprint/paper/hong.hpp"
#include "image/check_grid.hpp"
#include "image/resample.hpp"

namespace topoprint {
namespace {

constexpr float kRidgeResponse = -3;  // A pixel is ridge where the filter gives less.
constexpr double kPaperDpi = 500;
/// Nothing further than this from the mask affects a ridge: a block, and the 45 pixels that orientation
/// pools.
constexpr int kContext = 3 * kHongBlockSide;

/// The rarer level of an image that has exactly two, or the brighter one on a tie.
std::optional<Mask> given_ridges(const GrayImage& image) {
  check_finite_grid(image);
  const auto& values = image.values;
  const auto other = std::ranges::find_if(values, [&](float value) { return value != values[0]; });
  if (other == values.end()) return std::nullopt;
  const auto [dark, bright] = std::minmax(values[0], *other);
  const auto bright_count = static_cast<std::size_t>(std::ranges::count(values, bright));
  if (bright_count + std::ranges::count(values, dark) != values.size()) return std::nullopt;
  const float ridge = bright_count <= values.size() / 2 ? bright : dark;
  return map_pixels([ridge](float value) -> std::uint8_t { return value == ridge ? 1 : 0; }, image);
}

/// Cuts away the blank page about a print, and returns the corner of what is left. The blocks in which
/// ridges are counted stay where they were, so the result does not change.
Pixel trim_page(HongRegion& region) {
  const Mask& mask = region.mask;
  Pixel low{mask.width, mask.height};
  Pixel high;
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (mask(x, y) == 0) continue;
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x), y};
    }
  }
  const auto start = [](int first) {
    return std::max(0, first - kContext) / kHongBlockSide * kHongBlockSide;
  };
  const Pixel corner{start(low.x), start(low.y)};
  const int width = std::min(mask.width, high.x + kContext) - corner.x;
  const int height = std::min(mask.height, high.y + kContext) - corner.y;
  region = {.mask = crop(mask, corner, width, height),
            .normalized = crop(region.normalized, corner, width, height)};
  return corner;
}

Mask filter_ridges(const GrayImage& image) {
  auto region = hong_region(image);
  const Pixel corner = trim_page(region);
  const auto orientation = hong_orientation(region.normalized);
  const auto frequency = hong_frequency(region, orientation);
  const auto response = hong_response(region, orientation, frequency.rounded);
  const auto ridges =
      map_pixels([](float value) -> std::uint8_t { return value < kRidgeResponse ? 1 : 0; }, response);
  return crop(ridges, {-corner.x, -corner.y}, image.width, image.height);
}

Mask require_ridges(Mask ridges) {
  if (std::ranges::count(ridges.values, 1) == 0) throw_no_fingerprint("the image shows no ridges");
  return ridges;
}

Pixel corner_about_centroid(const Mask& ridges) {
  std::int64_t count = 0;
  std::int64_t sum_x = 0;
  std::int64_t sum_y = 0;
  for (std::int64_t y = 0; y < ridges.height; ++y) {
    const std::uint8_t* row = ridges.row(static_cast<int>(y));
    for (std::int64_t x = 0; x < ridges.width; ++x) {
      count += row[x];
      sum_x += row[x] * x;
      sum_y += row[x] * y;
    }
  }
  // The window's centre lies between two pixels, so rounding the centroid down picks the nearest window.
  const auto start = [&](std::int64_t sum) { return static_cast<int>(sum / count) - (kPaperSide / 2 - 1); };
  return {start(sum_x), start(sum_y)};
}

}  // namespace

Mask enhance_ridges(const GrayImage& at_500_dpi) {
  auto given = given_ridges(at_500_dpi);
  return given ? std::move(*given) : require_ridges(filter_ridges(at_500_dpi));
}

Mask ridges_at_500_dpi(const GrayImage& image, double dpi) {
  if (dpi == kPaperDpi) return enhance_ridges(image);
  // Resampling gives a two-level image grey edges, which must not be mistaken for a raw print.
  const auto given = given_ridges(image);
  if (!given) return enhance_ridges(rescale(image, kPaperDpi / dpi));
  const auto coverage =
      rescale(map_pixels([](std::uint8_t ridge) -> float { return ridge; }, *given), kPaperDpi / dpi);
  return require_ridges(
      map_pixels([](float share) -> std::uint8_t { return share > 0.5F ? 1 : 0; }, coverage));
}

Mask paper_ridge_map(const GrayImage& image, double dpi) {
  require(dpi > 0 && std::isfinite(dpi), "dpi must be a positive number");
  auto ridges = ridges_at_500_dpi(image, dpi);
  if (has_size(ridges, kPaperSide, kPaperSide)) return ridges;
  return require_ridges(crop(ridges, corner_about_centroid(ridges), kPaperSide, kPaperSide));
}

}  // namespace topoprint
