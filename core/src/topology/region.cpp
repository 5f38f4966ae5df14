#include "topoprint/topology/region.hpp"

#include <algorithm>
#include <cmath>

#include "topology/array_values.hpp"
#include "topology/plane/links.hpp"

namespace topoprint {
namespace {

using topology::kRing;

/// Whether the set (dimension 0) or its complement (dimension 1) is connected across this pixel's corners.
bool steps_diagonally(Complex complex, int dimension, Pixel from) {
  if (complex == Complex::triangulated) return (from.x + from.y) % 2 == 0;
  return (complex == Complex::cubical) == (dimension == 0);
}

/// The piece of the set at `level` (dimension 0) or of its complement (dimension 1) that holds `start`.
Mask piece_at(const ArrayView& image, const PersistenceOptions& options, int dimension, Pixel start,
              double level) {
  const auto inside = cells_inside(options.mask, image.shape);
  Mask open(image.shape.width, image.shape.height), piece = open;
  for_each_value(image, [&, out = open.values.data()](std::size_t i, double value) {
    const bool in_set =
        (options.superlevel ? value >= level : value <= level) && (inside.empty() || inside[i] != 0);
    out[i] = in_set == (dimension == 0) ? 1 : 0;
  });
  std::vector<Pixel> front, next;
  const auto visit = [&](int x, int y) {
    if (!open.contains(x, y) || open(x, y) == 0) return;
    open(x, y) = 0;
    piece(x, y) = 1;
    next.push_back({x, y});
  };
  visit(start.x, start.y);
  while (!next.empty()) {
    front.swap(next);
    next.clear();
    for (const Pixel from : front) {
      const int stride = steps_diagonally(options.complex, dimension, from) ? 1 : 2;
      for (int place = 0; place < 8; place += stride) visit(from.x + kRing[place].x, from.y + kRing[place].y);
    }
  }
  return piece;
}

/// The pixel of a pair that lies in its region throughout its life.
std::uint32_t inner_pixel(const PersistencePair& pair, int dimension) {
  return dimension == 0 ? pair.birth_pixel : pair.death_pixel;
}

/// Rounded as a float pixel is, a level of 0.1 takes in a pixel of 0.1.
double as_value_of(const ArrayView& image, double level) {
  return fits_floats(image) ? static_cast<float>(level) : level;
}

bool is_alive(const PersistencePair& pair, double level) {
  return pair.death < pair.birth ? pair.birth >= level && level > pair.death
                                 : pair.birth <= level && level < pair.death;
}

void check(const ArrayView& image, int dimension) {
  image.check();
  require(image.shape.depth == 1, "the region of a pair is found in images, not in volumes");
  require(dimension == 0 || dimension == 1, "the dimension must be 0 (components) or 1 (loops)");
}

}  // namespace

Mask pair_region(const ArrayView& image, const PersistenceOptions& options, int dimension,
                 const PersistencePair& pair, std::optional<double> level) {
  check(image, dimension);
  const auto holds = [&](std::uint32_t pixel, double value) {
    double held = std::nan("");
    if (pixel < image.shape.size()) read_values(image, pixel, {&held, 1});
    return held == value;
  };
  const bool endless = std::isinf(pair.death);
  require(holds(pair.birth_pixel, pair.birth) && (endless || holds(pair.death_pixel, pair.death)) &&
              (pair.death < pair.birth) == options.superlevel,
          "the pair does not come from this image and these options");
  require(dimension == 0 || !endless, "this loop surrounds masked pixels, so no pixel marks its hole");
  const double at = level            ? as_value_of(image, *level)
                    : dimension == 0 ? std::nextafter(pair.death, pair.birth)
                                     : pair.birth;
  require(is_alive(pair, at), "the pair is not alive at that level");
  const Voxel start = image.shape.voxel_at(inner_pixel(pair, dimension));
  return piece_at(image, options, dimension, {start.x, start.y}, at);
}

std::optional<std::size_t> pair_at(const ArrayView& image, const PersistenceOptions& options, int dimension,
                                   const Diagram& diagram, Pixel pixel, double level) {
  require(std::isfinite(level), "the level must be a finite number");
  check(image, dimension);
  require(pixel.x >= 0 && pixel.y >= 0 && pixel.x < image.shape.width && pixel.y < image.shape.height,
          "the pixel must lie inside the image");
  const double at = as_value_of(image, level);
  const Mask piece = piece_at(image, options, dimension, pixel, at);
  const auto found = std::ranges::find_if(diagram, [&](const PersistencePair& pair) {
    const std::uint32_t inner = inner_pixel(pair, dimension);
    return is_alive(pair, at) && inner < piece.size() && piece.values[inner] != 0;
  });
  if (found == diagram.end()) return std::nullopt;
  return found - diagram.begin();
}

}  // namespace topoprint
