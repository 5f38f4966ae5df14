#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>

#include "base/random.hpp"
#include "topology/simplicial/parts.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

using Vertices = std::vector<int>;

struct HashVertices {
  std::size_t operator()(const Vertices& vertices) const { return hash_values(vertices); }
};

void check_simplex(const Simplex& simplex) {
  const Vertices& vertices = simplex.vertices;
  require(!vertices.empty() && vertices.front() >= 0 &&
              std::ranges::adjacent_find(vertices, std::greater_equal()) == vertices.end(),
          "a simplex needs one or more distinct vertices, numbered from 0 and in ascending order");
  require(std::isfinite(simplex.value), "a simplex's value must be a finite number");
}

/// Each face of one dimension less. A vertex has none.
void for_each_facet(const Vertices& vertices, Vertices& facet, const auto& visit) {
  if (vertices.size() == 1) return;
  facet.assign(vertices.begin() + 1, vertices.end());
  for (std::size_t left_out = 0; left_out < vertices.size(); ++left_out) {
    visit();
    if (left_out < facet.size()) facet[left_out] = vertices[left_out];
  }
}

}  // namespace

void topology::check_simplex_count(std::size_t count) {
  if (count <= kSimplices) return;
  throw Error(ErrorCode::limit_exceeded,
              "the complex is over the limit of " + std::to_string(kSimplices) +
                  " simplices; use fewer points or a shorter longest edge, or Ripser for large inputs");
}

void topology::sort_by_value(SimplicialComplex& complex) {
  // Pairs of numbers sort several times faster than the simplices themselves.
  std::vector<std::pair<double, int>> order(complex.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = {complex[i].value, i};
  std::ranges::sort(order);
  SimplicialComplex sorted;
  sorted.reserve(complex.size());
  for (const auto& [value, index] : order) sorted.push_back(std::move(complex[index]));
  complex = std::move(sorted);
}

SimplicialComplex simplicial_complex(const std::vector<Simplex>& simplices) {
  std::vector<std::map<Vertices, double>> by_dimension(topology::kSimplexVertices);
  std::size_t count = 0;
  const auto enter = [&](const Vertices& vertices, double value) {
    const auto [place, is_new] = by_dimension[vertices.size() - 1].try_emplace(vertices, value);
    place->second = std::min(place->second, value);
    if (is_new) topology::check_simplex_count(++count);
  };
  for (Simplex simplex : simplices) {
    std::ranges::sort(simplex.vertices);
    check_simplex(simplex);
    if (simplex.vertices.size() > topology::kSimplexVertices) topology::check_simplex_count(kSimplices + 1);
    enter(simplex.vertices, simplex.value);
  }
  Vertices facet;
  for (std::size_t dimension = by_dimension.size(); dimension-- > 1;) {
    for (const auto& entry : by_dimension[dimension])
      for_each_facet(entry.first, facet, [&] { enter(facet, entry.second); });
  }
  SimplicialComplex complex;
  for (const auto& level : by_dimension) {
    for (const auto& [vertices, value] : level) complex.push_back({vertices, value});
  }
  topology::sort_by_value(complex);
  return complex;
}

std::vector<Chain> boundary_matrix(const SimplicialComplex& complex) {
  topology::check_simplex_count(complex.size());
  std::size_t most_vertices = 0;
  for (const Simplex& simplex : complex) most_vertices = std::max(most_vertices, simplex.vertices.size());

  std::unordered_map<Vertices, int, HashVertices> places;
  std::vector<Chain> columns(complex.size());
  std::vector<std::pair<std::uint64_t, int>> hashes(complex.size());
  Vertices facet;
  for (std::size_t j = 0; j < complex.size(); ++j) {
    const Vertices& vertices = complex[j].vertices;
    check_simplex(complex[j]);
    require(j == 0 || complex[j - 1].value <= complex[j].value, "simplices must be in order of their values");
    columns[j].reserve(vertices.size());
    for_each_facet(vertices, facet, [&] {
      const auto found = places.find(facet);
      require(found != places.end(), "each simplex must come after all of its faces");
      columns[j].push_back(found->second);
    });
    std::ranges::sort(columns[j]);
    // The highest simplices are most of a complex, and nothing looks them up.
    if (vertices.size() < most_vertices) places.try_emplace(vertices, j);
    hashes[j] = {hash_values(vertices), j};
  }
  std::ranges::sort(hashes);
  const auto same = [&](const auto& a, const auto& b) {
    return a.first == b.first && complex[a.second].vertices == complex[b.second].vertices;
  };
  require(std::ranges::adjacent_find(hashes, same) == hashes.end(), "a simplex may be listed only once");
  return columns;
}

}  // namespace topoprint
