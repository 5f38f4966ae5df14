#include <algorithm>
#include <cmath>

#include "topology/checks.hpp"
#include "topology/simplicial/parts.hpp"

namespace topoprint {
namespace {

void check(const Grid<double>& points, const RipsOptions& options) {
  require(points.width > 0 && points.height > 0 &&
              points.size() == static_cast<std::size_t>(points.width) * points.height,
          "there must be at least one point, with at least one coordinate");
  require_at_most(points.height, kRipsPoints, "points, which Ripser is made for,");
  require(std::ranges::all_of(points.values, [](double value) { return std::isfinite(value); }),
          "coordinates must be finite numbers");
  require(options.max_dimension >= 0 && options.max_dimension + 2U <= topology::kSimplexVertices,
          "the highest dimension must be from 0 to 18");
  require(options.max_distance >= 0, "the longest edge must be 0 or more");
  require(options.min_persistence >= 0 && std::isfinite(options.min_persistence),
          "the minimum persistence must be finite, and 0 or more");
}

double distance_between(const Grid<double>& points, int a, int b) {
  double sum = 0;
  for (int axis = 0; axis < points.width; ++axis) {
    const double difference = points(axis, a) - points(axis, b);
    sum += difference * difference;
  }
  require(std::isfinite(sum), "the points are too far apart to measure; scale them down");
  return std::sqrt(sum);
}

struct Neighbour {
  int vertex;
  double distance;
};

/// For each point, the later ones within reach, ascending.
std::vector<std::vector<Neighbour>> later_neighbours(const Grid<double>& points, double reach) {
  std::vector<std::vector<Neighbour>> neighbours(points.height);
  std::size_t count = points.height;
  for (int a = 0; a < points.height; ++a) {
    for (int b = a + 1; b < points.height; ++b) {
      const double distance = distance_between(points, a, b);
      if (distance <= reach) neighbours[a].push_back({b, distance});
    }
    topology::check_simplex_count(count += neighbours[a].size());
  }
  return neighbours;
}

/// From this distance on, one point is joined to all others. The complex is then a cone, with no homology.
double enclosing_radius(const Grid<double>& points) {
  double radius = std::numeric_limits<double>::infinity();
  for (int a = 0; a < points.height; ++a) {
    double farthest = 0;
    for (int b = 0; b < points.height && farthest < radius; ++b)
      farthest = std::max(farthest, distance_between(points, a, b));
    radius = std::min(radius, farthest);
  }
  return radius;
}

/// Finds cliques depth first, so that those of each dimension come in order of their vertices.
struct CliqueSearch {
  const std::vector<std::vector<Neighbour>>& neighbours;
  std::vector<SimplicialComplex> by_dimension;
  std::vector<int> vertices;
  std::size_t count = 0;

  /// Each candidate is joined to all of `vertices`, and has the length of the longest such edge.
  void extend(const std::vector<Neighbour>& candidates, double value) {
    for (const auto& [vertex, distance] : candidates) {
      const double entry = std::max(value, distance);
      vertices.push_back(vertex);
      by_dimension[vertices.size() - 1].push_back({vertices, entry});
      topology::check_simplex_count(++count);
      if (vertices.size() < by_dimension.size()) extend(common(candidates, neighbours[vertex]), entry);
      vertices.pop_back();
    }
  }

  static std::vector<Neighbour> common(const std::vector<Neighbour>& a, const std::vector<Neighbour>& b) {
    std::vector<Neighbour> both;
    auto other = a.begin();
    for (const auto& [vertex, distance] : b) {
      while (other != a.end() && other->vertex < vertex) ++other;
      if (other != a.end() && other->vertex == vertex)
        both.push_back({vertex, std::max(distance, other->distance)});
    }
    return both;
  }
};

}  // namespace

SimplicialComplex rips_complex(const Grid<double>& points, const RipsOptions& options) {
  check(points, options);
  const auto neighbours = later_neighbours(points, options.max_distance);
  std::vector<Neighbour> everyone(points.height);
  for (int vertex = 0; vertex < points.height; ++vertex) everyone[vertex] = {vertex, 0};
  CliqueSearch search{neighbours, std::vector<SimplicialComplex>(options.max_dimension + 2), {}};
  search.extend(everyone, 0);

  SimplicialComplex complex;
  complex.reserve(search.count);
  for (SimplicialComplex& level : search.by_dimension) std::ranges::move(level, std::back_inserter(complex));
  search.by_dimension.clear();
  topology::sort_by_value(complex);
  return complex;
}

SimplicialPersistence rips_persistence(const Grid<double>& points, const RipsOptions& options) {
  check(points, options);
  const double reach = std::min(options.max_distance, enclosing_radius(points));
  const bool ends_at_loops = options.max_dimension == 1;
  SimplicialComplex complex = rips_complex(points, {ends_at_loops ? 0 : options.max_dimension, reach});
  if (ends_at_loops) topology::add_lune_triangles(complex, points.height);
  SimplicialPersistence result = topology::persistence_below(complex, options.max_dimension + 1);
  for (auto& pairs : result)
    std::erase_if(pairs,
                  [&](const auto& pair) { return pair.death - pair.birth <= options.min_persistence; });
  return result;
}

}  // namespace topoprint
