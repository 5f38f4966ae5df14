#pragma once

#include "topoprint/topology/simplicial.hpp"

namespace topoprint::topology {

/// A simplex of more vertices has more than `kSimplices` faces.
inline constexpr std::size_t kSimplexVertices = 20;

void check_simplex_count(std::size_t count);

/// Puts in order of entry simplices that are listed by dimension.
void sort_by_value(SimplicialComplex& complex);

/// In the first `dimensions` dimensions alone.
SimplicialPersistence persistence_below(const SimplicialComplex& complex, std::size_t dimensions);

}  // namespace topoprint::topology
