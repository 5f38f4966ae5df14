#pragma once

#include <span>

#include "topoprint/topology/persistence.hpp"

// A matching takes each point to one of the other diagram, or to the diagonal. Endless pairs match only each
// other, so diagrams with different numbers of them are infinitely far apart.
namespace topoprint {

enum class DiagramMetric {
  bottleneck,   ///< The least possible length of a matching's longest step.
  wasserstein,  ///< The least possible (Σ length^order)^(1 / order).
  sliced,       ///< The mean, over directions, of the order-1 distance between the diagrams' shadows.
};

inline constexpr std::array<Named<DiagramMetric>, 3> kDiagramMetrics{
    {{"bottleneck", DiagramMetric::bottleneck},
     {"wasserstein", DiagramMetric::wasserstein},
     {"sliced", DiagramMetric::sliced}}};

/// The length of a step.
enum class GroundMetric {
  max,        ///< The larger of the differences in birth and in death; half the persistence to the diagonal.
  euclidean,  ///< The straight line; the persistence over √2 to the diagonal.
};

inline constexpr std::array<Named<GroundMetric>, 2> kGroundMetrics{
    {{"max", GroundMetric::max}, {"euclidean", GroundMetric::euclidean}}};

struct DistanceOptions {
  DiagramMetric metric = DiagramMetric::bottleneck;
  GroundMetric ground = GroundMetric::max;  ///< Not for `sliced`.
  double order = 1;                         ///< For `wasserstein`: from 1 to ∞.
  double relative_error = 0;  ///< For `wasserstein`: the share by which it may be too high, to save time.
  int directions = 50;        ///< For `sliced`.
};

/// Runs on one thread, and stops soon after `execution` is cancelled.
double diagram_distance(const Diagram& a, const Diagram& b, const DistanceOptions& options = {},
                        const Execution& execution = {});

/// Both are exact, under the `max` ground metric.
double bottleneck_distance(const Diagram& a, const Diagram& b);
double wasserstein_distance(const Diagram& a, const Diagram& b, double order = 1);

inline constexpr int kDiagonal = -1;

/// One step of a matching, as indices into the two diagrams. An endless pair with no partner is infinitely
/// far from `kDiagonal`.
struct MatchedPairs {
  int a = kDiagonal;
  int b = kDiagonal;
  double length = 0;
  bool operator==(const MatchedPairs&) const = default;
};

struct DiagramMatching {
  double distance = 0;
  std::vector<MatchedPairs> steps;  ///< Each pair of each diagram is in exactly one.
};

/// A matching that attains the bottleneck or the Wasserstein distance.
DiagramMatching match_diagrams(const Diagram& a, const Diagram& b, const DistanceOptions& options = {},
                               const Execution& execution = {});

/// The distances between all of several results, in one dimension or else in all together: as one
/// matching in which a point may go only to one of its own dimension.
Grid<double> distance_matrix(std::span<const Persistence> all, std::optional<int> dimension = {},
                             const DistanceOptions& options = {}, const Execution& execution = {});

/// One distance from those of each dimension, as `distance_matrix` makes it.
double combine_distances(std::span<const double> by_dimension, const DistanceOptions& options);

}  // namespace topoprint
