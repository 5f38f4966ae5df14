#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "topology/distance/site.hpp"

namespace topoprint::topology {

/// The labels of a shortest-path search over the points of one diagram, the targets. No edge is stored:
/// targets lie in blocks of near neighbours, and a step relaxes each block that it might gain by.
struct Frontier {
  static constexpr std::size_t kBlock = 32;

  struct alignas(64) Block {
    using Values = std::array<double, kBlock>;
    Values birth, death;
    Values price;    ///< Paid on top of each step to the target. `kUnreached` closes it.
    Values barrier;  ///< 0 if the target has room, so that a path may end there; else `kUnreached`.
    Values label;    ///< The cost of the best path so far.
    Values via;      ///< The source of that path's last step.
  };

  std::vector<Block> blocks;
  /// For each block, padded to a multiple of `kBlock`: its bounding box, lowest price and lowest label.
  std::vector<double> birth_low, birth_high, death_low, death_high, least_price, least_label;
};

/// A point of the other diagram, and the cost of the path that leads to it.
struct Departure {
  std::size_t source;
  double birth, death;
  double cost;
};

/// Lowers labels by one step from `from`, except where that cannot beat `bound`.
/// Returns the lowest label of a target with room, if it finds one below `bound`; else `bound`.
double relax(Frontier& frontier, const StepCost& step, const Departure& from, double bound);

/// A target whose label is final, with the label and price that closing it overwrote.
struct Closed {
  std::size_t target;
  double label, price;
};

/// Closes the targets that share the lowest label, if that is below `bound`, and adds them to `closed`.
void close_nearest(Frontier& frontier, double bound, std::vector<Closed>& closed);

}  // namespace topoprint::topology
