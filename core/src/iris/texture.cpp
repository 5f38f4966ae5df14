#include "iris/texture.hpp"

#include <cmath>
#include <functional>

#include "iris/stages.hpp"
#include "iris/strip.hpp"

namespace topoprint {
namespace {

// Gaussian sigmas, around the ring (x) and along the radius (y). Detail lies between the first two.
constexpr Point kNoiseSigma{1.25F, 1.5F};
constexpr Point kShadingSigma{7, 5};
constexpr Point kContrastSigma{4, 4};
constexpr float kOutlineSigma = 1;  ///< The weight rises over a few of these from the edge of a mask.

// Energies of the detail at which the weight falls off, over the strip's median.
constexpr float kFaintEnergy = 0.3F;        ///< Mostly noise.
constexpr float kFaintPhotoEnergy = 0.15F;  ///< Where the lids are masked, and so raise no median.
constexpr float kLashEnergy = 3;            ///< Lashes have far more contrast than iris.

/// Normalised convolution: the mean of the known pixels alone, so that a mask's outline is no edge.
Grid<float> blur_known(const Grid<float>& grid, const Grid<float>& known, Point sigma,
                       const Grid<float>& fallback) {
  constexpr float kTrace = 0.01F;  // The fallback's weight, which matters only far from anything known.
  return map_pixels([](float sum, float share, float far) { return (sum + kTrace * far) / (share + kTrace); },
                    blur_iris(map_pixels(std::multiplies(), grid, known), sigma), blur_iris(known, sigma),
                    fallback);
}

IrisTexture texture_of(const MaskedStrip& strip, bool seek_eyelids) {
  const auto& [gray, known] = strip;
  const auto everywhere = [&](float value) { return Grid<float>(gray.width, gray.height, value); };
  const auto shading =
      blur_known(gray, known, kShadingSigma, everywhere(median_of(known_values(gray, known))));
  const auto smooth = blur_known(gray, known, kNoiseSigma, shading);
  const auto detail = map_pixels(std::minus(), smooth, shading);
  const auto energy =
      blur_known(map_pixels(std::multiplies(), detail, detail), known, kContrastSigma, everywhere(0));
  const float typical = median_of(known_values(energy, known)) + kFlatIrisEnergy;
  const float faint = kFlatIrisEnergy + (seek_eyelids ? kFaintEnergy : kFaintPhotoEnergy) * typical;
  const float lash = kLashEnergy * typical;

  const auto weigh = [=](float eyelids, float is_known, float known_share, float local) {
    const float clearance = is_known * std::max(0.0F, 2 * known_share - 1);
    const float lashes = local / lash;
    return eyelids * clearance / std::sqrt(1 + lashes * lashes) * local / (local + faint);
  };
  const auto in_rms = [](float value, float local) { return value / std::sqrt(local + kFlatIrisEnergy); };
  const auto filled = map_pixels(
      [](float own, float is_known, float near) { return is_known > 0 ? own : near; }, gray, known, smooth);
  return {.strip = gray,
          .texture = map_pixels(in_rms, detail, energy),
          .weight = map_pixels(weigh, seek_eyelids ? weigh_eyelids(filled) : everywhere(1), known,
                               blur_iris(known, kOutlineSigma), energy)};
}

}  // namespace

IrisTexture iris_texture(const GrayImage& strip) {
  require_iris_strip(strip);
  return texture_of(recentre_on_pupil(find_blanks(strip)), true);
}

IrisTexture iris_texture(const GrayImage& strip, const Mask& visible) {
  return texture_of({strip, map_pixels([](std::uint8_t seen) -> float { return seen; }, visible)}, false);
}

}  // namespace topoprint
