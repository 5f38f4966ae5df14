#include "fingerprint/vortex/patch.hpp"

#include "fingerprint/vortex/extraction.hpp"
#include "image/resample.hpp"

namespace topoprint {
namespace {

/// A patch is centred this share of the way from the print's centroid to a place drawn from all of it.
constexpr float kSpread = 0.4F;

}  // namespace

GrayImage cut_patch(const GrayImage& image, const VortexPrint& print, int side, Random& random) {
  using namespace vortex;
  Point centroid;
  Point drawn;
  float mass = 0;
  for (int y = 0; y < print.wave.height; ++y) {
    for (int x = 0; x < print.wave.width; ++x) {
      const float quality = quality_of(print.wave(x, y));
      if (quality == 0) continue;
      mass += quality;
      centroid += quality / mass * (point_at(x, y) - centroid);
      if (random.uniform() * mass <= quality) drawn = point_at(x, y);
    }
  }
  const Point centre = print.wave_placement.to_image(centroid + kSpread * (drawn - centroid));
  side = std::min({side, image.width, image.height});
  return crop(image,
              {std::clamp(nearest(centre.x) - side / 2, 0, image.width - side),
               std::clamp(nearest(centre.y) - side / 2, 0, image.height - side)},
              side, side);
}

}  // namespace topoprint
