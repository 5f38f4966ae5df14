#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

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
  std::array<std::uint8_t, 4> places;
  int count;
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

/// A pixel, and the key of its time.
struct KeyedPixel {
  std::int32_t key;
  PixelIndex pixel;
};

/// An image whose values someone else owns.
struct Plane {
  OrderedValues values;
  int width;
  int height;
};

/// The kinds of pixel that change the topology.
using Critical = int;
inline constexpr Critical kMinimum = 0;  ///< Its link is empty.
inline constexpr Critical kMaximum = 1;  ///< Its link is the whole ring.
inline constexpr Critical kSaddle = 2;   ///< Its link has several pieces. No other can join two components.

/// Some whole rows of an image.
struct Band {
  int width = 0;
  PixelIndex first = 0;
  int pixels = 0;
  bool has_above = false, has_below = false;  ///< Whether the image goes on there.

  // What `find_links` finds:
  const Link* links = nullptr;
  std::array<std::span<const std::uint64_t>, 3> marks;  ///< For each `Critical`, a bit a pixel.
  std::array<std::size_t, 3> counts{};                  ///< For each `Critical`.
  std::size_t crowded_saddles = 0;                      ///< Those with three or four pieces.

  [[nodiscard]] std::size_t mark_words() const { return pixels / 64 + 1; }
  /// The room that `find_links` needs, in words.
  [[nodiscard]] std::size_t words() const { return 3 * mark_words() + (pixels + width) / 8 + kOverhang; }
};

/// The band's links and marks will lie in `room`.
void find_links(const Plane& plane, const PersistenceOptions& options, Band& band, std::uint64_t* room);

/// Writes the band's pixels of one kind, in order of index, and up to `kListOverhang` items of rubbish.
void list_critical(const Band& band, Critical kind, KeyedPixel* pixels);
inline constexpr int kListOverhang = 8;

/// Points each pixel at a pixel of its component that comes before it, or at itself where there is none.
/// With an `outside`, time runs backwards, the components are
/// those of the complement, and the border points at `outside`.
/// `parents` needs room for a row and one pixel before it, and for the overhang.
void point_downhill(const Link* links, int width, int height, std::optional<PixelIndex> outside,
                    PixelIndex* parents);

}  // namespace topoprint::topology
