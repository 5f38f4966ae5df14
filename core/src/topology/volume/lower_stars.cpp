#include "topology/volume/lower_stars.hpp"

#include <bit>

namespace topoprint::topology {
namespace {

/// The faces of each cell that hold the central vertex, one bit each.
constexpr auto kFaces = [] {
  std::array<std::uint32_t, kPlaces> faces{};
  for (int place = 0; place < kPlaces; ++place) {
    for (int axis = 0; axis < 3; ++axis) {
      if (const int step = step_along(axis, place))
        faces[place] |= 1U << (place - step * kPlaceStrides[axis]);
    }
  }
  return faces;
}();

/// Faces come before their cofaces. Steps along x come first, so that paths tend to stay in a cache line.
constexpr auto kByDimension = std::to_array<Place>(
    {13, 12, 14, 10, 16, 4, 22, 9, 11, 15, 17, 3, 5, 21, 23, 1, 7, 19, 25, 0, 2, 6, 8, 18, 20, 24, 26});

/// Records where a vertex, an edge or a cube leads. `partner` is the cell itself if it is critical.
void add_arrow(LowerStar& star, Place place, Place partner) {
  const int dimension = dimension_at(place);
  if (dimension == 2 || (dimension == 1 && dimension_at(partner) != 2)) return;
  Arrow arrow = kNoArrow;
  Holder holder = dimension == 0 ? Holder::vertex : Holder::cube;
  int corner = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const int step = step_along(axis, place), turn = step_along(axis, partner) - step;
    if (turn != 0) arrow = 2 * axis + (turn < 0 ? 1 : 2);
    if (step != 0 && dimension == 1) holder = static_cast<Holder>(axis);
    if (step < 0) corner |= 1 << axis;
  }
  star.arrows[corner % 2] |= std::uint64_t{arrow}
                             << (16 * (corner / 2) + kArrowBits * static_cast<int>(holder));
}

/// Takes a cell together with its one missing face while there is such a cell, and else one cell alone.
LowerStar pair_cells(std::uint32_t cells) {
  LowerStar star{.cells = cells};
  std::uint32_t missing = cells;
  const auto enter = [&](Place place, Place partner) {
    missing &= ~(1U << place);
    add_arrow(star, place, partner);
    if (place == partner) star.critical.at(star.critical_count++) = place;
  };
  while (missing != 0) {
    const std::uint32_t before = missing;
    for (const Place place : kByDimension) {
      const std::uint32_t faces = kFaces[place] & missing;
      if ((missing >> place & 1) == 0 || !std::has_single_bit(faces)) continue;
      const auto face = static_cast<Place>(std::countr_zero(faces));
      enter(face, place);
      enter(place, face);
    }
    for (const Place place : kByDimension) {
      if (missing != before) break;
      if ((missing >> place & 1) != 0) enter(place, place);
    }
  }
  return star;
}

}  // namespace

const LowerStars& LowerStars::table() {
  static const LowerStars stars;
  return stars;
}

LowerStars::LowerStars() : stars_(1), slots_(1 << 16) { add_all(1U << kCentre, 1); }

/// Adds the star of these cells, and each that also has some from `kByDimension[next]` on.
void LowerStars::add_all(std::uint32_t cells, int next) {
  std::uint16_t slot = slot_of(cells);
  while (slots_[slot] != 0) ++slot;
  slots_[slot] = static_cast<std::uint16_t>(stars_.size());
  stars_.push_back(pair_cells(cells));
  for (; next < kPlaces; ++next) {
    const Place place = kByDimension[next];
    if ((kFaces[place] & ~cells) == 0) add_all(cells | 1U << place, next + 1);
  }
}

}  // namespace topoprint::topology
