#include <algorithm>
#include <bit>
#include <cmath>

#include "topology/array_values.hpp"
#include "topology/checks.hpp"
#include "topology/feature_matrix.hpp"
#include "topoprint/topology/vectorize.hpp"

namespace topoprint {
namespace {

constexpr int kLeastLevelBits = 8, kMostLevelBits = 16;

void check(const Levels& levels, int dimensions) {
  require(levels.low < levels.high, "the lowest level must be below the highest");
  require(dimensions >= 1 && dimensions <= 3, "features are of 1, 2 or 3 dimensions");
}

std::vector<float> part_of(const Diagram& diagram, const Levels& levels, const VectorOptions& options) {
  switch (options.kind) {
    case VectorKind::image:
      return persistence_image(diagram, image_options_for(levels, options)).values;
    case VectorKind::landscape:
      return landscape(diagram, levels, options.depth).values;
    case VectorKind::silhouette:
      return silhouette(diagram, levels, options.power);
    case VectorKind::entropy:
      return {static_cast<float>(persistence_entropy(diagram))};
    default:
      return betti_curve(diagram, levels);
  }
}

}  // namespace

Levels default_levels(const ArrayView& array, const std::optional<ArrayView>& mask) {
  const auto [low, high] = finite_range(array, mask);
  const bool whole = std::visit([]<class T>(SampleSpan<T>) { return std::is_integral_v<T>; }, array.values);
  const double reach = std::max(high, -low - 1);
  if (!whole || reach >= 1 << kMostLevelBits) return {low, high};
  // Sensors store 10, 12 or 14 bits in 16-bit files.
  const int top = 1 << std::max<int>(kLeastLevelBits, std::bit_width(static_cast<unsigned>(reach)));
  return {low < 0 ? -top : 0.0, top - 1.0};
}

Levels covering_levels(std::span<const Levels> each, std::optional<double> low, std::optional<double> high) {
  require(!each.empty() || (low && high), "levels need an array, or both of their ends");
  Levels levels{low ? *low : std::ranges::min(each, {}, &Levels::low).low,
                high ? *high : std::ranges::max(each, {}, &Levels::high).high};
  if (!high && levels.high == levels.low) levels.high += std::max(1.0, std::abs(levels.low) * 0x1p-20);
  return levels;
}

PersistenceImageOptions image_options_for(const Levels& levels, const VectorOptions& options) {
  const double span = levels.high - levels.low;
  return {levels.low, levels.high, span, options.bins, options.sigma.value_or(span / 2 / options.bins)};
}

std::vector<float> feature_vector(const Persistence& persistence, const Levels& levels,
                                  const VectorOptions& options) {
  check(levels, persistence.dimensions);
  if (options.kind == VectorKind::euler) return euler_curve(persistence, levels);
  std::vector<float> joined;
  for (int dimension = 0; dimension < persistence.dimensions; ++dimension) {
    const auto part = part_of(persistence[dimension], levels, options);
    joined.insert(joined.end(), part.begin(), part.end());
  }
  return joined;
}

std::vector<std::string> feature_names(int dimensions, const Levels& levels, const VectorOptions& options) {
  check(levels, dimensions);
  part_of({}, levels, options);  // Refuses what `feature_vector` would.
  std::vector<std::string> names;
  const auto add_curve = [&names, at = level_values(levels)](const std::string& name) {
    for (const double level : at) names.push_back(name + "_at_" + level_text(level));
  };
  const VectorKind kind = options.kind;
  if (kind == VectorKind::euler) add_curve("euler");
  for (int dimension = 0; dimension < dimensions; ++dimension) {
    const std::string prefix = "h" + std::to_string(dimension);
    if (kind == VectorKind::betti) add_curve("betti" + std::to_string(dimension));
    if (kind == VectorKind::silhouette) add_curve(prefix + "_silhouette");
    if (kind == VectorKind::entropy) names.push_back(prefix + "_entropy");
    for (int k = 1; kind == VectorKind::landscape && k <= options.depth; ++k)
      add_curve(prefix + "_landscape" + std::to_string(k));
    for (int bin = 0; kind == VectorKind::image && bin < options.bins * options.bins; ++bin) {
      names.push_back(prefix + "_birth" + std::to_string(bin % options.bins) + "_persistence" +
                      std::to_string(bin / options.bins));
    }
  }
  return names;
}

}  // namespace topoprint
