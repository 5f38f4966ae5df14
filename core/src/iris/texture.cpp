#include "iris/texture.hpp"

#include <cmath>
#include <functional>

#include "image/resample.hpp"
#include "iris/stages.hpp"
#include "iris/strip.hpp"

namespace topoprint {
namespace {

// Gaussian sigmas, around the ring (x) and along the radius (y). Detail lies between the first two.
constexpr Point kNoiseSigma{1.25F, 1.5F};
constexpr Point kShadingSigma{7, 5};
constexpr float kContrastSigma = 4;

}  // namespace

IrisTexture iris_texture(const GrayImage& strip) {
  require_iris_strip(strip);
  const auto recentred = recentre_on_pupil(resize(strip, kIrisStripWidth, kIrisStripHeight));
  const auto detail =
      map_pixels(std::minus(), blur_iris(recentred, kNoiseSigma), blur_iris(recentred, kShadingSigma));
  const auto energy = blur_iris(map_pixels(std::multiplies(), detail, detail), kContrastSigma);
  const auto in_rms = [](float value, float local) { return value / std::sqrt(local + kFlatIrisEnergy); };
  return {.strip = recentred,
          .texture = map_pixels(in_rms, detail, energy),
          .weight = weigh_occlusion(recentred, energy)};
}

}  // namespace topoprint
