#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "topoprint/image/grid.hpp"
#include "topoprint/topology/digital_homology.hpp"

/// The iris paper's features: the Betti numbers of each cell of a grid over the thresholded strip.
namespace topoprint {

struct IrisGrid {
  int rows = 6;
  int columns = 54;
  bool operator==(const IrisGrid&) const = default;
};

/// Reads "ROWSxCOLUMNS", such as "6x54".
IrisGrid parse_iris_grid(std::string_view text);
std::string name_of(IrisGrid grid);

struct IrisGridFeatures {
  Mask foreground;   ///< The size of the strip: pixels at or below its mean grey.
  Grid<int> betti0;  ///< This and the rest hold one value a cell.
  Grid<int> betti1;
  Grid<float> ratio;  ///< β1 / β0, and 0 for an empty cell.
};

/// Refuses an image that is not a strip, and a grid with more rows or columns than the strip has pixels.
IrisGridFeatures iris_grid_features(const GrayImage& strip, IrisGrid grid = {});

/// β0, β1 and their ratio for each cell in turn, row by row.
std::vector<float> iris_feature_vector(const IrisGridFeatures& features);

/// Their names, such as "betti1_row0_column53".
std::vector<std::string> iris_feature_names(IrisGrid grid);

struct IrisCell {
  /// In the strip. Where the grid does not divide it, sizes differ by one pixel at most.
  PixelWindow bounds;
  Mask mask;
};

/// One cell of `IrisGridFeatures::foreground`, for `digital_complex` and `homology_by_boundary_matrices`.
IrisCell iris_cell(const Mask& foreground, IrisGrid grid, int row, int column);

}  // namespace topoprint
