#include "fingerprint/vortex/extraction.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"

namespace topoprint::vortex {
namespace {

/// Gradients are first pooled this far and normalised, so that one strong edge cannot outvote many ridges.
constexpr float kGradientPool = 3.0F;
/// Where the near gradients disagree, as in a crease or a smudge, those this much farther out decide.
constexpr float kFarReach = 2.5F;
constexpr float kFarWeight = 0.8F;
/// Added to the squared gradient, which is near 1 on ridges, so that blank paper has no direction.
constexpr float kGradientFloor = 0.02F;
/// In smoothing, the weight of the places a stride ahead and behind, against 1 for the pixel itself.
constexpr float kStrideWeight = 0.7F;

}  // namespace

Grid<float> refine(const Grid<float>& coarse, int width, int height) {
  Grid<float> fine(width, height);
  std::vector<float> line(coarse.width + 1);
  for (int y = 0; y < height; ++y) {
    const float* above = coarse.row(y / 2);
    const float* below = coarse.row(std::min((y + 1) / 2, coarse.height - 1));
    for (int x = 0; x < coarse.width; ++x) line[x] = (above[x] + below[x]) / 2;
    line.back() = line[coarse.width - 1];
    float* row = fine.row(y);
    for (int x = 0; x < width / 2; ++x) {
      row[2 * x] = line[x];
      row[2 * x + 1] = (line[x] + line[x + 1]) / 2;
    }
    if (width % 2 == 1) row[width - 1] = line.back();
  }
  return fine;
}

Flow estimate_flow(const Grid<float>& ridges, float reach) {
  // Scharr's pair keeps the gradient's angle true at a period of a few pixels.
  const Taps slope{.weights = {-0.5F, 0, 0.5F}, .origin = 1};
  const Taps level{.weights = {0.1875F, 0.625F, 0.1875F}, .origin = 1};
  const auto dx = filter_separable(ridges, slope, level);
  const auto dy = filter_separable(ridges, level, slope);
  const auto pooled = [&](auto term) {
    return gaussian_blur(map_pixels(term, dx, dy), kGradientPool, kCoarseStep);
  };
  const auto energy = pooled([](float x, float y) { return x * x + y * y + kGradientFloor; });
  // The doubled angle of the gradient, which is the same on both flanks of a ridge.
  const auto doubled = [&](auto term) {
    const auto near = gaussian_blur(map_pixels(std::divides(), pooled(term), energy), reach / kCoarseStep);
    return std::pair(near, gaussian_blur(near, kFarReach * reach / kCoarseStep));
  };
  const auto [near_x, far_x] = doubled([](float x, float y) { return x * x - y * y; });
  const auto [near_y, far_y] = doubled([](float x, float y) { return 2 * x * y; });
  const auto blend = [&](const Grid<float>& near, const Grid<float>& far) {
    return refine(map_pixels([](float a, float b) { return a + kFarWeight * b; }, near, far), ridges.width,
                  ridges.height);
  };
  return {.normal = map_pixels([](float x, float y) { return (kPi + angle_of({-x, -y})) / 2; },
                               blend(near_x, far_x), blend(near_y, far_y)),
          .order = map_pixels([](float x, float y) { return length({x, y}); }, near_x, near_y)};
}

Grid<float> smooth_along_flow(const Grid<float>& ridges, const Grid<float>& normal, float stride) {
  const Compass& points = compass();
  const int margin = static_cast<int>(stride) + 2;
  const auto padded = crop(ridges, {-margin, -margin}, ridges.width + 2 * margin, ridges.height + 2 * margin);
  const auto tangents =
      map_pixels([&](float angle) { return points[nearest(angle * (256 / kPi)) + kQuarterTurn]; }, normal);
  const auto sample = [&](Point place) {
    const int x = static_cast<int>(place.x);
    const int y = static_cast<int>(place.y);
    const Point part = place - point_at(x, y);
    const float* above = &padded(x, y);
    const float* below = above + padded.width;
    const float upper = above[0] + part.x * (above[1] - above[0]);
    return upper + part.y * (below[0] + part.x * (below[1] - below[0]) - upper);
  };
  Grid<float> smoothed(ridges.width, ridges.height);
  for (int y = 0; y < ridges.height; ++y) {
    for (int x = 0; x < ridges.width; ++x) {
      float sum = ridges(x, y);
      for (const float sign : {-1.0F, 1.0F}) {
        // The chord of an arc is parallel to the tangent at its middle.
        const Point start = sign * tangents(x, y);
        const Point middle = point_at(x, y) + stride / 2 * start;
        const Point chord = tangents(std::clamp(nearest(middle.x), 0, ridges.width - 1),
                                     std::clamp(nearest(middle.y), 0, ridges.height - 1));
        sum += kStrideWeight *
               sample(point_at(x + margin, y + margin) + std::copysign(stride, inner(chord, start)) * chord);
      }
      smoothed(x, y) = sum / (1 + 2 * kStrideWeight);
    }
  }
  return smoothed;
}

}  // namespace topoprint::vortex
