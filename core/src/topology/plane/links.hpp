#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "topology/entry_order.hpp"
#include "topoprint/topology/persistence.hpp"

// The passes that touch every pixel. They need no sorting and run on vectors, which leaves only the
// saddles to be taken one at a time.
namespace topoprint::topology {

/// Which of the eight pixels around a pixel enter before it: bit i stands for `kRing[i]`, and the outside
/// never enters. Corner bits are adjusted to the complex, so that each run of set bits around the ring is
/// one piece of the pixel's lower link, and each run of clear bits one piece of its upper link.
using Link = std::uint8_t;

/// Clockwise from the left. Even places are sides, and the first four places have lower indices.
inline constexpr std::array<Pixel, 8> kRing{
    {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}}};

/// One place in the ring for each run of set bits in a link: a side where the run has one, since only a
/// corner that stands alone is sure to be a neighbour.
struct Pieces {
  std::uint8_t count = 0;
  std::array<std::uint8_t, 4> places{};
};

inline constexpr std::array<Pieces, 256> kPieces = [] {
  std::array<Pieces, 256> table{};
  for (unsigned link = 0; link < 256; ++link) {
    const auto has = [link](unsigned place) { return (link >> place % 8 & 1) != 0; };
    Pieces& pieces = table[link];
    for (unsigned place = 0; place < 8; ++place) {
      if (!has(place) || has(place + 7)) continue;
      pieces.places[pieces.count++] = place % 2 == 1 && has(place + 1) ? (place + 1) % 8 : place;
    }
  }
  return table;
}();

/// Values that may be read or written past the end of an array, so that no loop needs a scalar tail.
inline constexpr int kOverhang = 64;

/// An image whose values someone else owns.
struct Plane {
  OrderedValues values;
  int width;
  int height;
};

/// Fills one link a pixel. `links` needs room for the overhang.
void find_links(const Plane& plane, const PersistenceOptions& options, Link* links);

enum class Critical {
  minimum,  ///< Its link is empty.
  saddle,   ///< Its link has several pieces. No other pixel can join two components.
  maximum,  ///< Its link is the whole ring.
};

/// The pixels of one kind, in order of index. `links` needs room for the overhang.
std::vector<PixelIndex> find_critical(std::span<const Link> links, Critical kind);

/// Points each pixel at a pixel of its component that comes before it, or at itself where there is none.
/// With an `outside`, time runs backwards, the components are
/// those of the complement, and the border points at `outside`.
/// `parents` needs room for a row and one pixel before it, and for the overhang.
void point_downhill(const Link* links, int width, int height, std::optional<PixelIndex> outside,
                    PixelIndex* parents);

}  // namespace topoprint::topology
