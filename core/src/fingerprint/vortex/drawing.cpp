#include "fingerprint/vortex/comparison.hpp"
#include "image/resample.hpp"

namespace topoprint::vortex {
namespace {

/// The least-squares similarity of a match's warp over its overlap.
VortexPose fit_pose(const VortexMatch& match) {
  std::vector<Tie> ties;
  for (int y = 0; y < match.warp.height; ++y) {
    for (int x = 0; x < match.warp.width; ++x)
      ties.push_back(
          {match.placement.to_image(point_at(x, y)), match.warp(x, y), match.overlap(x, y) + 1e-6F});
  }
  const auto [turn, shift] = fit_similarity(ties);
  return {.rotation = portable::atan2(turn.y, turn.x), .scale = length(turn), .shift = shift};
}

}  // namespace

VortexMatch draw_match(const Skin& a, const Skin& b, const Findings& findings, bool reversed) {
  const auto& [alignment, pairs, check] = findings;
  const Warp& warp = alignment.warp;
  const VortexPrint& source = (reversed ? b : a).print;
  const VortexPrint& target = (reversed ? a : b).print;
  const auto [width, height] = check_size(source);
  VortexMatch match{.aligned = true,
                    .pairs = pairs,
                    .placement = {source.wave_placement.origin, kCheckStep * source.wave_placement.step},
                    .warp = Grid<Point>(width, height),
                    .overlap = Grid<float>(width, height),
                    .coherence = Grid<float>(width, height),
                    .negative = alignment.inverted};
  if (reversed) {
    for (VortexPair& pair : match.pairs) std::swap(pair.a, pair.b);
  }
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Point here = kCheckPixels * point_at(x, y);
      const Point there = reversed ? warp.invert(here, warp.invert(here, a.marks[alignment.seed.a].place))
                                   : warp.near(here).place;
      match.warp(x, y) = target.wave_placement.to_image(1.0F / kCoarseStep * there);
      const Pixel cell =
          reversed ? Pixel{nearest(there.x / kCheckPixels), nearest(there.y / kCheckPixels)} : Pixel{x, y};
      if (!check.overlap.contains(cell.x, cell.y)) continue;
      match.overlap(x, y) = check.overlap(cell.x, cell.y);
      match.coherence(x, y) = check.coherence(cell.x, cell.y);
    }
  }
  match.pose = fit_pose(match);
  return match;
}

DrawnWave draw_wave(const VortexPrint& print) {
  const Grid<float> blank(kCoarseStep * print.wave.width, kCoarseStep * print.wave.height);
  DrawnWave drawn{{print.wave_placement.origin, print.wave_placement.step / kCoarseStep}, blank, blank};
  const Compass& points = compass();
  for (int y = 0; y < blank.height; ++y) {
    for (int x = 0; x < blank.width; ++x) {
      const WaveSample sample = wave_at(print.wave, point_at(x, y), points);
      drawn.phase(x, y) = kByteAngle * static_cast<std::int8_t>(sample.phase);
      drawn.quality(x, y) = quality_of(sample);
    }
  }
  return drawn;
}

}  // namespace topoprint::vortex
