#include <algorithm>
#include <cmath>

#include "image/resample.hpp"
#include "iris/eye/stages.hpp"
#include "iris/stages.hpp"

// A closed eye is a curved row of upright strokes, across a picture that has few elsewhere. No photos of
// closed eyes were to hand: the constants were chosen on open ones with the lids drawn together, and so that
// none of 1,000 real prints passes, whole or cropped.
namespace topoprint {
namespace {

constexpr int kWidest = 224;  ///< Pixels. The search is at the first level of the pyramid that is narrower.
constexpr int kSlices = 20;
constexpr float kPaperGray = 235;  ///< Skin is not this bright over half a picture.

/// For each upright slice of the picture (a row here), the mean contrast of strokes about each height.
Grid<float> stroke_densities(const GrayImage& image) {
  constexpr float kSkinGrain = 0.12F;
  const auto strokes =
      map_pixels([](float gray, float bare) { return std::max(0.0F, contrast_of(gray, bare) - kSkinGrain); },
                 image, without_lashes(image));
  Grid<float> sums(image.height, kSlices);
  for (int x = 0; x < image.width; ++x) {
    for (int y = 0; y < image.height; ++y) sums(y, x * kSlices / image.width) += strokes(x, y);
  }
  const int depth = image.width / 12;
  const Taps band{std::vector(depth, kSlices / static_cast<float>(depth * image.width)), depth / 2};
  return filter_separable(sums, band, {.weights = {1}});
}

/// Of strokes in any direction, in the median part of the picture.
float usual_contrast(const GrayImage& image) {
  constexpr int kWindow = 5, kStep = 4;
  const auto bare = window_minimum(window_maximum(image, kWindow, kWindow), kWindow, kWindow);
  return median_of(gaussian_blur(map_pixels(contrast_of, image, bare), kStep, kStep).values);
}

/// A parabola. Its terms are how far its ends lie from its middle, in steps of 4% of the picture's width.
struct Row {
  int height = 0;
  int tilt = 0;
  int sag = 0;

  [[nodiscard]] int at(int slice, int width) const {
    const float across = 2.0F * slice / (kSlices - 1) - 1;
    return height + static_cast<int>(std::round(0.04F * width * across * (tilt + sag * across)));
  }
};

Row densest_row(const Grid<float>& densities, int width) {
  constexpr int kMostTilt = 3, kMostSag = 5;
  // Roots, so that a long row beats one thick clump.
  const auto votes = map_pixels([](float density) { return std::sqrt(std::max(0.0F, density)); }, densities);
  Row best;
  float best_sum = 0;
  for (int sag = -kMostSag; sag <= kMostSag; ++sag) {
    for (int tilt = -kMostTilt; tilt <= kMostTilt; ++tilt) {
      std::vector<float> sums(votes.width);
      for (int slice = 0; slice < kSlices; ++slice) {
        const int offset = Row{0, tilt, sag}.at(slice, width);
        for (int y = std::max(0, -offset); y < std::min(votes.width, votes.width - offset); ++y)
          sums[y] += votes(y + offset, slice);
      }
      const auto greatest = std::ranges::max_element(sums);
      if (*greatest <= best_sum) continue;
      best_sum = *greatest;
      best = {static_cast<int>(greatest - sums.begin()), tilt, sag};
    }
  }
  return best;
}

}  // namespace

bool shows_closed_eye(const Pyramid& pyramid) {
  constexpr float kLeastDensity = 0.024F;
  constexpr float kLeastLead = 7;  // Over the density that 70% of the picture is below. Prints reach 5.6.
  int level = 0;
  while (pyramid.level(level).width >= kWidest && level + 1 < pyramid.size()) ++level;
  const GrayImage& image = pyramid.level(level);
  if (image.width < kWidest / 2 || image.width >= kWidest || image.height > image.width ||
      3 * image.height < image.width)
    return false;
  if (median_of(subsample(image, 4).values) > kPaperGray) return false;
  const auto densities = stroke_densities(image);
  const Row row = densest_row(densities, image.width);
  std::vector<float> along(kSlices);
  for (int slice = 0; slice < kSlices; ++slice) {
    if (const int y = row.at(slice, image.width); densities.contains(y, slice))
      along[slice] = densities(y, slice);
  }
  const float density = order_statistic(along, 0.3F);
  // A line of text is straight, and a print's ridges run every way.
  return row.sag != 0 &&
         density > std::max(kLeastDensity, kLeastLead * order_statistic(densities.values, 0.7F)) &&
         density > usual_contrast(image);
}

}  // namespace topoprint
