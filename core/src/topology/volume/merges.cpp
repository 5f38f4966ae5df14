#include <algorithm>
#include <utility>

#include "topology/elder_rule.hpp"
#include "topology/entry_order.hpp"
#include "topology/volume/pairing.hpp"
#include "topology/work_array.hpp"

namespace topoprint::topology {
namespace {

/// The two vertices of an edge, or the two cubes that share a square.
std::array<Vertex, 2> sides_of(const Gradient& gradient, Cell saddle, bool is_square) {
  if (!is_square) return {saddle.vertex, saddle.vertex + gradient.step(saddle.place)};
  const Vertex corner = gradient.corner_of(saddle);
  const int across = step_along(0, saddle.place) == 0 ? 0 : step_along(1, saddle.place) == 0 ? 1 : 2;
  return {corner, corner - gradient.stride(across)};
}

/// The number of the basin that each vertex, or each cube, flows to. It is worked out when first needed.
class BasinLabels {
 public:
  BasinLabels(const Gradient& gradient, Holder holder, std::span<const Cell> extrema,
              std::span<std::int32_t> scratch)
      : gradient_(gradient), holder_(holder), labels_(scratch.first(gradient.size())) {
    std::ranges::fill(labels_, kUnknown);
    std::int32_t number = 0;
    for (const Cell extremum : extrema) labels_[gradient.corner_of(extremum)] = ++number;
  }

  std::int32_t operator()(Vertex at) {
    path_.clear();
    while (labels_[at] == kUnknown) {
      const Arrow arrow = gradient_.arrow(holder_, at);
      if (arrow == kNoArrow) labels_[at] = number_of(kOutside);
      path_.push_back(std::exchange(at, at + gradient_.step_of(arrow)));
    }
    const std::int32_t label = labels_[at];
    for (const Vertex passed : path_) labels_[passed] = label;
    return label;
  }

 private:
  static constexpr std::int32_t kUnknown = -1;

  const Gradient& gradient_;
  Holder holder_;
  std::span<std::int32_t> labels_;
  std::vector<Vertex> path_;
};

Merges merge(const Gradient& gradient, bool dual, std::span<std::int32_t> scratch) {
  std::vector<Cell> extrema = gradient.critical(dual ? 3 : 0);
  if (dual) std::ranges::reverse(extrema);
  const auto key_at = [&](Cell cell) { return gradient.key(cell.vertex) ^ (dual ? -1 : 0); };
  std::vector<Basin> forest(extrema.size() + 1, kOutside);
  std::vector<std::int32_t> keys(forest.size());
  for (int number = 1; number < std::ssize(forest); ++number) {
    keys[number] = key_at(extrema[number - 1]);
    forest[number] = basin_of(keys[number], number);
  }

  // The grid is read here, in its own order, so that the merging touches only these short lists.
  const std::vector<Cell>& saddles = gradient.critical(dual ? 2 : 1);
  const std::size_t count = saddles.size();
  const auto room = work_array<Join>(2 * count);
  BasinLabels label(gradient, dual ? Holder::cube : Holder::vertex, extrema, scratch);
  for (std::size_t i = 0; i < count; ++i) {
    const auto [a, b] = sides_of(gradient, saddles[i], dual);
    room[dual ? count - 1 - i : i] = {key_at(saddles[i]), static_cast<std::int32_t>(i), label(a), label(b)};
  }
  const std::span joins = sort_by_key<Join>({room.get(), count}, {room.get() + count, count});
  apply_elder_rule(forest, joins);

  Merges result;
  result.pairs.reserve(extrema.size());
  result.unspent.reserve(count + 1 - extrema.size());
  for (const Join& join : joins) {
    if (join.a == join.b) result.unspent.push_back(join.saddle);
    if (join.a == join.b || keys[join.a] == join.key) continue;
    const Vertex extremum = extrema[join.a - 1].vertex, saddle = saddles[join.saddle].vertex;
    result.pairs.push_back(dual ? VertexPair{saddle, extremum} : VertexPair{extremum, saddle});
  }
  if (const int elder = extrema.empty() ? 0 : find_elder(forest, 1))
    result.survivor = extrema[elder - 1].vertex;
  return result;
}

}  // namespace

Merges merge_along_edges(const Gradient& gradient, std::span<std::int32_t> scratch) {
  return merge(gradient, false, scratch);
}

Merges merge_across_squares(const Gradient& gradient, std::span<std::int32_t> scratch) {
  return merge(gradient, true, scratch);
}

}  // namespace topoprint::topology
