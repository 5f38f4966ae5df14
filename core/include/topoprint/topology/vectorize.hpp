#pragma once

#include <span>
#include <string>
#include <vector>

#include "topoprint/topology/persistence.hpp"

namespace topoprint {

/// `count` evenly spaced levels from `low` to `high`, both included.
struct Levels {
  double low = 0;
  double high = 1;
  int count = 50;
};

/// The levels. Where that barely moves them they are rounded to floats, so that a level of 0.1 ties with a
/// float's birth at 0.1. The curves below leave them unrounded for a diagram that holds other numbers.
std::vector<double> level_values(const Levels& levels);

/// How many pairs are alive at each level: birth ≤ t < death, or birth ≥ t > death for a superlevel pair.
std::vector<float> betti_curve(const Diagram& diagram, const Levels& levels);

/// Components minus loops plus voids at each level.
std::vector<float> euler_curve(const Persistence& persistence, const Levels& levels);

/// Row k is the (k + 1)-th highest tent over the pairs, at each level. An endless pair's tent only rises.
Grid<float> landscape(const Diagram& diagram, const Levels& levels, int depth);

/// The mean of the finite pairs' tents at each level, each weighted by its persistence to this power.
std::vector<float> silhouette(const Diagram& diagram, const Levels& levels, double power = 1);

/// −Σ p ln p, where p is each finite pair's share of the total persistence.
double persistence_entropy(const Diagram& diagram);

struct PersistenceImageOptions {
  double birth_low = 0;
  double birth_high = 1;
  double max_persistence = 1;  ///< The top of the persistence axis, where a point's weight reaches 1.
  int bins = 20;               ///< Along each axis.
  double sigma = 0.05;         ///< In the diagram's units.
};

/// Each bin holds the weighted Gaussian mass of the points. Birth runs along x, persistence along y.
/// Persistence is |death − birth|, and endless pairs are left out.
Grid<float> persistence_image(const Diagram& diagram, const PersistenceImageOptions& options);

// One vector for all the dimensions of an array, as `topoprint features` writes it.

enum class VectorKind { betti, euler, image, landscape, silhouette, entropy };

inline constexpr std::array<Named<VectorKind>, 6> kVectorKinds{{{"betti", VectorKind::betti},
                                                                {"euler", VectorKind::euler},
                                                                {"image", VectorKind::image},
                                                                {"landscape", VectorKind::landscape},
                                                                {"silhouette", VectorKind::silhouette},
                                                                {"entropy", VectorKind::entropy}}};

struct VectorOptions {
  VectorKind kind = VectorKind::betti;
  int depth = 3;                              ///< Of a landscape.
  int bins = PersistenceImageOptions().bins;  ///< Along each axis of an image.
  std::optional<double> sigma;                ///< Of an image's Gaussians. Unset: half a bin.
  double power = 1;                           ///< Of a silhouette's weights.
};

/// For whole numbers of up to 16 bits, the range of the bits in use, 8 at least. For any others, the range of
/// the finite values. Only cells inside the mask count.
Levels default_levels(const ArrayView& array, const std::optional<ArrayView>& mask = {});

/// The range that covers all of these, except at an end that is given. A single value is widened.
Levels covering_levels(std::span<const Levels> each, std::optional<double> low = {},
                       std::optional<double> high = {});

/// Births over the levels' range, and persistence up to its length.
PersistenceImageOptions image_options_for(const Levels& levels, const VectorOptions& options);

/// The vector of each of the result's dimensions, one after the other; or its one Euler curve.
std::vector<float> feature_vector(const Persistence& persistence, const Levels& levels,
                                  const VectorOptions& options = {});

/// A name for each entry of that vector, such as "betti1_at_50".
std::vector<std::string> feature_names(int dimensions, const Levels& levels,
                                       const VectorOptions& options = {});

}  // namespace topoprint
