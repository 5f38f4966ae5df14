#pragma once

#include "topology/distance/points.hpp"

namespace topoprint::topology {

/// The mean over the directions of the cost of moving one diagram's shadow on a line onto the other's. Each
/// diagram is first joined by the other's nearest points on the diagonal (Carrière, Cuturi and Oudot, 2017).
double sliced_distance(const Points& a, const Points& b, int directions, const Execution& execution);

}  // namespace topoprint::topology
