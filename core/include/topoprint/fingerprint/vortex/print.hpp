#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "topoprint/image/grid.hpp"

/// The features of the default fingerprint matcher. See docs/vortex.md.
///
/// Places are in pixels of the input image, and angles in radians from the x axis towards the y axis
/// (clockwise on a screen). The work itself is done on a window of the image, resampled so that ridges are
/// about five pixels apart: the working grid.
namespace topoprint {

/// Where a grid lies on an image: its cell (i, j) is centred on image pixel origin + step · (i, j).
struct GridPlacement {
  Point origin;
  float step = 1;

  [[nodiscard]] Point to_image(Point cell) const {
    return {origin.x + step * cell.x, origin.y + step * cell.y};
  }
  [[nodiscard]] Point to_grid(Point place) const {
    return {(place.x - origin.x) / step, (place.y - origin.y) / step};
  }
};

/// A zero of the ridge field, around which its phase winds once: a ridge ends or forks here.
struct Vortex {
  float x = 0;
  float y = 0;
  float direction = 0;   ///< Along the flow, towards the side that has one ridge more.
  float robustness = 0;  ///< 0 to 1: the change of the field, over its local size, that would cancel it.
  float weight = 0;      ///< 0 to 1: how far it is trusted, from its robustness and the quality around it.
};

/// The ridge wave at one place, in four bytes.
struct WaveSample {
  std::uint8_t phase = 0;      ///< In 256ths of a turn. It grows along the normal.
  std::uint8_t normal = 0;     ///< Across the ridges, in 256ths of a half turn.
  std::uint8_t frequency = 0;  ///< In 256ths of a turn for each working pixel.
  std::uint8_t quality = 0;    ///< 0 outside the print, up to 255.
};

/// All that a comparison needs of one image.
struct VortexPrint {
  float scale = 1;               ///< Working pixels for each image pixel.
  float period = 0;              ///< The mean distance between ridges, in image pixels.
  float dpi = 500;               ///< As given; otherwise 500, doubled or halved until it suits the period.
  std::vector<Vortex> vortices;  ///< Most trusted first.
  Grid<WaveSample> wave;         ///< At every second working pixel.
  GridPlacement wave_placement;
  std::vector<std::int8_t> descriptors;  ///< What surrounds each vortex, in its own frame.
};

struct VortexOptions {
  /// The image's resolution. If it is unset, 500 is assumed unless the ridge period rules that out.
  std::optional<double> dpi;
};

/// The stages of an extraction, for drawing. Every grid has the size of the working grid.
struct VortexStages {
  GridPlacement placement;  ///< Of the working grid on the input image. Its step is 1 / print.scale.
  Grid<float> contrast;     ///< The band-passed image at even contrast: about -1.5 on ridges, 1.5 between.
  Grid<float> flow;         ///< The angle of the normal to the ridges, from 0 to π. Ridges run at flow + π/2.
  /// The field is amplitude · exp(i · phase), and its real part, amplitude · cos(phase), is the cleaned
  /// print. The phase, from -π to π, grows along the normal, so it changes sign where `flow` jumps between π
  /// and 0.
  Grid<float> phase;
  Grid<float> amplitude;  ///< Over its local mean: about 1 on clear ridges, and 0 at a vortex.
  Grid<float> quality;    ///< 0 to 1: how well one wave explains the image here. 0 outside the mask.
  Mask mask;
  VortexPrint print;
};

/// Throws `no_fingerprint`, `too_little_ridge_area` or `wrong_resolution` if the image cannot be compared.
VortexPrint extract_vortex_print(const GrayImage& image, const VortexOptions& options = {});

/// One finger of an image, and the box around its ridges, in image pixels.
struct FoundVortexPrint {
  VortexPrint print;
  Pixel corner;  ///< The top left of the box.
  int width = 0;
  int height = 0;
};

/// Every finger in an image, as on an ink card or a four-finger scanner: at least one, and first the one that
/// `extract_vortex_print` gives. A fainter print left on the platen is no finger. Throws as that does.
std::vector<FoundVortexPrint> extract_vortex_prints(const GrayImage& image,
                                                    const VortexOptions& options = {});

/// The computation of `extract_vortex_prints`, keeping the stages of one finger.
VortexStages trace_vortex_stages(const GrayImage& image, const VortexOptions& options = {},
                                 std::size_t finger = 0);

}  // namespace topoprint
