#include "image/resample.hpp"

#include <cmath>
#include <numeric>

#include "base/limits.hpp"
#include "base/portable_math.hpp"
#include "image/weighted_rows.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

void require_size(double width, double height) {
  require(width >= 1 && height >= 1, "an image needs at least one pixel");
  if (width * height > static_cast<double>(limits::kPixels)) {
    throw Error(ErrorCode::limit_exceeded,
                "the resampled image would exceed " + std::to_string(limits::kPixels >> 20) + " megapixels");
  }
}

double catmull_rom(double offset) {
  const double t = std::abs(offset);
  if (t < 1) return (1.5 * t - 2.5) * t * t + 1;
  return t < 2 ? ((2.5 - 0.5 * t) * t - 4) * t + 2 : 0;
}

/// The source pixels behind one resized pixel.
struct Footprint {
  int first = 0;
  std::vector<float> weights;
};

Footprint footprint_of(int index, int source_size, int target_size) {
  const double ratio = static_cast<double>(source_size) / target_size;
  const double stretch = std::max(1.0, ratio);
  const double centre = (index + 0.5) * ratio - 0.5;
  Footprint footprint{.first = std::max(0, static_cast<int>(std::ceil(centre - 2 * stretch)))};
  const int last = std::min(source_size - 1, static_cast<int>(std::floor(centre + 2 * stretch)));
  for (int i = footprint.first; i <= last; ++i) {
    footprint.weights.push_back(static_cast<float>(catmull_rom((i - centre) / stretch)));
  }
  const float sum = std::accumulate(footprint.weights.begin(), footprint.weights.end(), 0.0F);
  for (float& weight : footprint.weights) weight /= sum;
  return footprint;
}

}  // namespace

Grid<float> resize(const Grid<float>& grid, int width, int height) {
  require_size(grid.width, grid.height);
  require_size(width, height);
  if (width == grid.width && height == grid.height) return grid;
  std::vector<const float*> rows(grid.height);
  for (int y = 0; y < grid.height; ++y) rows[y] = grid.row(y);
  std::vector<Footprint> columns(width);
  for (int x = 0; x < width; ++x) columns[x] = footprint_of(x, grid.width, width);

  Grid<float> resized(width, height);
  std::vector<float> line(grid.width);
  for (int y = 0; y < height; ++y) {
    const Footprint vertical = footprint_of(y, grid.height, height);
    sum_weighted_rows(&rows[vertical.first], vertical.weights, grid.width, line.data());
    std::ranges::transform(columns, resized.row(y), [&](const Footprint& column) {
      return std::inner_product(column.weights.begin(), column.weights.end(), &line[column.first], 0.0F);
    });
  }
  return resized;
}

Grid<float> rescale(const Grid<float>& grid, double factor) {
  require(factor > 0, "the scale must be above 0");
  const double width = std::max(1.0, std::round(grid.width * factor));
  const double height = std::max(1.0, std::round(grid.height * factor));
  require_size(width, height);
  return resize(grid, static_cast<int>(width), static_cast<int>(height));
}

Grid<float> rotate(const Grid<float>& grid, double radians, float fill) {
  require(std::isfinite(radians), "the angle must be finite");
  const double cosine = portable::cos(radians);
  const double sine = portable::sin(radians);
  // The slack keeps a quarter turn, whose cosine is not quite zero, at its exact size.
  const auto span = [&](int along, int across) {
    return std::ceil(along * std::abs(cosine) + across * std::abs(sine) - 1e-6);
  };
  const double width = span(grid.width, grid.height);
  const double height = span(grid.height, grid.width);
  require_size(width, height);

  Grid<float> turned(static_cast<int>(width), static_cast<int>(height), fill);
  const double half_width = (grid.width - 1) / 2.0;
  const double half_height = (grid.height - 1) / 2.0;
  for (int y = 0; y < turned.height; ++y) {
    for (int x = 0; x < turned.width; ++x) {
      const double dx = x - (width - 1) / 2;
      const double dy = y - (height - 1) / 2;
      const double u = cosine * dx + sine * dy;
      const double v = cosine * dy - sine * dx;
      if (std::abs(u) > half_width + 0.5 || std::abs(v) > half_height + 0.5) continue;
      turned(x, y) =
          sample_bilinear(grid, static_cast<float>(u + half_width), static_cast<float>(v + half_height));
    }
  }
  return turned;
}

}  // namespace topoprint
