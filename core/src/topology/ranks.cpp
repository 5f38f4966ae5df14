#include "topology/ranks.hpp"

#include <cmath>

#include "topology/entry_order.hpp"
#include "topology/work_array.hpp"

namespace topoprint::topology {

std::vector<std::int32_t> ranks_of(std::span<const double> rounded,
                                   const std::function<std::int64_t(std::size_t)>& exact) {
  struct Item {
    std::int32_t key;
    std::uint32_t index;
  };
  const std::size_t count = rounded.size();
  const auto room = work_array<Item>(2 * count);
  // Measured from one of the values, few differ by less than a float can tell.
  const auto finite = std::ranges::find_if(rounded, [](double value) { return std::isfinite(value); });
  const double origin = finite == rounded.end() ? 0 : *finite;
  for (std::uint32_t i = 0; i < count; ++i)
    room[i] = {EntryKey<float>(false)(static_cast<float>(rounded[i] - origin)), i};
  const std::span items = sort_by_key<Item>({room.get(), count}, {room.get() + count, count});
  refine_ties(items, [&](Item item) { return exact(item.index); });

  std::vector<std::int32_t> ranks(count);
  for (std::int32_t i = 1, rank = 0; i < std::ssize(items); ++i) {
    const Item before = items[i - 1], item = items[i];
    rank += item.key != before.key || exact(item.index) != exact(before.index) ? 1 : 0;
    ranks[item.index] = rank;
  }
  return ranks;
}

}  // namespace topoprint::topology
