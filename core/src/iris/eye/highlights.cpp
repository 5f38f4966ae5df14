#include <algorithm>
#include <numeric>

#include "image/resample.hpp"
#include "iris/eye/eye.hpp"
#include "iris/stages.hpp"

namespace topoprint {

std::optional<GrayImage> with_highlights_filled(const Pyramid& pyramid) {
  constexpr float kDimmestHighlight = 0.4F;  // Of the way from the photo's median to white.
  constexpr int kHalo = 5;                   // Pixels, across.
  constexpr std::size_t kPixelsPerHighlightPixel = 25;
  const GrayImage& photo = pyramid.level(0);
  if (photo.width < kHalo) return std::nullopt;
  const float usual = median_of(pyramid.level(std::max(0, pyramid.size() - 3)).values);
  const float threshold = usual + kDimmestHighlight * (255 - usual);
  Mask spots = map_pixels([=](float gray) -> std::uint8_t { return gray > threshold; }, photo);
  const auto count = std::accumulate(spots.values.begin(), spots.values.end(), std::size_t{0});
  if (count == 0 || count > photo.size() / kPixelsPerHighlightPixel) return std::nullopt;
  spots = window_maximum(spots, kHalo, kHalo);
  GrayImage filled = photo;
  for (int y = 0; y < photo.height; ++y) {
    for (int first = 1, end = 1; first + 1 < photo.width; first = ++end) {
      while (end + 1 < photo.width && spots(end, y) != 0) ++end;
      // The darker side is the pupil, if either is.
      std::fill(&filled(first, y), &filled(end, y), std::min(photo(first - 1, y), photo(end, y)));
    }
  }
  return filled;
}

}  // namespace topoprint
