#pragma once

#include <vector>

#include "topoprint/image/grid.hpp"

/// Principal component analysis. Throughout `learn`, a grid of samples has one row a sample.
namespace topoprint {

struct PcaOptions {
  int components = 0;      ///< How many to keep. With 0, `variance` decides.
  double variance = 0.99;  ///< Keep the fewest components that explain this share, as in the iris paper.
};

struct Pca {
  std::vector<float> mean;
  /// One unit vector a row, strongest first, each with its largest entry positive. Directions with under a
  /// millionth of the first one's variance are rounding noise and are left out, so there may be fewer than
  /// were asked for.
  Grid<float> components;
  std::vector<float> explained;  ///< Each component's share of the total variance.
  Grid<float> scores;            ///< What `project` gives for the samples that were fitted.
};

/// Centres the samples and does not scale them.
Pca fit_pca(const Grid<float>& samples, const PcaOptions& options = {});

/// Each sample's coordinates along the components.
Grid<float> project(const Pca& pca, const Grid<float>& samples);

}  // namespace topoprint
