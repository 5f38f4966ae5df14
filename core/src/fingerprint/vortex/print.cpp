#include "topoprint/fingerprint/vortex/print.hpp"

#include "fingerprint/vortex/fingers.hpp"
#include "fingerprint/vortex/stored.hpp"
#include "image/check_grid.hpp"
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

/// Passes through the stored form, so that a stored print scores as a fresh one. Reading adds the
/// descriptors.
VortexPrint finish(const VortexPrint& print) { return read_vortex_print(vortex_print_bytes(print)); }

std::vector<Finger> find_checked(const GrayImage& image, const VortexOptions& options) {
  require_valid(image, options);
  auto fingers = search_for_fingers(image);
  const float dpi = settle_resolution(fingers.front().print.period, options.dpi);
  for (Finger& finger : fingers) finger.print.dpi = dpi;
  return fingers;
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
  return vortex::finish(vortex::find_checked(image, options).front().print);
}

std::vector<FoundVortexPrint> extract_vortex_prints(const GrayImage& image, const VortexOptions& options) {
  std::vector<FoundVortexPrint> found;
  for (const vortex::Finger& finger : vortex::find_checked(image, options))
    found.push_back(vortex::with_box(vortex::finish(finger.print), image));
  return found;
}

VortexStages trace_vortex_stages(const GrayImage& image, const VortexOptions& options, std::size_t finger) {
  auto fingers = vortex::find_checked(image, options);
  require(finger < fingers.size(), "the image has fewer fingers than that");
  auto& [view, region, foreground, print] = fingers[finger];
  const vortex::RidgeField& field = view->field;
  auto quality = vortex::refine(foreground.quality, field.phase.width, field.phase.height);
  auto mask = map_pixels([](float value) -> std::uint8_t { return value > 0; }, quality);
  return {.placement = view->placement,
          .contrast = field.contrast,
          .flow = field.normal,
          .phase = field.phase,
          .amplitude = field.amplitude,
          .quality = std::move(quality),
          .mask = std::move(mask),
          .print = vortex::finish(print)};
}

}  // namespace topoprint
