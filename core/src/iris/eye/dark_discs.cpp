#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>

#include "base/portable_math.hpp"
#include "image/resample.hpp"
#include "iris/eye/stages.hpp"
#include "iris/stages.hpp"
#include "iris/strip.hpp"
#include "topoprint/topology/persistence.hpp"

// At the level of the pyramid where a pupil is a few pixels wide, lashes and highlights have averaged away,
// and it is a component of the sublevel sets that is born early and lives long. Rays from its birthplace then
// find its edge.
namespace topoprint {
namespace {

constexpr int kFinestLevel = 2;
constexpr std::size_t kSeedsPerLevel = 5;
constexpr std::size_t kPixelsPerExtraSeed = 2048;  ///< A larger picture has more clutter.
constexpr float kLeastPersistence = 6;             ///< Grey levels.
/// Where a component is cut, as shares of its life. The first parts a pupil from a dark iris.
constexpr std::array kCuts{0.15F, 0.45F};

constexpr int kRays = 36;
constexpr int kLongestRay = 20;  ///< Pixels of a level. A larger disc is found on a coarser one.
constexpr float kStepsPerRadius = 14;
constexpr float kLeastRadius = 6;         ///< Pixels of the photo.
constexpr float kEdgeTolerance = 0.075F;  ///< Of the radius. A pupil seen from 30° aside is this oval.
constexpr float kLeastRoundness = 0.3F;

struct Seed {
  Point place;
  float birth = 0;
  float death = 0;
};

/// A morphological opening, which takes out bright spots of up to four pixels and leaves a dark disc as it
/// is.
GrayImage without_highlights(const GrayImage& image) {
  constexpr int kWindow = 5;
  return window_maximum(window_minimum(image, kWindow, kWindow), kWindow, kWindow);
}

std::vector<Seed> persistent_components(const GrayImage& image) {
  Diagram bars = compute_persistence(image, {.loops = false}).h0;
  // The oldest component never dies.
  const float typical = median_of(image.values);
  for (PersistencePair& bar : bars) {
    if (std::isinf(bar.death)) bar.death = typical;
  }
  std::erase_if(bars, [](const PersistencePair& bar) { return bar.death - bar.birth < kLeastPersistence; });
  const auto rank = [](const PersistencePair& bar) {
    return std::pair((bar.birth - bar.death) / (std::abs(bar.death) + kBlackLevel), bar.birth_pixel);
  };
  const auto kept = std::min(bars.size(), kSeedsPerLevel + image.size() / kPixelsPerExtraSeed);
  std::ranges::partial_sort(bars, bars.begin() + static_cast<std::ptrdiff_t>(kept), {}, rank);
  std::vector<Seed> seeds;
  for (const PersistencePair& bar : std::span(bars).first(kept)) {
    const Pixel pixel = image.pixel_at(bar.birth_pixel);
    seeds.push_back({{static_cast<float>(pixel.x), static_cast<float>(pixel.y)},
                     static_cast<float>(bar.birth),
                     static_cast<float>(bar.death)});
  }
  return seeds;
}

Point ray_direction(int ray) { return direction_of_column(ray * kIrisStripWidth / kRays); }

/// Where each ray first leaves the dark, in a level of the pyramid.
std::vector<Point> first_exits(const GrayImage& image, Point origin, float threshold) {
  std::vector<Point> points;
  for (int ray = 0; ray < kRays; ++ray) {
    const Point direction = ray_direction(ray);
    float previous = threshold;
    for (int length = 0; length < kLongestRay; ++length) {
      const Point place = step_from(origin, direction, static_cast<float>(length));
      const float gray = sample_bilinear(image, place.x, place.y);
      if (gray > threshold) {
        points.push_back(step_from(place, direction, (threshold - gray) / (gray - previous)));
        break;
      }
      previous = gray;
    }
  }
  return points;
}

/// Where each ray last leaves the dark near a circle, in the photo: at the length that has the most dark
/// steps over bright ones, so that a highlight does not stop it.
std::vector<Point> exits_near(const Pyramid& pyramid, const Circle& circle, float threshold) {
  constexpr int kFirstStep = 7, kLastStep = 21;
  const float step = circle.radius / kStepsPerRadius;
  const int level = pyramid.level_for(step);
  std::vector<Point> points;
  for (int ray = 0; ray < kRays; ++ray) {
    const Point direction = ray_direction(ray);
    int lead = 0, best_lead = -kLastStep;
    float previous = threshold + 1, length = 0;
    for (int i = kFirstStep; i <= kLastStep; ++i) {
      const float gray = pyramid.sample(level, step_from(circle.centre, direction, step * i));
      if (gray > threshold && previous <= threshold && lead > best_lead) {
        best_lead = lead;
        length = step * (i - (gray - threshold) / (gray - previous));
      }
      lead += gray <= threshold ? 2 : -1;
      previous = gray;
    }
    if (length > 0) points.push_back(step_from(circle.centre, direction, length));
  }
  return points;
}

std::optional<Circle> circle_through(Point a, Point b, Point c) {
  const Point u{b.x - a.x, b.y - a.y}, v{c.x - a.x, c.y - a.y};
  const float cross = 2 * (u.x * v.y - u.y * v.x);
  if (std::abs(cross) < 1) return std::nullopt;
  const float uu = u.x * u.x + u.y * u.y, vv = v.x * v.x + v.y * v.y;
  const Point centre{a.x + (v.y * uu - u.y * vv) / cross, a.y + (u.x * vv - v.x * uu) / cross};
  return Circle{centre, distance_between(centre, a)};
}

/// Of the circles through three of the points, the one that most others lie on. A lid may hide half the rest.
DarkDisc consensus_circle(const std::vector<Point>& points, float greatest_radius) {
  DarkDisc best;
  const std::size_t count = points.size();
  if (static_cast<float>(count) < kLeastRoundness * kRays) return best;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t gap = count / (i % 2 == 0 ? 3 : 5);
    const auto circle = circle_through(points[i], points[(i + gap) % count], points[(i + 2 * gap) % count]);
    if (!circle || circle->radius > greatest_radius) continue;
    const float per_tolerance = 1 / (kEdgeTolerance * circle->radius);
    float support = 0;
    for (const Point point : points) {
      const float miss = (distance_between(point, circle->centre) - circle->radius) * per_tolerance;
      support += std::max(0.0F, 1 - miss * miss / 2);
    }
    if (support / kRays > best.roundness) best = {.circle = *circle, .roundness = support / kRays};
  }
  return best;
}

float median_on_circle(const Pyramid& pyramid, const Circle& circle, float share_of_radius) {
  const int level = pyramid.level_for(circle.radius / kStepsPerRadius);
  std::vector<float> grays(kRays);
  for (int ray = 0; ray < kRays; ++ray)
    grays[ray] =
        pyramid.sample(level, step_from(circle.centre, ray_direction(ray), share_of_radius * circle.radius));
  return median_of(grays);
}

/// The share of the rays whose exits lie close to one oval. A square or a blot has few.
float ovalness(const Circle& circle, const std::vector<Point>& exits) {
  constexpr RingCurve::Terms kPrior{0.1F, 0.5F, 0.5F, 3, 3, kRigidTerm, kRigidTerm};
  // A drooping lid leaves only the lower arc, which counts for less.
  constexpr float kLowerArcSine = 0.26F;
  constexpr int kLowerArcRays = 15;
  constexpr float kLowerArcWorth = 0.7F;
  std::vector<RingSample> misses;
  for (const Point exit : exits) {
    const float angle = portable::atan2(exit.y - circle.centre.y, exit.x - circle.centre.x);
    misses.push_back({static_cast<int>(std::round(angle * kColumnsPerRadian)),
                      distance_between(exit, circle.centre) / circle.radius - 1});
  }
  constexpr float kOvalTolerance = 0.03F;  // Of the radius.
  const RingCurve oval = fit_ring_curve_robustly(misses, kPrior, kOvalTolerance);
  float support = 0, lower_support = 0;
  for (const RingSample& sample : misses) {
    const float miss = (sample.value - oval.at(sample.column)) / kOvalTolerance;
    const float vote = std::max(0.0F, 1 - miss * miss / 2);
    support += vote;
    if (direction_of_column(sample.column).y > kLowerArcSine) lower_support += vote;
  }
  return std::max(support / kRays, kLowerArcWorth * lower_support / kLowerArcRays);
}

std::optional<DarkDisc> disc_near(const Pyramid& pyramid, const Circle& rough) {
  const auto measure_grays = [&](DarkDisc& disc) {
    disc.inside = median_on_circle(pyramid, disc.circle, 0.8F);
    disc.outside =
        std::min(median_on_circle(pyramid, disc.circle, 1.2F), median_on_circle(pyramid, disc.circle, 1.4F));
    return disc.outside - disc.inside >= kLeastPersistence;
  };
  DarkDisc disc{.circle = rough};
  if (!measure_grays(disc)) return std::nullopt;
  const auto exits = exits_near(pyramid, rough, disc.inside + kPupilEdgeLevel * (disc.outside - disc.inside));
  disc = consensus_circle(exits, 2 * rough.radius);
  if (disc.roundness < kLeastRoundness || disc.circle.radius < kLeastRadius || !measure_grays(disc))
    return std::nullopt;
  disc.roundness = ovalness(disc.circle, exits);
  disc.evidence = disc.roundness * std::sqrt(contrast_of(disc.inside, disc.outside));
  return disc;
}

/// `image` is this level of the pyramid, or a version of it.
void add_discs(const Pyramid& pyramid, int level, const GrayImage& image, std::vector<DarkDisc>& discs) {
  for (const Seed& seed : persistent_components(gaussian_blur(image, 1))) {
    for (const float cut : kCuts) {
      const float threshold = seed.birth + cut * (seed.death - seed.birth);
      const DarkDisc rough = consensus_circle(first_exits(image, seed.place, threshold), kLongestRay);
      if (rough.roundness < kLeastRoundness) continue;
      const auto disc = disc_near(pyramid, {Pyramid::place_of(level, rough.circle.centre),
                                            rough.circle.radius * static_cast<float>(1 << level)});
      if (disc) keep_better(discs, *disc);
    }
  }
}

}  // namespace

void keep_better(std::vector<DarkDisc>& discs, const DarkDisc& disc) {
  const auto twin = std::ranges::find_if(
      discs, [&](const DarkDisc& other) { return are_alike(other.circle, disc.circle); });
  if (twin == discs.end()) {
    discs.push_back(disc);
  } else if (disc.evidence > twin->evidence) {
    *twin = disc;
  }
}

std::vector<DarkDisc> find_dark_discs(const Pyramid& pyramid) {
  std::vector<DarkDisc> discs;
  for (int level = pyramid.size() - 1; level >= kFinestLevel; --level) {
    if (pyramid.level(level).size() > kMostLevelPixels) break;
    // Taking out highlights also joins a pupil to the lashes near it, so both versions are searched.
    add_discs(pyramid, level, halve(without_highlights(pyramid.level(level - 1))), discs);
    add_discs(pyramid, level, pyramid.level(level), discs);
  }
  std::ranges::stable_sort(discs, std::greater(), &DarkDisc::evidence);
  return discs;
}

}  // namespace topoprint
