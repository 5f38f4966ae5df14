#include "fingerprint/vortex/extraction.hpp"
#include "image/resample.hpp"

namespace topoprint::vortex {

VortexPrint pack_print(const RidgeField& field, const Foreground& foreground, GridPlacement placement) {
  const Grid<float>& quality = foreground.quality;
  Grid<WaveSample> wave(quality.width, quality.height);
  Pixel low{wave.width, wave.height};
  Pixel high;
  float frequency = 0;
  float mass = 0;
  const auto byte = [](float value) { return static_cast<std::uint8_t>(std::clamp(nearest(value), 0, 255)); };
  for (int y = 0; y < wave.height; ++y) {
    for (int x = 0; x < wave.width; ++x) {
      if (quality(x, y) == 0) continue;
      const Pixel fine{kCoarseStep * x, kCoarseStep * y};
      wave(x, y) = {.phase = static_cast<std::uint8_t>(nearest(field.phase(fine.x, fine.y) / kByteAngle)),
                    .normal = byte(field.normal(fine.x, fine.y) * (256 / kPi)),
                    .frequency = byte(field.frequency(x, y) / kByteAngle),
                    .quality = byte(255 * quality(x, y))};
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x), std::max(high.y, y)};
      frequency += quality(x, y) * field.frequency(x, y);
      mass += quality(x, y);
    }
  }
  if (mass == 0) return {};
  VortexPrint print{.scale = 1 / placement.step,
                    .period = placement.step * kTurn * mass / frequency,
                    .vortices = find_vortices(field, foreground),
                    .wave = crop(wave, low, high.x - low.x + 1, high.y - low.y + 1),
                    .wave_placement = {placement.to_image(kCoarseStep * point_at(low.x, low.y)),
                                       kCoarseStep * placement.step}};
  for (Vortex& vortex : print.vortices) {
    const Point place = placement.to_image({vortex.x, vortex.y});
    vortex.x = place.x;
    vortex.y = place.y;
  }
  return print;
}

}  // namespace topoprint::vortex
