#include "fingerprint/capture.hpp"

#include "fingerprint/photo/photo.hpp"
#include "fingerprint/resolution.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

constexpr const char* kRetake = "take it again, closer, in focus and in more light";

FingerCapture capture_photo(const GrayImage& image, const FlatFinger& finger, bool mirrored) {
  const auto corners = finger.outline.polygon();
  const auto span = [&](float Point::* axis, int size) {
    const auto [low, high] = std::ranges::minmax(corners, {}, axis);
    const auto inside = [=](float place) { return std::clamp(static_cast<int>(place), 0, size - 1); };
    return std::pair(inside(low.*axis), inside(high.*axis) - inside(low.*axis) + 1);
  };
  const auto [left, width] = span(&Point::x, image.width);
  const auto [top, height] = span(&Point::y, image.height);
  GrayImage flattened = mirrored ? mirror_image(finger.print) : finger.print;
  VortexPrint print = extract_vortex_print(flattened, {.dpi = kUsualDpi});
  return {{std::move(print), {left, top}, width, height}, mirrored, std::move(flattened)};
}

/// A refusal says how to mend a photo in which only the finger's silhouette shows.
std::vector<FoundVortexPrint> scanned_prints(const GrayImage& image, const VortexOptions& options,
                                             const FingerPhoto& photo) {
  try {
    // Or else the wood behind two blurred fingers would match.
    if (photo.before_scene) throw Error(ErrorCode::no_fingerprint, "no fingerprint found");
    return extract_vortex_prints(image, options);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::no_fingerprint || !photo.blurred) throw;
    throw Error(error.code(), std::string(error.what()) + "; if this is a photo of a finger, " + kRetake);
  }
}

}  // namespace

std::vector<FingerCapture> find_fingers(const GrayImage& image, const VortexOptions& options) {
  std::vector<FingerCapture> captures;
  const FingerPhoto photo = examine_photo(image);
  if (photo.flat) {
    try {
      for (const bool mirrored : {false, true})
        captures.push_back(capture_photo(image, *photo.flat, mirrored));
    } catch (const Error& error) {
      if (!captures.empty()) return captures;
      throw Error(error.code(),
                  std::string("the finger in this photo shows too few clear ridges; ") + kRetake);
    }
    return captures;
  }
  for (FoundVortexPrint& found : scanned_prints(image, options, photo))
    captures.push_back({std::move(found)});
  return captures;
}

}  // namespace topoprint
