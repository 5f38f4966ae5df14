#include "topoprint/topology/distance.hpp"

#include <tuple>
#include <utility>

#include "base/parallel.hpp"
#include "topology/checks.hpp"
#include "topology/distance/matchings.hpp"
#include "topology/distance/sliced.hpp"

namespace topoprint {
namespace {

using namespace topology;

/// Up to this many distinct points, the exact Wasserstein distance is as quick as one within 1%.
constexpr std::size_t kFewPoints = 1'000;
constexpr double kLeastRelativeError = 1e-6;
constexpr int kMostDirections = 10'000;

/// For each pair of one diagram, its partner in the other, or `kDiagonal`.
using Partners = std::vector<int>;

void check(const DistanceOptions& options) {
  require(options.order >= 1, "the order of a wasserstein distance must be at least 1");
  require(options.relative_error == 0 ||
              (options.relative_error >= kLeastRelativeError && options.relative_error <= 1),
          "the relative error must be 0, for an exact distance, or from 0.000001 to 1");
  require(options.directions >= 1 && options.directions <= kMostDirections,
          "the number of directions must be from 1 to 10000");
}

/// The order of the sum over a matching's steps, and over dimensions.
double order_of(const DistanceOptions& options) {
  return options.metric == DiagramMetric::bottleneck ? kUnreached
         : options.metric == DiagramMetric::sliced   ? 1
                                                     : options.order;
}

/// (Σ length^order)^(1 / order). Measured against the longest, no order overflows.
double norm_of(std::span<const double> lengths, double order) {
  const double longest = lengths.empty() ? 0 : std::ranges::max(lengths);
  if (std::isinf(order) || longest == 0 || std::isinf(longest)) return longest;
  // Order 1 cannot overflow, and keeps its sums of whole numbers exact.
  const StepCost cost{.order = order};
  double total = 0;
  for (const double length : lengths) total += cost.of(order == 1 ? length : length / longest);
  return order == 1 ? total : longest * std::pow(total, 1 / order);
}

/// On a line, matching in sorted order is best for every order of distance.
std::vector<MatchedPairs> match_endless(const Points& a, const Points& b) {
  std::vector<MatchedPairs> steps;
  for (std::size_t kind = 0; kind < a.endless.size(); ++kind) {
    const auto &from = a.endless[kind], &to = b.endless[kind];
    for (std::size_t i = 0; i < std::max(from.size(), to.size()); ++i) {
      MatchedPairs step{i < from.size() ? from[i] : kDiagonal, i < to.size() ? to[i] : kDiagonal, kUnreached};
      if (step.a != kDiagonal && step.b != kDiagonal) {
        step.length = std::abs(finite_end(a.diagram[step.a]) - finite_end(b.diagram[step.b]));
      }
      steps.push_back(step);
    }
  }
  return steps;
}

std::vector<double> lengths_of(const std::vector<MatchedPairs>& steps) {
  std::vector<double> lengths(steps.size());
  std::ranges::transform(steps, lengths.begin(), &MatchedPairs::length);
  return lengths;
}

/// Deals out the pairs of each site to its steps.
Partners partners_of(const std::vector<Steps>& steps, const Points& sources, const Points& targets) {
  Partners partners(sources.diagram.size(), kDiagonal);
  std::vector<int> sent(sources.order.size()), received(targets.order.size());
  for (const auto [source, target, count] : steps) {
    for (int i = 0; i < count; ++i)
      partners[sources.order[source + sent[source]++]] = targets.order[target + received[target]++];
  }
  return partners;
}

/// If one matching covers the long bars of `a` and another those of `b`, some matching covers both
/// (Mendelsohn and Dulmage), so each side can be solved alone. The second's length is that of both.
std::array<Cover, 2> cover_both(const Points& a, const Points& b, const StepCost& step, double slack,
                                const Execution& execution) {
  Cover first = cover_sources(a.sites, b.sites, step, 0, slack, execution);
  Cover second = cover_sources(b.sites, a.sites, step, first.length, slack, execution);
  return {std::move(first), std::move(second)};
}

Partners bottleneck_partners(const Points& a, const Points& b, const StepCost& step,
                             const Execution& execution) {
  const auto covers = cover_both(a, b, step, 0, execution);
  Partners partners = partners_of(covers[0].steps, a, b);
  const Partners wanted = partners_of(covers[1].steps, b, a);
  std::vector<bool> taken(wanted.size());
  for (const int partner : partners) {
    if (partner != kDiagonal) taken[partner] = true;
  }
  // A long bar of `b` that is left out takes its own choice, and so in turn does the one that it displaces.
  for (int start = 0; start < std::ssize(wanted); ++start) {
    if (taken[start]) continue;
    for (int next = start; next != kDiagonal && wanted[next] != kDiagonal;)
      next = std::exchange(partners[wanted[next]], next);
  }
  return partners;
}

/// At order 1 the triangle inequality lets the points that both diagrams have stay where they are.
std::vector<Steps> cancel_shared_points(std::vector<Site>& a, std::vector<Site>& b) {
  const auto place_of = [](const Site& site) { return std::pair(site.birth, site.death); };
  std::vector<Steps> steps;
  auto other = b.begin();
  for (Site& site : a) {
    while (other != b.end() && place_of(*other) < place_of(site)) ++other;
    if (other == b.end() || place_of(*other) != place_of(site)) continue;
    const int shared = std::min(site.count, other->count);
    steps.push_back({site.id, other->id, shared});
    site.count -= shared;
    other->count -= shared;
  }
  for (auto* sites : {&a, &b}) std::erase_if(*sites, [](const Site& site) { return site.count == 0; });
  return steps;
}

Partners wasserstein_partners(const Points& a, const Points& b, const DistanceOptions& options,
                              const Execution& execution) {
  StepCost step{options.ground == GroundMetric::euclidean, options.order};
  std::vector<Site> sources = a.sites, targets = b.sites;
  std::vector<Steps> steps;
  if (step.order == 1) steps = cancel_shared_points(sources, targets);
  const std::size_t distinct = std::max(sources.size(), targets.size());
  if (options.relative_error == 0 && distinct > limits::kExactWassersteinPoints) {
    throw Error(ErrorCode::limit_exceeded, std::to_string(distinct) +
                                               " distinct points are over the limit of " +
                                               std::to_string(limits::kExactWassersteinPoints) +
                                               " for an exact wasserstein distance; allow a relative error "
                                               "(--relative-error 0.01), or raise the least persistence");
  }
  // In units of about the bottleneck distance, the cheapest matching costs between 1 / e and the number of
  // points, so no order can overflow the costs.
  const auto covers = cover_both(a, b, step, 1 / step.order, execution);
  if (covers[1].length < std::numeric_limits<double>::min()) return partners_of(covers[0].steps, a, b);
  const bool exact = options.relative_error == 0 || distinct <= kFewPoints;
  if (step.order != 1 || !exact) step.scale = 1 / covers[1].length;
  const double ceiling = static_cast<double>(a.order.size() + b.order.size() + 1) * step.of(covers[1].length);
  const auto rest = exact
                        ? cheapest_matching(std::move(sources), std::move(targets), step, ceiling, execution)
                        : auction_matching(sources, targets, step, ceiling,
                                           std::pow(1 + options.relative_error, step.order), execution);
  steps.insert(steps.end(), rest.begin(), rest.end());
  return partners_of(steps, a, b);
}

DiagramMatching match(const Points& a, const Points& b, const DistanceOptions& options,
                      const Execution& execution) {
  const StepCost step{options.ground == GroundMetric::euclidean};
  const Partners partners = std::isinf(order_of(options)) ? bottleneck_partners(a, b, step, execution)
                                                          : wasserstein_partners(a, b, options, execution);
  DiagramMatching matching{.steps = match_endless(a, b)};
  const auto site_of = [](const Points& points, int index) {
    return Site{points.diagram[index].birth, points.diagram[index].death};
  };
  std::vector<bool> taken(b.diagram.size());
  for (const int i : a.order) {
    const int j = partners[i];
    if (j != kDiagonal) taken[j] = true;
    matching.steps.push_back(
        {i, j,
         j == kDiagonal ? step.to_diagonal(site_of(a, i)) : step.between(site_of(a, i), site_of(b, j))});
  }
  for (const int j : b.order) {
    if (!taken[j]) matching.steps.push_back({kDiagonal, j, step.to_diagonal(site_of(b, j))});
  }
  matching.distance = norm_of(lengths_of(matching.steps), order_of(options));
  return matching;
}

/// One order for the two sides, so that swapping the diagrams cannot change the rounding.
bool is_swapped(const Points& a, const Points& b) {
  const auto key = [](const Site& site) { return std::tuple(site.birth, site.death, site.count); };
  return a.sites.size() != b.sites.size()
             ? a.sites.size() > b.sites.size()
             : std::ranges::lexicographical_compare(b.sites, a.sites, {}, key, key);
}

}  // namespace

double diagram_distance(const Diagram& a, const Diagram& b, const DistanceOptions& options,
                        const Execution& execution) {
  check(options);
  const Points from(a), to(b);
  const double endless = norm_of(lengths_of(match_endless(from, to)), order_of(options));
  if (std::isinf(endless)) return endless;
  if (options.metric == DiagramMetric::sliced)
    return endless + sliced_distance(from, to, options.directions, execution);
  if (std::isinf(order_of(options))) {
    return std::max(
        endless, cover_both(from, to, {options.ground == GroundMetric::euclidean}, 0, execution)[1].length);
  }
  return (is_swapped(from, to) ? match(to, from, options, execution) : match(from, to, options, execution))
      .distance;
}

DiagramMatching match_diagrams(const Diagram& a, const Diagram& b, const DistanceOptions& options,
                               const Execution& execution) {
  check(options);
  require(options.metric != DiagramMetric::sliced,
          "the sliced distance has no one matching; choose bottleneck or wasserstein");
  const Points from(a), to(b);
  if (!is_swapped(from, to)) return match(from, to, options, execution);
  DiagramMatching matching = match(to, from, options, execution);
  for (MatchedPairs& step : matching.steps) std::swap(step.a, step.b);
  return matching;
}

double bottleneck_distance(const Diagram& a, const Diagram& b) { return diagram_distance(a, b); }

double wasserstein_distance(const Diagram& a, const Diagram& b, double order) {
  return diagram_distance(a, b, {.metric = DiagramMetric::wasserstein, .order = order});
}

double combine_distances(std::span<const double> by_dimension, const DistanceOptions& options) {
  return norm_of(by_dimension, order_of(options));
}

Grid<double> distance_matrix(std::span<const Persistence> all, std::optional<int> dimension,
                             const DistanceOptions& options, const Execution& execution) {
  check(options);
  require_at_most(all.size(), limits::kBenchmarkImages, "diagrams in a matrix of distances");
  Grid<double> matrix(static_cast<int>(all.size()), static_cast<int>(all.size()));
  parallel_for(matrix.size(), execution, "Comparing", [&](std::size_t entry) {
    const auto [x, y] = matrix.pixel_at(entry);
    if (x <= y) return;
    std::vector<double> parts;
    for (int k = dimension.value_or(0); k <= dimension.value_or(2); ++k)
      parts.push_back(diagram_distance(all[y][k], all[x][k], options, execution));
    matrix(x, y) = matrix(y, x) = combine_distances(parts, options);
  });
  return matrix;
}

}  // namespace topoprint
