#include "fingerprint/paper/lpot.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/dense.hpp"
#include "base/limits.hpp"
#include "fingerprint/paper/checks.hpp"
#include "image/transpose.hpp"
#include "topoprint/transport/sinkhorn.hpp"

namespace topoprint {
namespace {

constexpr double kLargestWeight = 1e6;  // Far beyond any use, and far below where a float cost overflows.

int anchor_count(const LpotFeatures& features) { return static_cast<int>(features.positions.size()); }

/// Features may have travelled as bytes.
void check(const LpotFeatures& features) {
  const auto fits = [&](const LpotDescriptors& channel) {
    return channel.squared_lengths.size() == features.positions.size() &&
           has_size(channel.values, anchor_count(features), static_cast<int>(channel.bins.size()));
  };
  require(!features.positions.empty() && features.positions.size() <= limits::kAnchors &&
              fits(features.ridge) && fits(features.valley),
          "LPOT features must come from lpot_features");
}

/// One print's anchors as points of a space in which a cost is a squared distance.
struct Embedding : PointSet {
  Embedding(const LpotFeatures& features, double geometry_weight) : places(anchor_count(features), 2) {
    const auto scale = static_cast<float>(std::sqrt(geometry_weight));
    squared_lengths.resize(places.width);
    for (int i = 0; i < places.width; ++i) {
      const float x = places(i, 0) = scale * features.positions[i].x;
      const float y = places(i, 1) = scale * features.positions[i].y;
      squared_lengths[i] = x * x + y * y;
    }
    coordinates.reserve(2 + features.ridge.bins.size() + features.valley.bins.size());
    coordinates.assign({places.row(0), places.row(1)});
  }

  Grid<float> places;
};

Grid<float> anchor_costs(const LpotFeatures& a, const LpotFeatures& b, const LpotOptions& options) {
  check(a);
  check(b);
  require(options.geometry_weight >= 0 && options.geometry_weight <= kLargestWeight,
          "the geometry weight must be from 0 to 1000000");
  Embedding left(a, options.geometry_weight);
  Embedding right(b, options.geometry_weight);
  const auto add = [](std::vector<float>& sums, const auto& more) {
    std::ranges::transform(sums, more, sums.begin(), std::plus());
  };
  const auto add_channel = [&](const LpotDescriptors& of_a, const LpotDescriptors& of_b) {
    add(left.squared_lengths, of_a.squared_lengths);
    add(right.squared_lengths, of_b.squared_lengths);
    // A bin that only one print uses adds nothing to a product, and is already counted in the lengths.
    for (int i = 0, j = 0; i < of_a.values.height && j < of_b.values.height;) {
      const int order = of_a.bins[i] - of_b.bins[j];
      if (order == 0) {
        left.coordinates.push_back(of_a.values.row(i));
        right.coordinates.push_back(of_b.values.row(j));
      }
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }
  };
  if (options.channels != LpotChannels::valley) add_channel(a.ridge, b.ridge);
  if (options.channels != LpotChannels::ridge) add_channel(a.valley, b.valley);
  Grid<float> costs(anchor_count(b), anchor_count(a));
  squared_distances(left, right, costs.values.data());
  return costs;
}

std::vector<float> equal_masses(int count) {
  std::vector<float> masses(count, 1 / static_cast<float>(count));
  return masses;
}

SinkhornOptions transport_options(const LpotOptions& options) {
  return {.epsilon = options.epsilon,
          .rounds = options.rounds,
          .dustbin = Dustbin{options.dustbin_mass, options.dustbin_cost}};
}

LpotMatch match_in_order(const LpotFeatures& a, const LpotFeatures& b, const LpotOptions& options) {
  auto costs = anchor_costs(a, b, options);
  auto [plan, cost] =
      sinkhorn(costs, equal_masses(costs.height), equal_masses(costs.width), transport_options(options));
  // The anchors' own columns hold all of their mass, and the last row is what the dustbin took of it.
  const float* unmatched = plan.row(costs.height);
  const double anchor_mass = 1 - options.dustbin_mass;
  const double share = anchor_mass > 0 ? std::reduce(unmatched, unmatched + costs.width) / anchor_mass : 1;
  return {.score = static_cast<float>(-cost),
          .costs = std::move(costs),
          .plan = std::move(plan),
          .dustbin_share = static_cast<float>(std::min(share, 1.0))};
}

bool b_goes_first(const LpotFeatures& a, const LpotFeatures& b, const LpotOptions& options) {
  return !options.keep_order && b.checksum < a.checksum;
}

}  // namespace

LpotMatch match_lpot(const LpotFeatures& a, const LpotFeatures& b, const LpotOptions& options) {
  if (!b_goes_first(a, b, options)) return match_in_order(a, b, options);
  LpotMatch match = match_in_order(b, a, options);
  match.costs = transpose(match.costs);
  match.plan = transpose(match.plan);
  return match;
}

float lpot_score(const LpotFeatures& a, const LpotFeatures& b, const LpotOptions& options) {
  const auto costs = b_goes_first(a, b, options) ? anchor_costs(b, a, options) : anchor_costs(a, b, options);
  return static_cast<float>(-sinkhorn_cost(costs, equal_masses(costs.height), equal_masses(costs.width),
                                           transport_options(options)));
}

}  // namespace topoprint
