#include "topology/distance/points.hpp"

#include "topology/checks.hpp"
#include "topology/entry_order.hpp"

namespace topoprint::topology {
namespace {

constexpr double kLargestValue = 1e150;  // Its square is finite.

}  // namespace

Points::Points(const Diagram& pairs) : diagram(pairs) {
  require_at_most(diagram.size(), limits::kDistancePoints, "points in a diagram");
  check_diagram(diagram);
  // A radix sort by death and then by birth, as floats, leaves only doubles that a float confuses to compare.
  struct Item {
    std::int32_t key;
    int index;
  };
  std::vector<Item> items(diagram.size()), spare(diagram.size());
  for (int i = 0; i < std::ssize(items); ++i) items[i].index = i;
  for (const auto end : {&PersistencePair::death, &PersistencePair::birth}) {
    for (Item& item : items) item.key = EntryKey<float>(false)(static_cast<float>(diagram[item.index].*end));
    if (sort_by_key<Item>(items, spare).data() != items.data()) items.swap(spare);
  }
  refine_ties<Item>(
      items, [&](Item item) { return std::pair(diagram[item.index].birth, diagram[item.index].death); });
  sites.reserve(diagram.size());
  for (const auto [key, index] : items)
    sites.push_back({diagram[index].birth, diagram[index].death, 1, index});
  const auto kind_of = [](double end) { return std::isfinite(end) ? 0 : end < 0 ? 1 : 2; };
  const auto is_usable = [](double end) { return std::isinf(end) || std::abs(end) <= kLargestValue; };
  order.reserve(sites.size());
  std::size_t distinct = 0;
  for (const Site pair : sites) {
    require(is_usable(pair.birth) && is_usable(pair.death),
            "a distance needs births and deaths within 1e150 of 0");
    if (const int kind = 3 * kind_of(pair.birth) + kind_of(pair.death)) {
      endless[kind].push_back(pair.id);
      continue;
    }
    if (distinct > 0 && sites[distinct - 1].birth == pair.birth && sites[distinct - 1].death == pair.death) {
      ++sites[distinct - 1].count;
    } else if (pair.birth != pair.death) {
      sites[distinct++] = {pair.birth, pair.death, 1, static_cast<int>(order.size())};
    }
    order.push_back(pair.id);
  }
  sites.resize(distinct);
}

double finite_end(const PersistencePair& pair) {
  return std::isfinite(pair.birth) ? pair.birth : std::isfinite(pair.death) ? pair.death : 0;
}

}  // namespace topoprint::topology
