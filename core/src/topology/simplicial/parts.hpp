#pragma once

#include "topoprint/topology/simplicial.hpp"

namespace topoprint::topology {

/// A simplex of more vertices has more than `kSimplices` faces.
inline constexpr std::size_t kSimplexVertices = 20;

void check_simplex_count(std::size_t count);

/// Puts in order of entry simplices that are listed by dimension.
void sort_by_value(SimplicialComplex& complex);

/// Gives the graph of a Rips complex as few triangles as leave it that complex's loops. An edge's lune is the
/// vertices that earlier edges join to both its ends. Two of those that are joined span a tetrahedron with
/// it, so their triangles fill the same loops, and one triangle for each component of the lune is enough.
/// It drops the edges that come after the last change in the loops.
void add_lune_triangles(SimplicialComplex& graph, int vertices);

/// In the first `dimensions` dimensions alone.
SimplicialPersistence persistence_below(const SimplicialComplex& complex, std::size_t dimensions);

}  // namespace topoprint::topology
