#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "topoprint/image/grid.hpp"

/// Persistence of small simplicial complexes, with coefficients in Z/2. Every simplex is held in memory, so
/// this is for teaching and for checking. For large point clouds, use Ripser.
namespace topoprint {

/// A larger complex is refused. About 1,000 points fit with their loops, and any 75 with their voids.
inline constexpr std::size_t kSimplices = 1'500'000;
/// More points are refused, however few edges they have.
inline constexpr std::size_t kRipsPoints = 5'000;

struct Simplex {
  std::vector<int> vertices;  ///< Ascending. A k-simplex has k + 1.
  double value = 0;           ///< When it enters.
  bool operator==(const Simplex&) const = default;
};

/// Simplices in the order in which they enter: values never fall, and each comes after its faces.
using SimplicialComplex = std::vector<Simplex>;

/// These simplices and all their faces, each entering no later than any simplex that contains it. Vertices
/// may be given in any order. Ties go by dimension, and then by vertices.
SimplicialComplex simplicial_complex(const std::vector<Simplex>& simplices);

struct RipsOptions {
  int max_dimension = 1;  ///< Of the homology wanted. Simplices go one dimension higher.
  double max_distance = std::numeric_limits<double>::infinity();  ///< Longer edges never enter.
  double min_persistence = 0;  ///< `rips_persistence` keeps only the pairs that live longer than this.
};

/// The Vietoris-Rips complex of points, one a row. A simplex enters at the Euclidean length of its longest
/// edge, which is twice the radius at which discs about its points all touch each other.
SimplicialComplex rips_complex(const Grid<double>& points, const RipsOptions& options = {});

/// A sum of simplices, as their places in a complex, ascending. Also a column, as the rows that hold a 1.
using Chain = std::vector<int>;

/// Column j holds the faces of simplex j.
std::vector<Chain> boundary_matrix(const SimplicialComplex& complex);

/// One addition of an earlier column, whose pivot (its last row) was the same as this column's.
struct ReductionStep {
  int column = 0;
  int added = 0;
  Chain result;
  bool operator==(const ReductionStep&) const = default;
};

/// R = D V, where no two columns of R have the same pivot. A pivot in row i of column j pairs simplex i, a
/// birth, with simplex j, its death.
struct Reduction {
  std::vector<Chain> reduced;        ///< R.
  std::vector<Chain> chains;         ///< V. Where a column of R is empty, this is the cycle born there.
  std::vector<ReductionStep> steps;  ///< In order, if they were asked for.
};

/// The standard algorithm, left to right, on any matrix over Z/2.
Reduction reduce_columns(std::vector<Chain> columns, bool with_steps = false);

struct SimplicialPair {
  double birth = 0;
  double death = 0;  ///< Infinite if it never dies.
  std::vector<int> birth_simplex;
  std::vector<int> death_simplex;  ///< Empty if it never dies.
  /// The simplices of a cycle that is new at the birth, and becomes a boundary at the death.
  std::vector<std::vector<int>> cycle;
};

/// By dimension, and in order of birth within each. Pairs of zero length are left out.
using SimplicialPersistence = std::vector<std::vector<SimplicialPair>>;

/// In every dimension from 0 to the complex's own.
SimplicialPersistence simplicial_persistence(const SimplicialComplex& complex);

/// In every dimension from 0 to `max_dimension`. What is alive at `max_distance` never dies.
SimplicialPersistence rips_persistence(const Grid<double>& points, const RipsOptions& options = {});

}  // namespace topoprint
