#include "image/filters.hpp"

#include <cmath>
#include <numeric>

#include "base/portable_math.hpp"
#include "image/weighted_rows.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

constexpr int kOutside = -1;

/// The index that each tap position from −origin onwards reads, or kOutside for a zero.
std::vector<int> source_indices(int size, const Taps& taps) {
  const int count = static_cast<int>(taps.weights.size());
  require(taps.origin >= 0 && taps.origin < count, "a filter's origin must be one of its taps");
  const auto modulo = [](int value, int period) { return (value % period + period) % period; };
  std::vector<int> indices(size + count - 1);
  std::iota(indices.begin(), indices.end(), -taps.origin);
  for (int& index : indices) {
    if (index >= 0 && index < size) continue;
    const int folded = modulo(index, 2 * size);
    if (taps.border == Border::zero) index = kOutside;
    if (taps.border == Border::wrap) index = folded % size;
    if (taps.border == Border::mirror) index = std::min(folded, 2 * size - 1 - folded);
  }
  return indices;
}

}  // namespace

Taps gaussian_taps(float sigma, Border border) {
  require(sigma > 0 && sigma <= 1e4F, "sigma must be above 0 and at most 10000");
  const int reach = static_cast<int>(std::ceil(3 * sigma));
  Taps taps{.origin = reach, .border = border};
  for (int i = -reach; i <= reach; ++i) {
    taps.weights.push_back(static_cast<float>(portable::exp(-0.5 * i * i / (sigma * sigma))));
  }
  const double sum = std::accumulate(taps.weights.begin(), taps.weights.end(), 0.0);
  for (float& weight : taps.weights) weight = static_cast<float>(weight / sum);
  return taps;
}

Grid<float> filter_separable(const Grid<float>& grid, const Taps& along_x, const Taps& along_y, int step) {
  require(grid.size() > 0 && step >= 1, "filtering needs at least one pixel and a step of at least 1");
  const auto columns = source_indices(grid.width, along_x);
  const std::vector<float> zeros(grid.width);
  std::vector<const float*> rows;
  for (const int y : source_indices(grid.height, along_y))
    rows.push_back(y == kOutside ? zeros.data() : grid.row(y));

  // Each row is filtered down the columns into `line`, and from there along itself, while it is in cache.
  std::vector<float> line(columns.size());
  float* const interior = line.data() + along_x.origin;
  std::vector<const float*> shifted(along_x.weights.size());
  std::iota(shifted.begin(), shifted.end(), line.data());
  std::vector<float> full_row(grid.width);
  const auto extend = [&](std::size_t from, std::size_t to) {
    for (std::size_t i = from; i < to; ++i) line[i] = columns[i] == kOutside ? 0 : interior[columns[i]];
  };

  Grid<float> result((grid.width + step - 1) / step, (grid.height + step - 1) / step);
  for (int y = 0; y < result.height; ++y) {
    sum_weighted_rows(&rows[step * y], along_y.weights, grid.width, interior);
    extend(0, along_x.origin);
    extend(along_x.origin + grid.width, line.size());
    sum_weighted_rows(shifted.data(), along_x.weights, grid.width,
                      step == 1 ? result.row(y) : full_row.data());
    for (int x = 0; step > 1 && x < result.width; ++x) result(x, y) = full_row[step * x];
  }
  return result;
}

Grid<float> gaussian_blur(const Grid<float>& grid, float sigma, int step) {
  const Taps taps = gaussian_taps(sigma);
  return filter_separable(grid, taps, taps, step);
}

}  // namespace topoprint
