#pragma once

#include "topology/plane/band.hpp"

namespace topoprint::topology {

/// Settles the deaths that several bands left in doubt, and returns the extremum that outlives the rest.
/// The bands are in the order that the sweep meets ties.
PixelIndex settle_doubts(const Timeline& timeline, std::span<BandDeaths> bands);

/// Adds the pairs of all those bands, in order of time.
void interleave_pairs(const Timeline& timeline, std::span<BandDeaths> bands, Diagram& diagram);

}  // namespace topoprint::topology
