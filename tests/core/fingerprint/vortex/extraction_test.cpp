#include <vector>

#include "image/resample.hpp"
#include "prints.hpp"

namespace topoprint::test {
namespace {

constexpr float kPeriod = 9;
constexpr Point kArcCentre{150, 400};

struct Planted {
  Point place;
  float winding;
};

/// Arcs about a centre below the image, with a turn of the phase added around each planted place.
GrayImage arcs_with(const std::vector<Planted>& planted) {
  return paint(300, 300, [&](float x, float y) {
    float phase = 2 * kHalfTurn * distance_between({x, y}, kArcCentre) / kPeriod;
    for (const auto& [place, winding] : planted) phase += winding * std::atan2(y - place.y, x - place.x);
    return 128 + 90 * std::cos(phase);
  });
}

std::vector<Planted> scattered() {
  return {{{60.3F, 70.6F}, 1},   {{150.5F, 50.2F}, -1}, {{240.1F, 80.4F}, 1},
          {{70.7F, 220.2F}, -1}, {{160.2F, 250.8F}, 1}, {{235.4F, 205.3F}, -1}};
}

const Vortex& nearest_vortex(const VortexPrint& print, Point place) {
  return *std::ranges::min_element(
      print.vortices, {}, [&](const Vortex& vortex) { return distance_between(place_of(vortex), place); });
}

TEST(VortexExtraction, FindsPlantedVorticesAndNoOthers) {
  const VortexPrint print = extract_vortex_print(arcs_with(scattered()));
  EXPECT_NEAR(print.period, kPeriod, 0.2);
  EXPECT_EQ(print.vortices.size(), scattered().size());
  for (const auto& [place, winding] : scattered()) {
    const Vortex& found = nearest_vortex(print, place);
    EXPECT_LT(distance_between(place_of(found), place), 2);
    EXPECT_GT(found.weight, 0.9);
    // The added turn speeds the phase up on one side, which so gains a ridge.
    const float outward = std::atan2(place.y - kArcCentre.y, place.x - kArcCentre.x);
    EXPECT_GT(std::cos(found.direction - (outward - winding * kHalfTurn / 2)), 0.97);
  }
}

TEST(VortexExtraction, OpposingVorticesAreMoreRobustFartherApart) {
  float previous = 0;
  for (const float gap : {11.0F, 16.0F, 40.0F}) {
    auto planted = scattered();
    planted.push_back({{150 - gap / 2, 150}, 1});
    planted.push_back({{150 + gap / 2, 150}, -1});
    const VortexPrint print = extract_vortex_print(arcs_with(planted));
    const Vortex& left = nearest_vortex(print, {140 - gap / 2, 150});
    const Vortex& right = nearest_vortex(print, {160 + gap / 2, 150});
    ASSERT_NE(&left, &right);
    EXPECT_EQ(left.robustness, right.robustness);
    EXPECT_GT(left.robustness, previous);
    previous = left.robustness;
  }
  EXPECT_EQ(previous, 1);
}

/// The lowest level at which a path joins two pixels, by relaxing until nothing changes.
float pass_height(const Grid<float>& heights, Pixel from, Pixel to) {
  Grid<float> best(heights.width, heights.height, 1);
  best(from.x, from.y) = heights(from.x, from.y);
  for (std::vector<Pixel> open{from}; !open.empty();) {
    const auto [x, y] = open.back();
    open.pop_back();
    for (const Pixel next : {Pixel{x - 1, y}, Pixel{x + 1, y}, Pixel{x, y - 1}, Pixel{x, y + 1}}) {
      if (!heights.contains(next.x, next.y)) continue;
      const float level = std::max(best(x, y), heights(next.x, next.y));
      if (level >= std::min(best(next.x, next.y), 0.85F)) continue;
      best(next.x, next.y) = level;
      open.push_back(next);
    }
  }
  return best(to.x, to.y);
}

TEST(VortexExtraction, RobustnessIsTheHeightOfThePassToTheOpposingVortex) {
  auto planted = scattered();
  planted.push_back({{143, 150}, 1});
  planted.push_back({{157, 150}, -1});
  const VortexStages stages = trace_vortex_stages(arcs_with(planted));
  const auto pixel_of = [&](const Vortex& vortex) {
    const Point cell = stages.placement.to_grid(place_of(vortex));
    return Pixel{static_cast<int>(std::lround(cell.x)), static_cast<int>(std::lround(cell.y))};
  };
  const Vortex& left = nearest_vortex(stages.print, {135, 150});
  const Vortex& right = nearest_vortex(stages.print, {165, 150});
  ASSERT_LT(left.robustness, 0.8);
  EXPECT_NEAR(left.robustness, pass_height(stages.amplitude, pixel_of(left), pixel_of(right)), 0.013);
}

TEST(VortexExtraction, StagesLieOnTheInputImageAtAnyScale) {
  for (const double zoom : {0.7, 1.0, 3.0}) {
    const GrayImage image = rescale(arcs_with(scattered()), zoom);
    const VortexStages stages = trace_vortex_stages(image);
    EXPECT_NEAR(stages.print.period, zoom * kPeriod, 0.2 * zoom);
    EXPECT_NEAR(stages.print.scale * stages.placement.step, 1, 1e-6);
    double field_error = 0;
    double flow_error = 0;
    double cells = 0;
    for (std::size_t i = 0; i < stages.mask.size(); ++i) {
      if (stages.quality.values[i] < 0.9F) continue;
      const Pixel cell = stages.mask.pixel_at(i);
      const Point place = stages.placement.to_image({static_cast<float>(cell.x), static_cast<float>(cell.y)});
      field_error +=
          std::abs((sample_bilinear(image, place.x, place.y) - 128) / 90 - std::cos(stages.phase.values[i]));
      flow_error += std::abs(std::sin(
          stages.flow.values[i] - std::atan2(place.y / zoom - kArcCentre.y, place.x / zoom - kArcCentre.x)));
      ++cells;
    }
    EXPECT_GT(cells, 0.8 * static_cast<double>(stages.mask.size()));
    EXPECT_LT(field_error / cells, 0.15) << zoom;
    EXPECT_LT(flow_error / cells, 0.06) << zoom;
  }
}

TEST(VortexExtraction, TracingGivesTheSameCompactPrint) {
  const GrayImage image = gray_print({.finger = 3});
  const VortexPrint print = extract_vortex_print(image);
  const VortexPrint traced = trace_vortex_stages(image).print;
  EXPECT_EQ(print.descriptors, traced.descriptors);
  EXPECT_EQ(compare_vortex_prints(print, print), compare_vortex_prints(traced, traced));
  EXPECT_TRUE(std::ranges::is_sorted(print.vortices, std::greater(), &Vortex::weight));
  EXPECT_LT(print.descriptors.size() + print.wave.size() * sizeof(WaveSample), 100'000U);
}

}  // namespace
}  // namespace topoprint::test
