#include <algorithm>

#include "topology/volume/chains.hpp"
#include "topology/volume/pairing.hpp"
#include "topology/work_array.hpp"

namespace topoprint::topology {
namespace {

/// Three times the vertex of lower index, plus the axis.
using Edge = std::int32_t;

/// What each edge equals once the gradient has carried it down: a sum of the edges that open loops.
/// An edge is worked out when it is first needed, and then remembered. Those of the padding, of the
/// gradient's trees and of the joins between trees count for nothing.
class EdgeFlow {
 public:
  EdgeFlow(const Gradient& gradient, const Merges& edges, Chains& chains, std::span<Chains::Id> scratch)
      : gradient_(gradient), chains_(chains), values_(scratch) {
    for (Vertex vertex = 0; vertex < static_cast<Vertex>(gradient.size()); ++vertex) {
      for (int axis = 0; axis < 3; ++axis) {
        const auto arrow = static_cast<int>(gradient.arrow(static_cast<Holder>(axis), vertex));
        values_[3 * vertex + axis] = arrow == kNoArrow ? Chains::kZero : -(8 * axis + arrow);
      }
    }
    for (int axis = 0; axis < 3; ++axis) {
      for (Arrow arrow = 1; arrow <= kLastArrow; ++arrow) {
        const int step = 3 * gradient.step_of(arrow),
                  across = std::min(step, 0) + static_cast<int>(arrow - 1) / 2 - axis;
        detours_[8 * axis + arrow] = {step, across, across + 3 * gradient.stride(axis)};
      }
    }
    Chains::Id loop = 0;
    for (const std::int32_t index : edges.unspent) values_[edge_of(gradient.critical(1)[index])] = ++loop;
    for (int square = 0; square < kPlaces; ++square) {
      if (dimension_at(square) != 2) continue;
      Edge* side = sides_[square].data();
      for (int axis = 0; axis < 3; ++axis) {
        const int step = step_along(axis, square) * kPlaceStrides[axis];
        if (step == 0) continue;
        *side++ = edge_of({0, static_cast<Place>(kCentre + step)});
        *side++ = edge_of({gradient.step(square), static_cast<Place>(kCentre - step)});
      }
    }
  }

  std::array<Chains::Id, 4> boundary(Cell square) {
    std::array<Chains::Id, 4> sides{};
    for (int i = 0; i < 4; ++i) sides[i] = value(3 * square.vertex + sides_[square.place][i]);
    return sides;
  }

 private:
  [[nodiscard]] Edge edge_of(Cell cell) const {
    const int axis = step_along(0, cell.place) != 0 ? 0 : step_along(1, cell.place) != 0 ? 1 : 2;
    return 3 * gradient_.corner_of(cell) + axis;
  }

  Chains::Id value(Edge edge) {
    if (values_[edge] >= 0) return values_[edge];
    for (;;) {
      const auto& detour = detours_[-values_[edge]];
      const Chains::Id a = values_[edge + detour[0]], b = values_[edge + detour[1]],
                       c = values_[edge + detour[2]];
      if ((a | b | c) < 0) {
        pending_.push_back(edge);
        edge += detour[a < 0 ? 0 : b < 0 ? 1 : 2];
        continue;
      }
      values_[edge] = chains_.sum(a, b, c);
      if (pending_.empty()) return values_[edge];
      edge = pending_.back();
      pending_.pop_back();
    }
  }

  const Gradient& gradient_;
  Chains& chains_;
  std::span<Chains::Id> values_;  ///< Until it is known, minus the edge's place in `detours_`.
  /// By axis and arrow, the steps from an edge to the other three of the square that it is paired with.
  std::array<std::array<Edge, 3>, 24> detours_{};
  std::array<std::array<Edge, 4>, kPlaces> sides_{};  ///< Of each square at vertex 0.
  std::vector<Edge> pending_;
};

}  // namespace

std::vector<VertexPair> reduce_loops(const Gradient& gradient, const Merges& edges, const Merges& squares,
                                     std::span<std::int32_t> scratch) {
  Chains chains(edges.unspent.size());
  EdgeFlow flow(gradient, edges, chains, scratch);
  // Boundaries are traced in the grid's order, in which they share cache lines, and then filled in time's.
  std::vector<bool> kills_loop(gradient.critical(2).size());
  for (const std::int32_t index : squares.unspent) kills_loop[index] = true;
  const auto boundaries = work_array<std::array<Chains::Id, 4>>(kills_loop.size());
  for (std::size_t i = 0; i < kills_loop.size(); ++i) {
    if (kills_loop[i]) boundaries[i] = flow.boundary(gradient.critical(2)[i]);
  }

  std::vector<VertexPair> pairs(squares.unspent.size());
  const auto in_turn = work_array<std::array<Chains::Id, 4>>(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const std::int32_t square = squares.unspent[pairs.size() - 1 - i];
    pairs[i].death = gradient.critical(2)[square].vertex;
    in_turn[i] = boundaries[square];
  }
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i].birth = chains.kill(in_turn[i]);
  for (VertexPair& pair : pairs) pair.birth = gradient.critical(1)[edges.unspent[pair.birth - 1]].vertex;
  std::erase_if(pairs, [&](VertexPair pair) { return gradient.key(pair.birth) == gradient.key(pair.death); });
  return pairs;
}

}  // namespace topoprint::topology
