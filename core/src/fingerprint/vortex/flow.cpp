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

/// The places one stride along the ridge from each pixel of a row. Arithmetic and look-ups have loops of
/// their own, so that the arithmetic vectorises: this is the costliest stage of an extraction.
class StrideRow {
 public:
  explicit StrideRow(int width) : width_(width), index_(width), first_(width), second_(width), part_(width) {}

  /// Finds the places, on an image that has a margin around it.
  void aim(const Grid<Point>& tangents, int y, float sign, float stride, int margin) {
    const int width = width_;
    const auto last = point_at(width - 1, tangents.height - 1);
    const Point* const start = tangents.row(y);
    int* const index = index_.data();
    Point* const chord = first_.data();
    Point* const part = part_.data();
    const auto within = [](float value, float most) {
      return nearest(std::min(std::max(value, 0.0F), most));
    };
    // The chord of an arc is parallel to the tangent at its middle.
    for (int x = 0; x < width; ++x) {
      const Point middle = point_at(x, y) + stride / 2 * (sign * start[x]);
      index[x] = within(middle.y, last.y) * width + within(middle.x, last.x);
    }
    for (int x = 0; x < width; ++x) chord[x] = tangents.values[index[x]];
    for (int x = 0; x < width; ++x) {
      const Point place = point_at(x + margin, y + margin) +
                          std::copysign(stride, inner(chord[x], sign * start[x])) * chord[x];
      const Pixel corner{static_cast<int>(place.x), static_cast<int>(place.y)};
      part[x].x = place.x - static_cast<float>(corner.x);
      part[x].y = place.y - static_cast<float>(corner.y);
      index[x] = corner.y * (width + 2 * margin) + corner.x;
    }
  }

  /// Adds the image's values there, interpolated bilinearly.
  void add_samples(const Grid<float>& padded, float* sums) {
    const int width = width_;
    Point* const above = first_.data();
    Point* const below = second_.data();
    const Point* const part = part_.data();
    for (int x = 0; x < width; ++x) {
      const float* corner = &padded.values[index_[x]];
      above[x] = {corner[0], corner[1]};
      below[x] = {corner[padded.width], corner[padded.width + 1]};
    }
    for (int x = 0; x < width; ++x) {
      const float upper = above[x].x + part[x].x * (above[x].y - above[x].x);
      sums[x] +=
          kStrideWeight * (upper + part[x].y * (below[x].x + part[x].x * (below[x].y - below[x].x) - upper));
    }
  }

 private:
  int width_;
  std::vector<int> index_;
  std::vector<Point> first_;
  std::vector<Point> second_;
  std::vector<Point> part_;
};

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
      map_pixels([&](float angle) { return points[compass_steps(angle) + kQuarterTurn]; }, normal);
  Grid<float> smoothed = ridges;
  StrideRow row(ridges.width);
  for (int y = 0; y < ridges.height; ++y) {
    for (const float sign : {-1.0F, 1.0F}) {
      row.aim(tangents, y, sign, stride, margin);
      row.add_samples(padded, smoothed.row(y));
    }
  }
  for (float& sum : smoothed.values) sum /= 1 + 2 * kStrideWeight;
  return smoothed;
}

}  // namespace topoprint::vortex
