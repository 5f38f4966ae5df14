#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "base/portable_math.hpp"
#include "image/resample.hpp"
#include "iris/eye/stages.hpp"
#include "iris/stages.hpp"

// An arc is far commoner than a disc, so an eye that is found by one must show more: a logistic regression
// weighs what lies around it. It was fitted on the IIT Delhi photos of subjects 1 to 56, with lids, lashes,
// make-up and glare drawn over them, against 1,200 ordinary pictures, prints and closed eyes.
namespace topoprint {
namespace {

constexpr int kLeastLevelSide = 24;  ///< Pixels.
constexpr std::size_t kArcsTried = 5;
constexpr float kLeastPupilOdds = -5;  ///< Over 99% of the eyes that pass have more.
constexpr float kShortArcTop = 0.4F;   ///< As `DarkDisc::top`.
constexpr Fan kLowerSides{.first_column = 6, .columns_per_ray = 4, .cost_of_lowering = 1};

/// The radius of the iris, over the pupil's and over the mean side of the photo.
constexpr float kLeastIrisToPupil = 1.55F;
constexpr float kLeastIrisToPhoto = 0.05F;
constexpr float kGreatestIrisToPhoto = 0.65F;

/// A pupil's lower edge, in pixels of the level of the pyramid that it was found in.
struct Arc {
  DarkDisc disc;
  int level = 0;
  float odds = 0;  ///< Its part of the log odds of an eye.
};

/// Columns of a strip, where 108 points straight down.
struct Sector {
  int first = 0;
  int last = 0;
};
constexpr Sector kBottom{48, 168}, kRight{20, 52}, kLeft{164, 196};

/// Along arcs that lie these shares of the way from one circle to another.
std::vector<float> grays_between(const GrayImage& image, const EyeCircles& circles,
                                 std::initializer_list<float> depths, Sector sector) {
  constexpr int kColumnsPerRay = 4;
  std::vector<float> grays;
  for (const float depth : depths) {
    for (int column = sector.first; column <= sector.last; column += kColumnsPerRay) {
      const Point inner = step_from(circles.pupil.centre, direction_of_column(column), circles.pupil.radius);
      const Point outer =
          step_from(circles.limbus.centre, direction_of_column(column), circles.limbus.radius);
      const Point place = step_from(inner, {outer.x - inner.x, outer.y - inner.y}, depth);
      grays.push_back(sample_bilinear(image, place.x, place.y));
    }
  }
  return grays;
}

/// From 0, if a tenth of these greys are as dark as the pupil, to 1.
float clearness(const std::vector<float>& grays, const DarkDisc& pupil) {
  return std::clamp((order_statistic(grays, 0.1F) - pupil.inside) / (pupil.outside - pupil.inside), 0.0F,
                    1.0F);
}

float log_of(float value) { return static_cast<float>(portable::log(value)); }

float odds_of_pupil(const DarkDisc& pupil, const GrayImage& bare) {
  const EyeCircles doubled{pupil.circle, {pupil.circle.centre, 2 * pupil.circle.radius}};
  const std::array cues{log_of(pupil.roundness), log_of(contrast_of(pupil.inside, pupil.outside)),
                        log_of(pupil.outside - pupil.inside),
                        clearness(grays_between(bare, doubled, {0.25F, 0.5F}, kBottom), pupil)};
  constexpr std::array kWeights{7.3F, 6.7F, 2.0F, 6.2F};
  return std::inner_product(cues.begin(), cues.end(), kWeights.begin(), 0.0F);
}

/// The mean contrast of upright strokes, in a band of rows across an iris.
float strokes_in(const GrayImage& image, const GrayImage& bare, const Circle& limbus, float top,
                 float half_width) {
  const auto within = [](float place, int size) { return std::clamp(static_cast<int>(place), 0, size); };
  float sum = 0, count = 1;
  for (int y = within(top, image.height); y < within(top + limbus.radius / 3, image.height); ++y) {
    const int end = within(limbus.centre.x + half_width * limbus.radius, image.width);
    for (int x = within(limbus.centre.x - half_width * limbus.radius, image.width); x < end; ++x, ++count)
      sum += contrast_of(image(x, y), bare(x, y));
  }
  return sum / count;
}

float odds_of_iris(const DarkDisc& pupil, const Limbus& limbus, const GrayImage& image,
                   const GrayImage& bare) {
  const EyeCircles circles{pupil.circle, limbus.circle};
  const float step = pupil.outside - pupil.inside;
  const auto iris = grays_between(bare, circles, {0.2F, 0.4F, 0.6F}, kBottom);
  const auto white = [&](Sector side) {
    return median_of(grays_between(bare, circles, {1.15F, 1.3F, 1.45F}, side));
  };
  const auto texture = grays_between(image, circles, {0.2F, 0.3F, 0.4F, 0.5F, 0.6F}, kBottom);
  float changes = 0;
  for (std::size_t i = 1; i < texture.size(); ++i) changes += std::abs(texture[i] - texture[i - 1]);
  const float grain = log_of(changes / (step * static_cast<float>(texture.size())) + 0.01F);
  const auto [middle, radius] = std::pair(pupil.circle.centre.y, pupil.circle.radius);
  const float lashes =
      strokes_in(image, bare, limbus.circle, middle + pupil.top * radius - limbus.circle.radius / 5, 1);
  const float crypts = strokes_in(image, bare, limbus.circle, middle + 1.3F * radius, 0.6F);
  const std::array cues{
      log_of(limbus.evidence + 0.02F),
      clearness(iris, pupil),
      std::clamp((std::min(white(kLeft), white(kRight)) - median_of(iris)) / step, -0.3F, 0.3F),
      grain,  // With its square: an iris is neither flat nor ridged.
      grain * grain,
      std::clamp(log_of((lashes + 0.01F) / (crypts + 0.01F)), 0.0F, 2.0F),
      std::max(0.0F, log_of(2.2F * radius / limbus.circle.radius))};
  constexpr std::array kWeights{6.4F, 1.8F, 5.4F, -1.1F, -1.1F, 2.0F, -11.9F};
  constexpr float kBias = 10.5F;
  return std::inner_product(cues.begin(), cues.end(), kWeights.begin(), kBias);
}

Circle in_level_below(int levels, const Circle& circle) {
  return {Pyramid::place_of(levels, circle.centre), circle.radius * static_cast<float>(1 << levels)};
}

DarkDisc refitted(DarkDisc arc, const GrayImage& finer) {
  DarkDisc enlarged = arc;
  enlarged.circle = in_level_below(1, arc.circle);
  const Circle circle = refit_arc(finer, enlarged);
  const float shrinking = 2 * arc.circle.radius / circle.radius;
  arc.circle = {{(circle.centre.x - 0.5F) / 2, (circle.centre.y - 0.5F) / 2}, circle.radius / 2};
  // The chord stays as long.
  arc.roundness *= shrinking;
  arc.top = 1 - (1 - arc.top) * shrinking * shrinking;
  return arc;
}

bool has_proportions_of_eye(const EyeCircles& eye, const GrayImage& photo) {
  const float radius = eye.limbus.radius, side = std::sqrt(static_cast<float>(photo.size()));
  return radius >
             std::max({kLeastIrisRadius, kLeastIrisToPupil * eye.pupil.radius, kLeastIrisToPhoto * side}) &&
         radius < kGreatestIrisToPhoto * side;
}

}  // namespace

std::optional<EyeCircles> locate_hooded_eye(const Pyramid& pyramid) {
  std::vector<GrayImage> bare(pyramid.size());
  std::vector<Arc> arcs;
  for (int level = 1; level < pyramid.size(); ++level) {
    const GrayImage& image = pyramid.level(level);
    if (image.size() > kMostLevelPixels || std::min(image.width, image.height) < kLeastLevelSide) continue;
    bare[level] = without_lashes(image);
    for (DarkDisc arc : find_dark_arcs(bare[level])) {
      if (arc.top > kShortArcTop) arc = refitted(arc, pyramid.level(level - 1));
      arcs.push_back({arc, level, odds_of_pupil(arc, bare[level])});
    }
  }
  std::erase_if(arcs, [](const Arc& arc) { return arc.odds < kLeastPupilOdds; });
  std::ranges::stable_sort(arcs, std::greater(), &Arc::odds);
  arcs.resize(std::min(arcs.size(), kArcsTried));
  std::optional<EyeCircles> best;
  float best_odds = 0;
  for (const auto& [pupil, level, pupil_odds] : arcs) {
    const Limbus limbus = find_limbus(Pyramid(bare[level]), pupil, kLowerSides);
    const EyeCircles eye{in_level_below(level, pupil.circle), in_level_below(level, limbus.circle)};
    if (!has_proportions_of_eye(eye, pyramid.level(0))) continue;
    const float odds = pupil_odds + odds_of_iris(pupil, limbus, pyramid.level(level), bare[level]);
    if (odds <= best_odds) continue;
    best_odds = odds;
    best = eye;
  }
  return best;
}

}  // namespace topoprint
