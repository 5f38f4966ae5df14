#include "topology/distance/sliced.hpp"

#include <bit>

#include "base/parallel.hpp"
#include "base/portable_math.hpp"
#include "topology/entry_order.hpp"

namespace topoprint::topology {
namespace {

struct Shadow {
  double place = kUnreached;
  int count = 0;  ///< Negative on the second diagram's side.
  std::int32_t key = 0;
};

/// Sorts all but the last, which ends both lists. A radix sort on 64 or more steps for each shadow leaves few
/// to compare, and is five times as fast as comparing all.
void sort_shadows(std::vector<Shadow>& all, std::vector<Shadow>& spare) {
  const std::span shadows(all.data(), all.size() - 1);
  double low = kUnreached, high = -kUnreached;
  for (const Shadow& shadow : shadows) {
    low = std::min(low, shadow.place);
    high = std::max(high, shadow.place);
  }
  const double steps_per_unit = (64.0 * std::bit_ceil(shadows.size()) - 1) / std::max(high - low, 1e-280);
  for (Shadow& shadow : shadows)
    shadow.key = static_cast<std::int32_t>((shadow.place - low) * steps_per_unit);
  if (sort_by_key<Shadow>(shadows, spare).data() != all.data()) all.swap(spare);
  refine_ties<Shadow>({all.data(), shadows.size()}, [](const Shadow& shadow) { return shadow.place; });
}

/// Each gap between neighbours is crossed by the surplus of all that lie before it.
double cost_of_moving(const Shadow* first, const Shadow* second, std::size_t count) {
  double cost = 0, last = std::min(first->place, second->place);
  for (int surplus = 0; count > 0; --count) {
    const std::ptrdiff_t from_first = first->place <= second->place ? 1 : 0;  // A coin toss, so no branch.
    const Shadow& next = *std::array{second, first}[from_first];
    first += from_first;
    second += 1 - from_first;
    cost += std::abs(surplus) * (next.place - last);
    last = next.place;
    surplus += next.count;
  }
  return cost;
}

}  // namespace

double sliced_distance(const Points& a, const Points& b, int directions, const Execution& execution) {
  std::vector<Site> sites = a.sites;
  for (const Site& site : b.sites) sites.push_back({site.birth, site.death, -site.count});
  const std::size_t count = sites.size();
  std::vector<Shadow> middles(count + 1), own = middles, of_diagonal = middles, spare = middles;
  // Points on the diagonal keep their order in every direction, or reverse it.
  for (std::size_t i = 0; i < count; ++i)
    middles[i] = {(sites[i].birth + sites[i].death) / 2, -sites[i].count};
  sort_shadows(middles, spare);

  double total = 0;
  for (int direction = 0; direction < directions; ++direction) {
    stop_if_cancelled(execution);
    const double angle = std::numbers::pi * (static_cast<double>(direction) / directions - 0.5);
    const double x = portable::cos(angle), y = portable::sin(angle);
    for (std::size_t i = 0; i < count; ++i) {
      own[i] = {x * sites[i].birth + y * sites[i].death, sites[i].count};
      of_diagonal[x + y < 0 ? count - 1 - i : i] = {(x + y) * middles[i].place, middles[i].count};
    }
    sort_shadows(own, spare);
    total += cost_of_moving(own.data(), of_diagonal.data(), 2 * count);
  }
  return total / directions;
}

}  // namespace topoprint::topology
