#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "topoprint/base/execution.hpp"
#include "topoprint/base/names.hpp"
#include "topoprint/image/array.hpp"

namespace topoprint {

/// How pixels become a space.
enum class Complex {
  cubical,       ///< Pixels are squares, and voxels cubes, so they touch at corners: 8- or 26-connected.
  vertex,        ///< Pixels are the vertices of a square or cubic grid: 4- or 6-connected.
  triangulated,  ///< As `vertex`, plus both diagonal steps from each pixel where x + y is even. 2D only.
};

inline constexpr std::array<Named<Complex>, 3> kComplexes{
    {{"cubical", Complex::cubical}, {"vertex", Complex::vertex}, {"triangulated", Complex::triangulated}}};

struct PersistenceOptions {
  Complex complex = Complex::cubical;
  bool superlevel = false;        ///< Grow the set from the highest value down.
  bool components = true;         ///< Compute H0.
  bool loops = true;              ///< Compute H1.
  bool voids = true;              ///< Compute H2.
  double min_persistence = 0;     ///< Keep only the pairs that live longer than this.
  std::optional<ArrayView> mask;  ///< Of the array's size. Where it is 0, the cell never enters.
};

inline constexpr std::uint32_t kNoPixel = std::numeric_limits<std::uint32_t>::max();

/// A component, loop or void, in the array's own values: under `superlevel`, death is below birth.
/// One that never dies has an infinite death (negative under `superlevel`) and `kNoPixel`.
struct PersistencePair {
  double birth = 0;
  double death = 0;
  std::uint32_t birth_pixel = kNoPixel;  ///< Index into the array's values.
  std::uint32_t death_pixel = kNoPixel;
  bool operator==(const PersistencePair&) const = default;
};

using Diagram = std::vector<PersistencePair>;

/// Pairs of zero length are left out.
struct Persistence {
  Diagram h0;          ///< Components.
  Diagram h1;          ///< Loops.
  Diagram h2;          ///< Voids.
  int dimensions = 2;  ///< How many of those the array can have: the number of its axes.

  /// The diagram of dimension 0, 1 or 2.
  Diagram& operator[](int dimension) { return this->*member(dimension); }
  const Diagram& operator[](int dimension) const { return this->*member(dimension); }
  bool operator==(const Persistence&) const = default;

 private:
  static Diagram Persistence::* member(int dimension) {
    require(dimension >= 0 && dimension <= 2, "the dimension must be 0, 1 or 2");
    return dimension == 0 ? &Persistence::h0 : dimension == 1 ? &Persistence::h1 : &Persistence::h2;
  }
};

/// The persistent homology of a grid, an image or an array, over Z/2. A cell of +∞ (−∞ under `superlevel`)
/// never enters, as if masked. NaN is refused unless it is masked. A large image can use two threads.
Persistence compute_persistence(const ArrayView& array, const PersistenceOptions& options = {},
                                const Execution& execution = {.threads = 1});

/// What `min_persistence` does, to pairs from anywhere.
void keep_longer_than(double least, Persistence& pairs);

}  // namespace topoprint
