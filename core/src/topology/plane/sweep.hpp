#pragma once

#include <vector>

#include "topology/elder_rule.hpp"
#include "topology/plane/links.hpp"

namespace topoprint::topology {

/// An image with its links.
struct Survey {
  Plane plane;
  bool superlevel;
  std::span<const Link> links;
  double origin;  ///< A finite value near the image's. The key of a double is that of its distance from this.

  /// Calls `use` with a function from a pixel to its key, which rises in the order of entry, or (`reversed`)
  /// falls. Doubles that differ may share a key.
  void with_keys(bool reversed, const auto& use) const {
    std::visit(
        [&]<class T>(std::span<const T> values) {
          using Narrow = std::conditional_t<sizeof(T) == 8, float, T>;
          use([=, key = EntryKey<Narrow>(superlevel != reversed), origin = origin](PixelIndex pixel) {
            return key(static_cast<Narrow>(sizeof(T) == 8 ? values[pixel] - origin : values[pixel]));
          });
        },
        plane.values);
  }
};

/// Finds the components of the set, from its minima, or (`dual`) its loops.
///
/// A loop of the set surrounds a component of its complement (planar duality), so loops are found as
/// components are, from the maxima, with time reversed and the outside as the oldest basin of all.
class Sweep {
 public:
  Sweep(const Survey& survey, bool dual);

  /// How many numbers `plant` needs.
  [[nodiscard]] std::size_t room_to_plant() const;
  /// Points every pixel towards its basin. `room` stays in use until the last `advance`.
  void plant(PixelIndex* room);

  /// How many joins `advance` needs for these saddles.
  static std::size_t room_to_advance(const Survey& survey, std::span<const PixelIndex> saddles);
  /// Takes some saddles, given in order of index, none of which comes before one already taken. Leaves in
  /// the list those that closed a cycle: no other can join anything in the opposite sweep.
  void advance(std::vector<PixelIndex>& saddles, std::span<Join> room);

  Diagram finish() &&;

 private:
  std::size_t list_joins(std::span<const PixelIndex> saddles, Join* joins);
  std::span<Join> sort_and_merge(std::span<Join> joins, std::span<Join> spare);
  void add_pairs(std::span<Join> deaths);
  void mark(PixelIndex saddle, bool closed) {
    closed_[saddle >> 6] |= std::uint64_t{closed} << (saddle & 63);
  }

  const Survey& survey_;
  bool dual_;
  std::vector<PixelIndex> extrema_;  ///< In the order that ties enter. Basin n flows to the n-th.
  PixelIndex first_basin_;           ///< A pixel's parents lead to this, plus the number of its basin.
  PixelIndex* parents_ = nullptr;
  std::vector<Basin> forest_;
  std::vector<std::uint64_t> closed_;  ///< A bit for each pixel: whether it closed a cycle.
  Diagram diagram_;
};

}  // namespace topoprint::topology
