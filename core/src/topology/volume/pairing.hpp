#pragma once

#include <span>
#include <vector>

#include "topology/volume/gradient.hpp"

// The persistence pairs among a gradient's critical cells.
// `scratch` has room for three numbers a vertex.
namespace topoprint::topology {

struct VertexPair {
  Vertex birth;
  Vertex death;
};

struct Merges {
  std::vector<VertexPair> pairs;      ///< In the order that they were met, without those of zero length.
  std::vector<std::int32_t> unspent;  ///< The saddles that joined nothing, by index, in the same order.
  Vertex survivor = 0;                ///< The extremum that outlives the rest, unless the padding does.
};

/// Dimension 0: union-find over the minima, along the critical edges.
Merges merge_along_edges(const Gradient& gradient, std::span<std::int32_t> scratch);

/// Dimension 2: the same over the maxima, across the critical squares, backwards in time.
Merges merge_across_squares(const Gradient& gradient, std::span<std::int32_t> scratch);

/// Dimension 1, in order of death: reduces the boundaries of the unspent squares on the unspent edges.
std::vector<VertexPair> reduce_loops(const Gradient& gradient, const Merges& edges, const Merges& squares,
                                     std::span<std::int32_t> scratch);

}  // namespace topoprint::topology
