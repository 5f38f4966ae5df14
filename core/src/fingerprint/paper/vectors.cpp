#include <algorithm>
#include <cmath>
#include <numeric>

#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/paper/features.hpp"
#include "fingerprint/paper/unit_length.hpp"
#include "image/resample.hpp"
#include "topoprint/base/error.hpp"
#include "topoprint/topology/vectorize.hpp"

namespace topoprint {
namespace {

using Curve = std::vector<float>;

constexpr Levels kCurveLevels{.low = 0, .high = kPaperMaxDistance, .count = kPaperCurveLength};
constexpr PersistenceImageOptions kGlobalImage{
    .birth_high = kPaperMaxDistance, .max_persistence = kPaperMaxDistance, .bins = 20, .sigma = 0.5};
constexpr double kLeastRidgeFraction = 0.01;  // Keeps a nearly empty map from being scaled up without bound.
constexpr std::size_t kTopAnchors = 10;

/// The curves of a TopoLR vector, in order.
enum Part {
  ridge_global,
  valley_global,
  ridge_mean,
  ridge_top,
  ridge_sd,
  valley_mean,
  valley_top,
  valley_sd,
  parts
};

std::vector<float> join(std::vector<float> first, std::span<const float> second) {
  first.reserve(first.size() + second.size());
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<float> distance_vector(const PaperStages& stages, int side) {
  const int step = kPaperSide / side;
  auto vector =
      join(subsample(stages.ridge.distance, step).values, subsample(stages.valley.distance, step).values);
  scale_to_length(vector, std::sqrt(static_cast<double>(vector.size())));
  return vector;
}

std::vector<float> per_ridge_area(std::vector<float> counts, const PaperStages& stages) {
  const double area = std::max(stages.ridge_fraction, kLeastRidgeFraction);
  for (float& count : counts) count = static_cast<float>(count / area);
  return counts;
}

Curve mean_of(std::span<const Curve> curves) {
  Curve mean(kPaperCurveLength);
  for (const auto& curve : curves) std::ranges::transform(mean, curve, mean.begin(), std::plus());
  for (float& sum : mean) sum /= static_cast<float>(curves.size());
  return mean;
}

/// With n − 1, and 0 for a single curve.
Curve sd_of(std::span<const Curve> curves, const Curve& mean) {
  Curve sd(kPaperCurveLength);
  for (const auto& curve : curves) {
    for (std::size_t i = 0; i < sd.size(); ++i) sd[i] += (curve[i] - mean[i]) * (curve[i] - mean[i]);
  }
  const auto freedom = static_cast<float>(std::max<std::size_t>(curves.size() - 1, 1));
  for (float& squares : sd) squares = std::sqrt(squares / freedom);
  return sd;
}

/// The curves with the largest sums; ties go to the earlier anchor.
std::vector<Curve> most_active(const std::vector<Curve>& curves) {
  std::vector<std::pair<float, std::size_t>> ranks(curves.size());
  for (std::size_t i = 0; i < ranks.size(); ++i)
    ranks[i] = {-std::reduce(curves[i].begin(), curves[i].end()), i};
  std::ranges::sort(ranks);
  std::vector<Curve> top(std::min(kTopAnchors, curves.size()));
  for (std::size_t i = 0; i < top.size(); ++i) top[i] = curves[ranks[i].second];
  return top;
}

std::vector<float> pooled_curves(const PaperChannel& channel) {
  require(!channel.local.empty(), "there must be at least one anchor");
  std::vector<Curve> curves(channel.local.size());
  for (std::size_t i = 0; i < curves.size(); ++i) curves[i] = betti_curve(channel.local[i], kCurveLevels);
  const Curve mean = mean_of(curves);
  return join(join(mean, mean_of(most_active(curves))), sd_of(curves, mean));
}

bool uses(TopoLrVariant variant, int part) {
  if (variant == TopoLrVariant::no_top_ten) return part != ridge_top && part != valley_top;
  if (variant == TopoLrVariant::global_only) return part <= valley_global;
  if (variant == TopoLrVariant::local_only) return part > valley_global;
  return true;
}

}  // namespace

std::vector<float> distance_vector_50(const PaperStages& stages) { return distance_vector(stages, 50); }

std::vector<float> distance_vector_150(const PaperStages& stages) {
  return distance_vector(stages, kPaperGridSide);
}

std::vector<float> betti_vector(const PaperStages& stages) {
  return per_ridge_area(
      join(betti_curve(stages.ridge.global, kCurveLevels), betti_curve(stages.valley.global, kCurveLevels)),
      stages);
}

std::vector<float> persistence_image_vector(const PaperStages& stages) {
  auto vector = join(persistence_image(stages.ridge.global, kGlobalImage).values,
                     persistence_image(stages.valley.global, kGlobalImage).values);
  scale_to_length(vector, 1);
  return vector;
}

std::vector<float> topolr_vector(const PaperStages& stages) {
  const auto local = per_ridge_area(join(pooled_curves(stages.ridge), pooled_curves(stages.valley)), stages);
  return join(betti_vector(stages), local);
}

std::vector<float> topolr_subset(std::span<const float> vector, TopoLrVariant variant) {
  require(vector.size() == parts * kPaperCurveLength, "a TopoLR vector must have 400 entries");
  std::vector<float> subset;
  for (int part = 0; part < parts; ++part) {
    const auto curve = vector.subspan(part * kPaperCurveLength, kPaperCurveLength);
    if (uses(variant, part)) subset.insert(subset.end(), curve.begin(), curve.end());
  }
  return subset;
}

}  // namespace topoprint
