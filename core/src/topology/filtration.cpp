#include "topoprint/topology/filtration.hpp"

#include <algorithm>

#include "image/check_grid.hpp"
#include "image/threshold.hpp"
#include "topoprint/image/distance_transform.hpp"

namespace topoprint {

Image filtration_values(const Image& image, Filtration filtration, std::optional<double> threshold) {
  if (filtration == Filtration::gray) return image;
  return filtration_values(mask_at_or_below(image, threshold ? *threshold : otsu_threshold(image)),
                           filtration);
}

Image filtration_values(const Mask& ridges, Filtration filtration) {
  check_finite_grid(ridges);
  if (filtration == Filtration::gray) {
    return map_pixels([](std::uint8_t ridge) -> std::uint8_t { return ridge != 0 ? 0 : 255; }, ridges);
  }
  const bool to_ridges = filtration == Filtration::ridge;
  const Mask set = map_pixels(
      [to_ridges](std::uint8_t ridge) -> std::uint8_t { return (ridge != 0) == to_ridges; }, ridges);
  require(std::ranges::find(set.values, 1) != set.values.end(),
          to_ridges ? "no pixel is ridge, so there is no distance to one; raise the threshold or use the "
                      "gray filtration"
                    : "every pixel is ridge, so there is no distance to a valley; lower the threshold or use "
                      "the gray filtration");
  return distance_transform(set);
}

}  // namespace topoprint
