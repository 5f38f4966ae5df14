#pragma once

#include <vector>

#include "topology/plane/timeline.hpp"

// Union-find within one band, which stays in the cache.
//
// Each pixel of the rows just outside the band is a portal: a basin of its own, which stands for the one that
// it really flows to. A component is open once it holds a portal, or a basin that the next bands' portals may
// stand for. An open one may be older than it seems, so its death is left in doubt; any other is certain.
namespace topoprint::topology {

/// What one sweep finds in a band. Lists are in the order that the sweep meets ties, so backwards if dual.
struct BandDeaths {
  std::span<Death> deaths;  ///< In order of time. Those in doubt hold their places.
  PixelIndex oldest = 0;    ///< The extremum that outlives the rest, if the band is the whole image.

  /// The extrema of the open basins: the outside, then any portals to the band before, the band's own, and
  /// any portals to the band after.
  std::vector<KeyedPixel> open;
  std::vector<Join> doubts;  ///< Their saddles are places in `deaths`, and their basins places in `open`.
  /// For the rows that face the bands before and after: the place in `open` of each pixel's basin.
  std::array<std::vector<std::int32_t>, 2> rims;
};

/// How many deaths a sweep of the band needs room for.
std::size_t room_for_deaths(const Band& band, bool dual);

/// Sweeps for components and for loops. Each result comes with that room as its `deaths`, or is null if it is
/// not wanted.
void sweep_band(const Band& band, const std::array<Timeline, 2>& timelines,
                std::array<BandDeaths*, 2> results);

}  // namespace topoprint::topology
