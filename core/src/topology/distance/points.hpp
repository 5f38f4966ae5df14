#pragma once

#include <array>
#include <vector>

#include "topology/distance/site.hpp"
#include "topoprint/topology/persistence.hpp"

namespace topoprint::topology {

/// A diagram, sorted, with its repeated points counted and its endless pairs set apart.
struct Points {
  explicit Points(const Diagram& pairs);

  const Diagram& diagram;
  /// The indices of the finite pairs, by birth and death. A site's are consecutive, and its id is their
  /// start.
  std::vector<int> order;
  std::vector<Site> sites;
  /// The indices of the rest, by which of their ends is −∞ or +∞, and then by their finite end.
  std::array<std::vector<int>, 9> endless;
};

/// The end of an endless pair that is finite, or 0 if neither is.
double finite_end(const PersistencePair& pair);

}  // namespace topoprint::topology
