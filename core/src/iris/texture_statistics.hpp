#pragma once

#include "iris/texture.hpp"

namespace topoprint {

/// Of one band of a strip's detail. Each is a mean under the strip's weights.
struct BandStatistics {
  float coherence = 0;      ///< Of the direction within 5 pixels: 1 for parallel lines.
  float far_coherence = 0;  ///< Likewise, within 12.
  float upright = 0;        ///< The mean of cos 4θ: 1 if all edges are vertical or horizontal.
  float vertical = 0;       ///< The mean of cos 2θ: 1 if all are vertical.
  float narrowness = 0;     ///< The correlation with its own Laplacian: 1 for a single wavelength.
  float fineness = 0;       ///< The log of the Laplacian's share of the energy.
  float skewness = 0;       ///< Without its sign.
  float fullness = 0;       ///< The mean magnitude over the RMS: low for thin strokes on a plain ground.
  float lines = 0;          ///< The share of the energy that lies between rows.
};

/// None depends on the strip's brightness or contrast.
struct TextureStatistics {
  BandStatistics texture;   ///< Of `IrisTexture::texture`, whose contrast is even.
  BandStatistics detail;    ///< Of a wider band, with the contrast as it was.
  float trough = 0;         ///< The least autocorrelation in a tile: near −1 for stripes.
  float echo = 0;           ///< The greatest, 8 pixels away or more.
  float maxima_spread = 0;  ///< The log of how much the local maxima vary: paper is all one grey.
  float minima_spread = 0;  ///< Likewise, as ink is.
  float detail_share = 0;   ///< The log of the share of the variance that is detail, and not shading.
};

TextureStatistics texture_statistics(const IrisTexture& iris);

}  // namespace topoprint
