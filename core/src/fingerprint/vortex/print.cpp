#include "topoprint/fingerprint/vortex/print.hpp"

#include "fingerprint/vortex/extraction.hpp"
#include "fingerprint/vortex/stored.hpp"
#include "image/check_grid.hpp"
#include "image/resample.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace vortex {
namespace {

void require_valid(const GrayImage& image, const VortexOptions& options) {
  check_finite_grid(image);
  int wild = 0;  // No early exit, so that the loop vectorises.
  for (const float value : image.values) wild |= static_cast<int>(std::abs(value) > 1e6F);
  require(wild == 0, "grey values must be from 0 to 255");
  require(!options.dpi || (*options.dpi >= 1 && *options.dpi <= 1e5), "dpi must be from 1 to 100000");
}

/// Sets the print's wave, cut to the bounds of the foreground, and its period.
void pack_wave(const RidgeField& field, const Grid<float>& quality, GridPlacement placement,
               VortexPrint& print) {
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
  if (mass == 0) refuse_as_no_fingerprint("the image has no ridges");
  print.wave = crop(wave, low, high.x - low.x + 1, high.y - low.y + 1);
  print.wave_placement = {placement.to_image(kCoarseStep * point_at(low.x, low.y)),
                          kCoarseStep * placement.step};
  print.period = placement.step * kTurn * mass / frequency;
}

struct Extraction {
  GridPlacement placement;
  RidgeField field;
  Foreground foreground;
  VortexPrint print;
};

Extraction extract(const GrayImage& image, const VortexOptions& options) {
  require_valid(image, options);
  const auto window = locate_ridges(image);
  if (!window) refuse_as_no_fingerprint("the image has no ridges");
  Extraction result{.placement = window->placement, .field = estimate_ridge_field(window->image)};
  result.foreground = find_foreground(result.field);

  VortexPrint& print = result.print;
  print.scale = 1 / result.placement.step;
  pack_wave(result.field, result.foreground.quality, result.placement, print);
  print.vortices = find_vortices(result.field, result.foreground);
  for (Vortex& vortex : print.vortices) {
    const Point place = result.placement.to_image({vortex.x, vortex.y});
    vortex.x = place.x;
    vortex.y = place.y;
  }
  require_fingerprint(result.field, result.foreground, print);
  print.dpi = settle_resolution(print.period, options.dpi);
  print = read_vortex_print(vortex_print_bytes(print));  // So that a stored print scores as a fresh one.
  return result;
}

FoundVortexPrint with_box(VortexPrint print, const GrayImage& image) {
  const auto pixel_of = [&](int x, int y) {
    const Point place = print.wave_placement.to_image(point_at(x, y));
    return Pixel{std::clamp(nearest(place.x), 0, image.width - 1),
                 std::clamp(nearest(place.y), 0, image.height - 1)};
  };
  const Pixel low = pixel_of(0, 0);
  const Pixel high = pixel_of(print.wave.width - 1, print.wave.height - 1);
  return {std::move(print), low, high.x - low.x + 1, high.y - low.y + 1};
}

}  // namespace
}  // namespace vortex

VortexPrint extract_vortex_print(const GrayImage& image, const VortexOptions& options) {
  return vortex::extract(image, options).print;
}

std::vector<FoundVortexPrint> extract_vortex_prints(const GrayImage& image, const VortexOptions& options) {
  return {vortex::with_box(extract_vortex_print(image, options), image)};
}

VortexStages trace_vortex_stages(const GrayImage& image, const VortexOptions& options) {
  auto [placement, field, foreground, print] = vortex::extract(image, options);
  auto quality = vortex::refine(foreground.quality, field.phase.width, field.phase.height);
  auto mask = map_pixels([](float value) -> std::uint8_t { return value > 0; }, quality);
  return {.placement = placement,
          .contrast = std::move(field.contrast),
          .flow = std::move(field.normal),
          .phase = std::move(field.phase),
          .amplitude = std::move(field.amplitude),
          .quality = std::move(quality),
          .mask = std::move(mask),
          .print = std::move(print)};
}

}  // namespace topoprint
