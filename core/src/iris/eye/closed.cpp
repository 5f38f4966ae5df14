#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>

#include "image/resample.hpp"
#include "iris/eye/stages.hpp"
#include "iris/stages.hpp"

// No photos of closed eyes were to hand: the constants were chosen on open ones with the lids drawn together,
// and so that no print and no ordinary picture passes.
namespace topoprint {
namespace {

constexpr int kWidest = 224;  ///< Pixels. The search is at the first level of the pyramid that is narrower.
constexpr int kSlices = 24;
constexpr float kLeastStrokes = 1e-4F;  ///< In one slice, over the squared width of the picture.
constexpr float kLashDarkness = 0.7F;
constexpr float kLeastShare = 0.7F;  ///< Of all the picture's strokes, that lie in the row of lashes.
constexpr float kLeastSag = 0.008F;  ///< Of the picture's width.
constexpr float kPaperGray = 235;    ///< Skin is not this bright over half a picture.

/// How much darker each pixel is than what lies left and right of it, as a share: a black top-hat.
Grid<float> upright_strokes(const GrayImage& image) {
  constexpr int kStrokeWidth = 5;
  constexpr float kSkinGrain = 0.12F;
  const auto negated_closing =
      window_maximum(map_pixels(std::negate(), window_maximum(image, kStrokeWidth, 1)), kStrokeWidth, 1);
  return map_pixels(
      [](float gray, float negated) {
        return std::max(0.0F, (-negated - gray) / (std::abs(negated) + 16) - kSkinGrain);
      },
      image, negated_closing);
}

/// The band of rows that has most of the strokes in one upright slice of the picture.
struct Band {
  float row = 0;       ///< The mean of its strokes.
  float strokes = 0;   ///< Their sum.
  float darkness = 0;  ///< Its darkest row's grey, over the slice's median.
};

Band band_in(const GrayImage& image, const Grid<float>& strokes, int slice) {
  std::vector<float> sums(image.height), grays(image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = slice * image.width / kSlices; x < (slice + 1) * image.width / kSlices; ++x) {
      sums[y] += strokes(x, y);
      grays[y] += image(x, y);
    }
  }
  const int depth = image.width / 5;
  const float skin = std::abs(median_of(grays)) + 1;
  Band best;
  for (int top = 0; top + depth <= image.height; top += 2) {
    const float sum = std::accumulate(&sums[top], &sums[top] + depth, 0.0F);
    if (sum <= best.strokes) continue;
    best = {0, sum, *std::min_element(&grays[top], &grays[top] + depth) / skin};
    for (int y = top; y < top + depth; ++y) best.row += y * sums[y] / sum;
  }
  return best;
}

}  // namespace

bool shows_closed_eye(const Pyramid& pyramid) {
  int level = 0;
  while (pyramid.level(level).width >= kWidest && level + 1 < pyramid.size()) ++level;
  const GrayImage& image = pyramid.level(level);
  if (image.width < kWidest / 2 || image.width >= kWidest || image.height > image.width ||
      3 * image.height < image.width)
    return false;
  if (median_of(subsample(image, 4).values) > kPaperGray) return false;
  const auto strokes = upright_strokes(image);
  std::vector<Band> bands(kSlices);
  for (int slice = 0; slice < kSlices; ++slice) bands[slice] = band_in(image, strokes, slice);

  // The longest run of dark, hairy bands that each go on from the last.
  const auto width = static_cast<float>(image.width);
  const auto is_lashes = [&](const Band& band) {
    return band.strokes > kLeastStrokes * width * width && band.darkness < kLashDarkness;
  };
  std::span<const Band> lashes;
  for (int first = 0, end = 0; first < kSlices; first = std::max(end, first + 1)) {
    for (end = first; end < kSlices && is_lashes(bands[end]); ++end) {
      if (end > first && std::abs(bands[end].row - bands[end - 1].row) > width / 14) break;
    }
    if (end - first > std::ssize(lashes)) lashes = std::span(bands).subspan(first, end - first);
  }
  if (lashes.size() < kSlices / 2) return false;
  float within = 0;
  for (const Band& band : lashes) within += band.strokes;
  const auto row_near = [&](std::size_t i) {
    return (lashes[i - 1].row + lashes[i].row + lashes[i + 1].row) / 3;
  };
  // A line of text is straight.
  const float sag = row_near(lashes.size() / 2) - (row_near(1) + row_near(lashes.size() - 2)) / 2;
  const float share = within / std::accumulate(strokes.values.begin(), strokes.values.end(), 0.0F);
  return share > kLeastShare && std::abs(sag) > kLeastSag * width;
}

}  // namespace topoprint
