#include "topoprint/topology/distance.hpp"

#include <array>
#include <tuple>

#include "topology/checks.hpp"
#include "topology/matching.hpp"

namespace topoprint {
namespace {

using namespace topology;

auto place_of(const Site& site) { return std::pair(site.birth, site.death); }

/// A diagram, sorted, with its repeated points counted and its endless pairs set apart.
struct Points {
  std::vector<Site> sites;
  std::array<std::vector<double>, 2> endless_births;  ///< Of sublevel pairs, and of superlevel ones.

  explicit Points(const Diagram& diagram) {
    require_at_most(diagram.size(), limits::kExactWassersteinPoints, "points in a diagram");
    check_diagram(diagram);
    std::vector<std::pair<float, float>> bars;
    bars.reserve(diagram.size());
    for (const auto& pair : diagram) bars.emplace_back(pair.birth, pair.death);
    std::ranges::sort(bars);
    for (const auto& [birth, death] : bars) {
      if (std::isinf(death)) {
        endless_births[death < 0 ? 1 : 0].push_back(birth);
      } else if (!sites.empty() && sites.back().birth == birth && sites.back().death == death) {
        ++sites.back().count;
      } else if (birth != death) {
        sites.push_back({birth, death, 1});
      }
    }
  }
};

/// On a line, matching in sorted order is best for every order of distance.
std::vector<Steps> match_endless(const Points& a, const Points& b) {
  std::vector<Steps> steps;
  for (const int side : {0, 1}) {
    const auto &from = a.endless_births[side], &to = b.endless_births[side];
    if (from.size() != to.size()) return {{kUnreached, 1}};
    for (std::size_t i = 0; i < from.size(); ++i) steps.push_back({std::abs(from[i] - to[i]), 1});
  }
  return steps;
}

double bottleneck_of(const Points& a, const Points& b) {
  double length = 0;
  for (const Steps& steps : match_endless(a, b)) length = std::max(length, steps.length);
  // If one matching covers the long bars of `a` and another those of `b`, some matching covers both
  // (Mendelsohn and Dulmage), so each side can be solved alone.
  return covering_length(b.sites, a.sites, covering_length(a.sites, b.sites, length));
}

/// At order 1 the triangle inequality lets the points that both diagrams have stay where they are.
void cancel_shared_points(std::vector<Site>& a, std::vector<Site>& b) {
  auto other = b.begin();
  for (Site& site : a) {
    while (other != b.end() && place_of(*other) < place_of(site)) ++other;
    if (other == b.end() || place_of(*other) != place_of(site)) continue;
    const int shared = std::min(site.count, other->count);
    site.count -= shared;
    other->count -= shared;
  }
  for (auto* sites : {&a, &b}) std::erase_if(*sites, [](const Site& site) { return site.count == 0; });
}

}  // namespace

double bottleneck_distance(const Diagram& a, const Diagram& b) { return bottleneck_of(Points(a), Points(b)); }

double wasserstein_distance(const Diagram& a, const Diagram& b, double order) {
  require(order >= 1, "the order of a wasserstein distance must be at least 1");
  Points from(a), to(b);
  const double bottleneck = bottleneck_of(from, to);
  if (bottleneck == 0 || std::isinf(bottleneck) || std::isinf(order)) return bottleneck;
  // In units of the bottleneck distance, the cheapest matching costs between 1 and the number of points, so
  // no order can overflow the costs. Order 1 cannot anyway, and keeps its sums of whole numbers exact.
  const double unit = order == 1 ? 1 : bottleneck;
  const double ceiling = static_cast<double>(a.size() + b.size() + 1) * (bottleneck / unit);
  if (order == 1) cancel_shared_points(from.sites, to.sites);

  // One order for the two sides, so that swapping the diagrams cannot change the rounding.
  const auto key = [](const Site& site) { return std::tuple(site.birth, site.death, site.count); };
  const bool swapped = from.sites.size() != to.sites.size()
                           ? from.sites.size() > to.sites.size()
                           : std::ranges::lexicographical_compare(to.sites, from.sites, {}, key, key);
  if (swapped) std::swap(from, to);

  double total = 0;
  const auto add = [&](const std::vector<Steps>& matching) {
    for (const auto& [length, count] : matching) total += count * std::pow(length / unit, order);
  };
  add(match_endless(from, to));
  add(cheapest_matching(std::move(from.sites), std::move(to.sites), {order, 1 / unit}, ceiling));
  return unit * std::pow(total, 1 / order);
}

}  // namespace topoprint
