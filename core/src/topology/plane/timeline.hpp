#pragma once

#include "topology/elder_rule.hpp"
#include "topology/plane/links.hpp"

namespace topoprint::topology {

/// A saddle, with the extremum whose basin meets an older one there.
struct Death : KeyedPixel {
  KeyedPixel extremum;
};

/// The order in which a sweep meets an image's pixels, and all else that depends on the type of its values.
///
/// A loop of the set surrounds a component of its complement (planar duality). So the `dual` sweep finds
/// loops as components are found: from the maxima, with time reversed, and the outside as the oldest basin.
class Timeline {
 public:
  Timeline(const Plane& plane, bool superlevel, bool dual);

  [[nodiscard]] bool dual() const { return dual_; }
  /// Whether values that differ may share a key, as doubles do.
  [[nodiscard]] bool coarse() const { return doubles_ != nullptr; }

  /// Keys rise with time. Those of the dual sweep are the others with every bit flipped.
  void give_keys(std::span<KeyedPixel> pixels) const;

  /// Sorts the joins in time, and applies the elder rule to them. They come in the order that ties enter, and
  /// name their saddles and basins by place in these lists. The result is in `joins` or in `spare`.
  std::span<Join> merge(std::span<Join> joins, std::span<Join> spare, std::span<const KeyedPixel> saddles,
                        std::span<const KeyedPixel> extrema, std::span<Basin> forest) const;

  /// The same sort, by the deaths' saddles.
  [[nodiscard]] std::span<Death> sort(std::span<Death> deaths, std::span<Death> spare) const;

  void add_pairs(std::span<const Death> deaths, Diagram& diagram) const;

 private:
  [[nodiscard]] double exact(PixelIndex pixel) const {
    return descending_ ? -doubles_[pixel] : doubles_[pixel];
  }

  OrderedValues values_;
  const double* doubles_ = nullptr;
  bool dual_, descending_;
  double origin_ = 0;  ///< The key of a double is that of its distance from this, as a float.
};

}  // namespace topoprint::topology
