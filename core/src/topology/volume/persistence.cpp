#include "topology/volume/persistence.hpp"

#include "topology/ranks.hpp"
#include "topology/volume/pairing.hpp"
#include "topology/work_array.hpp"

namespace topoprint::topology {
namespace {

template <class T>
KeySource keys_of(std::span<const T> values, bool descending) {
  using Narrow = std::conditional_t<sizeof(T) == 8, float, T>;
  if constexpr (sizeof(T) == 8) {
    if (std::ranges::any_of(values, [](double value) { return static_cast<float>(value) != value; })) {
      const auto exact = [values](std::size_t i) { return EntryKey<double>(false)(values[i]); };
      return [ranks = ranks_of(values, exact), descending](std::size_t first, std::span<std::int32_t> keys) {
        std::ranges::transform(std::span(ranks).subspan(first, keys.size()), keys.begin(),
                               EntryKey<std::int32_t>(descending));
      };
    }
  }
  return [values, key = EntryKey<Narrow>(descending)](std::size_t first, std::span<std::int32_t> keys) {
    std::ranges::transform(values.subspan(first, keys.size()), keys.begin(),
                           [key](T value) { return key(static_cast<Narrow>(value)); });
  };
}

}  // namespace

Persistence volume_persistence(const OrderedValues& values, const ArrayShape& shape,
                               const PersistenceOptions& options) {
  const bool reversed = options.complex == Complex::cubical;
  const Gradient gradient(std::visit([&](auto all) { return keys_of(all, options.superlevel); }, values),
                          shape, reversed);
  const auto room = work_array<std::int32_t>(3 * gradient.size());
  const std::span scratch(room.get(), 3 * gradient.size());
  Merges edges, squares;
  if (options.loops || (reversed ? options.voids : options.components))
    edges = merge_along_edges(gradient, scratch);
  if (options.loops || (reversed ? options.components : options.voids))
    squares = merge_across_squares(gradient, scratch);

  const auto diagram_of = [&](const std::vector<VertexPair>& pairs) {
    Diagram diagram;
    reserve_large(diagram, pairs.size() + 1);
    for (const VertexPair pair : pairs) {
      const std::uint32_t birth = gradient.voxel(reversed ? pair.death : pair.birth);
      const std::uint32_t death = gradient.voxel(reversed ? pair.birth : pair.death);
      diagram.push_back({value_at(values, birth), value_at(values, death), birth, death});
    }
    return diagram;
  };
  Persistence result;
  if (options.components) {
    const Merges& merges = reversed ? squares : edges;
    result.h0 = diagram_of(merges.pairs);
    const std::uint32_t oldest = gradient.voxel(merges.survivor);
    result.h0.push_back({value_at(values, oldest), never(options.superlevel), oldest});
  }
  if (options.loops) result.h1 = diagram_of(reduce_loops(gradient, edges, squares, scratch));
  if (options.voids) result.h2 = diagram_of((reversed ? edges : squares).pairs);
  return result;
}

}  // namespace topoprint::topology
