#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "iris/eye/stages.hpp"

// Daugman's integro-differential operator, on a log-polar grid about the pupil. There a circle about a nearby
// centre is a shift of each ray, so one pass sums every radius.
namespace topoprint {
namespace {

constexpr float kGrowth = 1.02F;      ///< From one radius to the next.
constexpr float kFirstRadius = 1.1F;  ///< In pupil radii.
constexpr int kRadii = 108;           ///< Up to 9 pupil radii.
constexpr int kEdgeSteps = 4;         ///< The limbus is a soft edge, about 8% of its radius wide.
constexpr int kMostShiftX = 7;        ///< Steps of 2% of the radius, between the two centres.
constexpr int kMostShiftY = 5;
constexpr float kHalfVote = 0.25F;    ///< The rise that gets half a vote, as a share of the grey of the iris.
constexpr float kShiftCost = 0.001F;  ///< Evidence, for a step squared.
constexpr int kPadding = kMostShiftX + kMostShiftY;

/// From 0 to 1, for the radius of the iris over the pupil's. That is 1.8 to 4 in the IIT Delhi photos,
/// and 1.3 to 7 at the extremes of light. A pupil's own ruff lies nearer, and lids and brows lie further.
float belief_in(float ratio) {
  return std::clamp(std::min((ratio - 1.2F) / 0.5F, 1 - (ratio - 4) / 12), 0.0F, 1.0F);
}

/// The collarette, at under twice the pupil's radius, can be a clearer ring than a faint limbus. So a ring
/// that near is taken only if none further out is nearly as good.
float favour_of(float ratio) { return std::clamp(1 - 1.5F * (2.2F - ratio), 0.4F, 1.0F); }

constexpr int kRaysPerSide = 18;

struct Ray {
  Point direction;
  /// From −1 to 1 at each radius: how much the grey rises, squashed so that no lash outvotes the faint
  /// limbus.
  std::array<float, kRadii + 2 * kPadding> votes{};
  std::array<float, kRadii + 2 * kPadding> is_outside{};  ///< 1 beyond the photo.
};

Ray cast_ray(const Pyramid& pyramid, const DarkDisc& pupil, Point direction) {
  constexpr float kPlainGrays = 4;  // A JPEG's ripple.
  // A ray that has fallen into lashes says little of what lies behind them, and little against a limbus
  // there.
  constexpr float kLashFall = 1.2F;  // Half votes.
  constexpr float kVetoWeight = 0.4F;
  const float half_vote = kHalfVote * std::max(pupil.outside, pupil.outside - pupil.inside);
  std::array<float, kRadii + 1> sums{};
  int count = 0;
  for (float radius = kFirstRadius * pupil.circle.radius; count < kRadii; ++count, radius *= kGrowth) {
    const Point place = step_from(pupil.circle.centre, direction, radius);
    if (!pyramid.contains(place)) break;
    sums[count + 1] = sums[count] + pyramid.sample(pyramid.level_for(radius / 16), place);
  }
  const auto gray_at = [&](int i) { return sums[i + 1] - sums[i]; };
  int plain_from = count;
  while (plain_from > 0 && std::abs(gray_at(plain_from - 1) - gray_at(count - 1)) < kPlainGrays) --plain_from;
  std::array<float, kRadii + 1> rises{};
  for (int i = kEdgeSteps; i + kEdgeSteps <= count; ++i)
    rises[i] = (sums[i + kEdgeSteps] - 2 * sums[i] + sums[i - kEdgeSteps]) / kEdgeSteps;

  Ray ray{direction};
  float darkest_fall = 0;
  std::fill(ray.is_outside.begin() + kPadding + count - 1, ray.is_outside.end(), 1.0F);
  for (int i = kEdgeSteps; i + kEdgeSteps <= count; ++i) {
    float& vote = ray.votes[kPadding + i];
    vote = rises[i] / (std::abs(rises[i]) + half_vote);
    if (vote <= 0) {
      darkest_fall = std::max(darkest_fall, -rises[i] / (kLashFall * half_vote));
      vote *= kVetoWeight;
      continue;
    }
    vote /= 1 + darkest_fall * darkest_fall;
    // A strong edge votes only where it is steepest, or a straight one would support any circle near it.
    const float steepness =
        rises[i] / std::ranges::max(std::span(rises).subspan(i - kEdgeSteps, 2 * kEdgeSteps + 1));
    vote *= steepness * steepness * steepness * steepness;
    // An edge with nothing beyond it is more likely that of a picture on a plain ground.
    if (i + kEdgeSteps >= plain_from && count - plain_from > 2) vote /= 2;
  }
  return ray;
}

/// For each radius, the mean vote along the circle whose centre is `shift` steps from the pupil's.
std::array<float, kRadii> mean_votes(std::span<const Ray> rays, Point shift) {
  std::array<std::array<float, kRadii>, 2> votes{}, missing{};
  for (std::size_t k = 0; k < rays.size(); ++k) {
    const Ray& ray = rays[k];
    const auto first =
        static_cast<int>(kPadding + 0.5F + shift.x * ray.direction.x + shift.y * ray.direction.y);
    for (int i = 0; i < kRadii; ++i) {
      votes[k % 2][i] += ray.votes[first + i];
      missing[k % 2][i] += ray.is_outside[first + i];
    }
  }
  std::array<float, kRadii> means{};
  for (int i = 0; i < kRadii; ++i) {
    // Rays beyond the photo are taken to vote a little less than the others.
    const float guess = (votes[0][i] + votes[1][i]) / (3 * kRaysPerSide - missing[0][i] - missing[1][i]);
    const float right = votes[0][i] + guess * missing[0][i], left = votes[1][i] + guess * missing[1][i];
    // The weaker side counts twice: a lid or a shadow is an edge on one side alone.
    means[i] = (right + left + std::min(right, left)) / (3 * kRaysPerSide);
  }
  return means;
}

}  // namespace

Limbus find_limbus(const Pyramid& pyramid, const DarkDisc& pupil, const Fan& fan) {
  std::vector<Ray> rays;
  for (int k = 0; k < kRaysPerSide; ++k) {
    const Point right = direction_of_column(fan.first_column + k * fan.columns_per_ray);
    rays.push_back(cast_ray(pyramid, pupil, right));
    rays.push_back(cast_ray(pyramid, pupil, {-right.x, right.y}));
  }
  Limbus best;
  float best_rank = 0;
  for (int down = -kMostShiftY; down <= kMostShiftY; ++down) {
    for (int right = -kMostShiftX; right <= kMostShiftX; ++right) {
      const Point shift{static_cast<float>(right), static_cast<float>(down)};
      const float cost = kShiftCost * (shift.x * shift.x + fan.cost_of_lowering * shift.y * shift.y);
      if (cost > kShiftCost * (kMostShiftX + 1) * (kMostShiftX + 1)) continue;
      float ratio = kFirstRadius * (1 + 1 / kGrowth) / 2;
      for (const float vote : mean_votes(rays, shift)) {
        const float evidence = belief_in(ratio) * vote - cost;
        if (const float rank = favour_of(ratio) * evidence; rank > best_rank) {
          best_rank = rank;
          const float radius = ratio * pupil.circle.radius;
          best = {{step_from(pupil.circle.centre, shift, (kGrowth - 1) * radius), radius}, evidence};
        }
        ratio *= kGrowth;
      }
    }
  }
  return best;
}

}  // namespace topoprint
