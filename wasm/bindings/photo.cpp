#include "fingerprint/photo/photo.hpp"

#include "shared.hpp"

namespace topoprint::js {
namespace {

val describe_outline(const FingerOutline& outline) {
  return array(outline.polygon(), [](Point corner) { return to_js(corner); });
}

val flatten(const Argument& image, const Argument& options) {
  bool mirrored = false;
  options["mirrored"].read_if_given(mirrored);
  const auto finger = flatten_finger_photo(read_gray(image));
  if (!finger) return val::null();
  GrayImage photo_x = finger->print;
  GrayImage photo_y = finger->print;
  for (int x = 0; x < photo_x.width; ++x) {
    for (int y = 0; y < photo_x.height; ++y) {
      const Point place = finger->to_photo({static_cast<float>(x), static_cast<float>(y)});
      photo_x(x, y) = place.x;
      photo_y(x, y) = place.y;
    }
  }
  const auto facing = [&](const GrayImage& grid) { return mirrored ? mirror_image(grid) : grid; };
  const auto byte = [](float value) { return static_cast<std::uint8_t>(value); };
  return object({{"outline", describe_outline(finger->outline)},
                 {"flattened", to_js(map_pixels(byte, facing(finger->print)))},
                 {"photoX", to_js(facing(photo_x))},
                 {"photoY", to_js(facing(photo_y))}});
}

val assess(const Argument& image) {
  const FrameAssessment frame = assess_frame(read_gray(image));
  return object({{"advice", std::string(name_in(kFrameAdvice, frame.advice))},
                 {"message", std::string(message_of(frame.advice))},
                 {"score", frame.score},
                 {"outline", frame.outline ? describe_outline(*frame.outline) : val::array()}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(photo) {
  expose<flatten>("flattenPhoto");
  expose<assess>("assessFrame");
}

}  // namespace topoprint::js
