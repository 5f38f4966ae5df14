#include "topoprint/topology/filtration.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "topology/array_values.hpp"
#include "topoprint/image/distance_transform.hpp"

namespace topoprint {
namespace {

enum Side : std::uint8_t { valley, ridge, neither };

/// Otsu's threshold of the finite values inside the mask. It is found on floats, so the values are measured
/// from the lowest if a float could not tell them apart.
double otsu_inside(const ArrayView& array, const std::optional<ArrayView>& mask,
                   std::span<const std::uint8_t> inside) {
  const double origin = fits_floats(array) ? 0 : finite_range(array, mask).low;
  const std::size_t stride = (array.shape.size() - 1) / limits::kPixels + 1;
  Grid<float> samples;
  for_each_value(array, [&](std::size_t i, double value) {
    if (!std::isfinite(value) || (mask && inside[i] == 0) || (stride > 1 && i % stride != 0)) return;
    samples.values.push_back(
        static_cast<float>(std::min<double>(value - origin, std::numeric_limits<float>::max())));
  });
  if (samples.values.empty()) return 0;
  samples.width = static_cast<int>(samples.size());
  samples.height = 1;
  const auto highest_dark = static_cast<float>(otsu_threshold(std::move(samples)));
  double threshold = std::numeric_limits<double>::lowest();
  for_each_value(array, [&](std::size_t /*index*/, double value) {
    if (static_cast<float>(value - origin) <= highest_dark) threshold = std::max(threshold, value);
  });
  return threshold;
}

std::vector<std::uint8_t> sides_of(const ArrayView& array, std::optional<double> threshold,
                                   const std::optional<ArrayView>& mask) {
  require(!threshold || std::isfinite(*threshold), "the threshold must be a finite number");
  const auto inside = cells_inside(mask, array.shape);
  if (!threshold && !mask && array.shape.depth == 1 && array.values.index() < 2)
    threshold = otsu_threshold(to_image(array));
  double limit = threshold ? *threshold : otsu_inside(array, mask, inside);
  // Rounded as a float pixel is, a threshold of 0.1 takes in a pixel of 0.1.
  if (std::holds_alternative<SampleSpan<float>>(array.values)) limit = static_cast<float>(limit);
  std::vector<std::uint8_t> sides(array.shape.size());
  for_each_value(array, [&](std::size_t i, double value) {
    const bool masked = mask && inside[i] == 0;
    if (!masked && std::isnan(value)) refuse_nan(array.shape, i);
    sides[i] = masked || std::isinf(value) ? neither : value <= limit ? ridge : valley;
  });
  return sides;
}

std::vector<float> distances_to(Side side, std::vector<std::uint8_t> sides, const ArrayShape& shape) {
  for (std::uint8_t& each : sides) each = each == side ? 1 : 0;
  require(std::ranges::find(sides, 1) != sides.end(),
          side == ridge ? "no pixel is dark enough to be a ridge, so there is no distance to one; raise the "
                          "threshold or use the gray filtration"
                        : "every pixel is dark enough to be a ridge, so there is no distance to a valley; "
                          "lower the threshold or use the gray filtration");
  return volume_distance_transform(sides, shape);
}

std::vector<float> distances_of(std::vector<std::uint8_t> sides, const ArrayShape& shape,
                                Filtration filtration) {
  if (filtration != Filtration::signed_distance) {
    return distances_to(filtration == Filtration::ridge ? ridge : valley, std::move(sides), shape);
  }
  auto distances = distances_to(ridge, sides, shape);
  std::ranges::transform(distances, distances_to(valley, std::move(sides), shape), distances.begin(),
                         std::minus());
  return distances;
}

}  // namespace

Array distance_filtration(const ArrayView& array, Filtration filtration, std::optional<double> threshold,
                          const std::optional<ArrayView>& mask) {
  array.check();
  require(filtration != Filtration::gray, "the gray filtration is the array itself, and no distance");
  auto sides = sides_of(array, threshold, mask);
  const bool all_take_part = std::ranges::find(sides, neither) == sides.end();
  auto distances = distances_of(std::move(sides), array.shape, filtration);
  if (!all_take_part) {
    for_each_value(array, [&](std::size_t i, double value) {
      if (std::isinf(value)) distances[i] = static_cast<float>(value);
    });
  }
  return {array.shape, std::move(distances)};
}

Image filtration_values(const Image& image, Filtration filtration, std::optional<double> threshold) {
  return filtration == Filtration::gray ? image : to_image(distance_filtration(image, filtration, threshold));
}

Image filtration_values(const Mask& ridges, Filtration filtration) {
  ArrayView(ridges).check();
  Mask drawn = map_pixels([](std::uint8_t inside) -> std::uint8_t { return inside != 0 ? 0 : 255; }, ridges);
  return filtration_values(std::move(drawn), filtration, 0);
}

}  // namespace topoprint
