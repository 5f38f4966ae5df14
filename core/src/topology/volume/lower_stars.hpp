#pragma once

#include <array>
#include <cstdint>
#include <vector>

// The lower star of a vertex holds the cells whose latest vertex it is. They all enter at one value, so any
// that can be cancelled against each other leave the diagram as it was.
namespace topoprint::topology {

/// One of the 3x3x3 places around a vertex: (dx + 1) + 3 (dy + 1) + 9 (dz + 1). It also names the cell that
/// reaches from the vertex to there, whose dimension is the number of its steps that are not 0.
using Place = std::uint8_t;
inline constexpr int kPlaces = 27;
inline constexpr Place kCentre = 13;
inline constexpr std::array<int, 3> kPlaceStrides{1, 3, 9};

/// The step to a place along one axis: −1, 0 or 1.
constexpr int step_along(int axis, int place) { return place / kPlaceStrides[axis] % 3 - 1; }

constexpr int dimension_at(int place) {
  return (step_along(0, place) & 1) + (step_along(1, place) & 1) + (step_along(2, place) & 1);
}

/// From the places that enter no later than the vertex, one bit each, to the cells of its lower star.
constexpr std::uint32_t cells_within(std::uint32_t places) {
  constexpr std::array<std::uint32_t, 3> kMiddlePlanes{0222222222, 0070070070, 0000777000};
  for (int axis = 0; axis < 3; ++axis) {
    const std::uint32_t middle = places & kMiddlePlanes[axis];
    places &= middle | middle << kPlaceStrides[axis] | middle >> kPlaceStrides[axis];
  }
  return places;
}

/// Where the gradient leads from a cell: nowhere, or 1 to 6 for −x, +x, −y, +y, −z and +z.
using Arrow = unsigned;
inline constexpr Arrow kNoArrow = 0, kLastArrow = 6;
inline constexpr int kArrowBits = 3;

/// The arrows of the five cells whose corner of lowest index is one vertex. That of an edge points across
/// the square that it is paired with, and that of a cube through the face that it is paired with.
using Arrows = std::uint16_t;
enum class Holder { x_edge, y_edge, z_edge, vertex, cube };

constexpr Arrow arrow_of(Holder holder, Arrows arrows) {
  return arrows >> kArrowBits * static_cast<int>(holder) & 7U;
}

/// A lower star, with each cell paired to a face or a coface where that is possible (Robins, Wood and
/// Sheppard, 2011). The cells left over are critical.
struct alignas(32) LowerStar {
  std::uint32_t cells = 0;
  std::uint8_t critical_count = 0;
  std::array<Place, 7> critical{};  ///< In order of entry.
  /// What it adds to the `Arrows` of the vertex at (−i, −j, −k) from its own: part j + 2 k of `arrows[i]`.
  std::array<std::uint64_t, 2> arrows{};
};

/// All 15,935 lower stars that a vertex of a cubic grid can have.
class LowerStars {
 public:
  static const LowerStars& table();

  /// `cells` comes from `cells_within`.
  [[nodiscard]] const LowerStar& find(std::uint32_t cells) const {
    std::uint16_t slot = slot_of(cells);
    while (stars_[slots_[slot]].cells != cells) ++slot;
    return stars_[slots_[slot]];
  }

 private:
  LowerStars();
  void add_all(std::uint32_t cells, int next);
  static std::uint16_t slot_of(std::uint32_t cells) { return cells * 0x9e3779b1U >> 16; }

  std::vector<LowerStar> stars_;      ///< The first is empty, and marks a free slot.
  std::vector<std::uint16_t> slots_;  ///< A hash table, with a slot for every 16-bit number.
};

}  // namespace topoprint::topology
