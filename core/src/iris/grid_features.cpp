#include "iris/grid_features.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "base/limits.hpp"
#include "image/resample.hpp"
#include "iris/strip.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

void require_valid(IrisGrid grid) {
  require(grid.rows > 0 && grid.columns > 0, "a grid needs at least one row and one column, as in 6x54");
  if (std::int64_t{grid.rows} * grid.columns > std::int64_t{limits::kIrisGridCells}) {
    throw Error(ErrorCode::limit_exceeded, "the grid " + name_of(grid) + " has more than " +
                                               std::to_string(limits::kIrisGridCells) + " cells");
  }
}

void require_fits(IrisGrid grid, int width, int height) {
  require_valid(grid);
  if (grid.rows > height || grid.columns > width) {
    throw Error(ErrorCode::invalid_argument,
                "the grid " + name_of(grid) + " (rows x columns) is finer than the strip, which has " +
                    std::to_string(height) + " rows and " + std::to_string(width) + " columns of pixels");
  }
}

PixelWindow cell_bounds(const Mask& mask, IrisGrid grid, int row, int column) {
  const auto edge = [](std::int64_t index, int pixels, int cells) {
    return static_cast<int>(index * pixels / cells);
  };
  const int x = edge(column, mask.width, grid.columns);
  const int y = edge(row, mask.height, grid.rows);
  return {x, y, edge(column + 1, mask.width, grid.columns) - x, edge(row + 1, mask.height, grid.rows) - y};
}

Mask at_or_below_mean(const GrayImage& strip) {
  std::vector<double> column_sums(strip.width);  // Unlike one running sum, these vectorise.
  for (int y = 0; y < strip.height; ++y) {
    for (int x = 0; x < strip.width; ++x) column_sums[x] += strip(x, y);
  }
  const double mean =
      std::accumulate(column_sums.begin(), column_sums.end(), 0.0) / static_cast<double>(strip.size());
  // Rounded down, so that a mean just under a grey level leaves that level out.
  auto level = static_cast<float>(mean);
  if (level > mean) level = std::nextafter(level, -HUGE_VALF);
  return map_pixels([level](float gray) -> std::uint8_t { return gray <= level; }, strip);
}

}  // namespace

IrisGrid parse_iris_grid(std::string_view text) {
  const auto read = [](std::string_view digits, int& number) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && end == digits.data() + digits.size();
  };
  const std::size_t cross = text.find_first_of("xX");
  IrisGrid grid;
  if (cross == std::string_view::npos || !read(text.substr(0, cross), grid.rows) ||
      !read(text.substr(cross + 1), grid.columns)) {
    throw Error(ErrorCode::invalid_argument,
                "'" + std::string(text) + "' is not a grid; give rows and columns, as in 6x54");
  }
  require_valid(grid);
  return grid;
}

std::string name_of(IrisGrid grid) { return std::to_string(grid.rows) + "x" + std::to_string(grid.columns); }

IrisGridFeatures iris_grid_features(const GrayImage& strip, IrisGrid grid) {
  require_iris_strip(strip);
  require_fits(grid, strip.width, strip.height);
  IrisGridFeatures features{.foreground = at_or_below_mean(strip),
                            .betti0 = {grid.columns, grid.rows},
                            .betti1 = {grid.columns, grid.rows}};
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const auto cell =
          digital_homology(features.foreground, cell_bounds(features.foreground, grid, row, column));
      features.betti0(column, row) = cell.betti0;
      features.betti1(column, row) = cell.betti1;
    }
  }
  features.ratio = map_pixels(
      [](int betti0, int betti1) {
        return static_cast<float>(betti1) / static_cast<float>(std::max(betti0, 1));
      },
      features.betti0, features.betti1);
  return features;
}

std::vector<float> iris_feature_vector(const IrisGridFeatures& features) {
  std::vector<float> vector(3 * features.ratio.size());
  for (std::size_t cell = 0; cell < features.ratio.size(); ++cell) {
    vector[3 * cell] = static_cast<float>(features.betti0.values[cell]);
    vector[3 * cell + 1] = static_cast<float>(features.betti1.values[cell]);
    vector[3 * cell + 2] = features.ratio.values[cell];
  }
  return vector;
}

std::vector<std::string> iris_feature_names(IrisGrid grid) {
  require_valid(grid);
  std::vector<std::string> names;
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const std::string cell = "_row" + std::to_string(row) + "_column" + std::to_string(column);
      names.insert(names.end(), {"betti0" + cell, "betti1" + cell, "ratio" + cell});
    }
  }
  return names;
}

IrisCell iris_cell(const Mask& foreground, IrisGrid grid, int row, int column) {
  require_fits(grid, foreground.width, foreground.height);
  require(row >= 0 && row < grid.rows && column >= 0 && column < grid.columns,
          "the cell must lie in the grid; rows and columns count from 0");
  const PixelWindow bounds = cell_bounds(foreground, grid, row, column);
  return {.bounds = bounds, .mask = crop(foreground, {bounds.x, bounds.y}, bounds.width, bounds.height)};
}

}  // namespace topoprint
