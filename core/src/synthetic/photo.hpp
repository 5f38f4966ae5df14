#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "topoprint/base/names.hpp"
#include "topoprint/synthetic/print.hpp"

namespace topoprint {

enum class PhotoBackground { plain, wood, cloth, keyboard, clutter };

inline constexpr std::array<Named<PhotoBackground>, 5> kPhotoBackgrounds{
    {{"plain", PhotoBackground::plain},
     {"wood", PhotoBackground::wood},
     {"cloth", PhotoBackground::cloth},
     {"keyboard", PhotoBackground::keyboard},
     {"clutter", PhotoBackground::clutter}}};

/// What is unset is drawn from the seed.
struct SyntheticPhotoOptions {
  std::uint64_t seed = 0;  ///< Chooses the finger's shape and place, the light and the camera's faults.
  int width = 720;
  int height = 960;
  std::optional<float> skin;  ///< From 0 (palest) to 1 (darkest).
  std::optional<PhotoBackground> background;
  std::optional<std::uint64_t> scene;  ///< Photos with one scene and background have the same backdrop.
  std::optional<float> size;           ///< The finger's width over the shorter side. Drawn from 0.3 to 0.62.
  std::optional<PrintPose> pose;       ///< Of the middle of the pad.
  /// From 0 (faint ridges, blur, noise and hard compression) to 1 (crisp). By default each is drawn apart.
  std::optional<float> quality;
  std::optional<bool> front_camera;  ///< It mirrors the picture. One photo in four is so by default.
};

/// A simulated phone photo, in grey, of the finger that left an upright 500 dpi print.
Grid<std::uint8_t> render_photo(const GrayImage& print, const SyntheticPhotoOptions& options = {});

/// A photo of the finger that `synthesize_print` draws for this seed, finger and pattern. The impression
/// stands in for the photo's seed, and the skin tone is drawn for the finger.
Grid<std::uint8_t> synthesize_photo(const SyntheticPrintOptions& finger, SyntheticPhotoOptions options = {});

}  // namespace topoprint
