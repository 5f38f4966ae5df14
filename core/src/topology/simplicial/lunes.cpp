#include <algorithm>
#include <bit>
#include <cstdint>

#include "topology/simplicial/parts.hpp"

namespace topoprint::topology {
namespace {

constexpr int kWordBits = 64;

/// One bit a vertex.
using VertexSet = std::vector<std::uint64_t>;

/// Removes the lowest vertex and gives it, or -1 if there is none.
int take_lowest(VertexSet& set) {
  const auto word = std::ranges::find_if(set, [](std::uint64_t bits) { return bits != 0; });
  if (word == set.end()) return -1;
  const int vertex = static_cast<int>(word - set.begin()) * kWordBits + std::countr_zero(*word);
  *word &= *word - 1;
  return vertex;
}

/// Removes from `set` every vertex that a path within it joins to `start`. `reached` is room to work in.
void remove_component(VertexSet& set, int start, const std::vector<VertexSet>& neighbours,
                      VertexSet& reached) {
  std::ranges::fill(reached, 0);
  for (int vertex = start; vertex >= 0; vertex = take_lowest(reached)) {
    std::uint64_t left = 0;
    for (std::size_t word = 0; word < set.size(); ++word) {
      reached[word] |= set[word] & neighbours[vertex][word];
      left |= set[word] &= ~neighbours[vertex][word];
    }
    if (left == 0) return;
  }
}

}  // namespace

void add_lune_triangles(SimplicialComplex& graph, int vertices) {
  VertexSet lune((vertices + kWordBits - 1) / kWordBits), reached = lune;
  std::vector<VertexSet> neighbours(vertices, lune);
  std::vector<std::pair<std::size_t, int>> edges_and_apexes;
  std::size_t needed = vertices;
  for (std::size_t edge = vertices; edge < graph.size(); ++edge) {
    const int a = graph[edge].vertices[0], b = graph[edge].vertices[1];
    std::ranges::transform(neighbours[a], neighbours[b], lune.begin(), std::bit_and());
    const std::size_t before = edges_and_apexes.size();
    for (int apex = take_lowest(lune); apex >= 0; apex = take_lowest(lune)) {
      edges_and_apexes.emplace_back(edge, apex);
      remove_component(lune, apex, neighbours, reached);
    }
    // An edge with one triangle makes a loop and fills it at once.
    if (edges_and_apexes.size() != before + 1) needed = edge + 1;
    neighbours[a][b / kWordBits] |= std::uint64_t{1} << b % kWordBits;
    neighbours[b][a / kWordBits] |= std::uint64_t{1} << a % kWordBits;
  }
  graph.resize(needed);
  for (const auto& [edge, apex] : edges_and_apexes) {
    if (edge >= needed) break;
    const int a = graph[edge].vertices[0], b = graph[edge].vertices[1];
    graph.push_back({{std::min(a, apex), std::clamp(apex, a, b), std::max(b, apex)}, graph[edge].value});
    check_simplex_count(graph.size());
  }
  sort_by_value(graph);
}

}  // namespace topoprint::topology
