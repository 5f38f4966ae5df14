#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/random.hpp"
#include "fingerprint/paper/checks.hpp"
#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/paper/features.hpp"
#include "image/resample.hpp"
#include "topoprint/image/distance_transform.hpp"
#include "topoprint/topology/distance.hpp"

namespace topoprint {
namespace {

constexpr int kGridStep = kPaperSide / kPaperGridSide;
constexpr std::uint8_t kTopLevel = kPaperMaxDistance * kPaperLevelsPerPixel;

struct RidgesAndValleys {
  Mask ridges;
  Mask valleys;
  double ridge_fraction = 0;
};

RidgesAndValleys split(const Mask& ridge_map) {
  require(has_size(ridge_map, kPaperSide, kPaperSide),
          "a ridge map must be 300x300, as paper_ridge_map makes it");
  const auto where = [&](bool ridge) {
    return map_pixels([ridge](std::uint8_t value) -> std::uint8_t { return (value != 0) == ridge ? 1 : 0; },
                      ridge_map);
  };
  const auto ridge_count = ridge_map.size() - std::ranges::count(ridge_map.values, 0);
  if (ridge_count == 0 || ridge_count == ridge_map.size())
    throw_no_fingerprint("the ridge map is one flat shade");
  return {where(true), where(false),
          static_cast<double>(ridge_count) / static_cast<double>(ridge_map.size())};
}

std::vector<Pixel> draw_anchors(const Mask& ridges, const PaperOptions& options) {
  const Mask grid = subsample(ridges, kGridStep);
  std::vector<std::uint32_t> candidates(grid.size());
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < grid.size(); ++i) {
    candidates[count] = i;
    count += grid.values[i];
  }
  if (count == 0) throw_no_fingerprint("the ridges are too few or too thin");

  Random random(hash_values(ridges.values, options.seed));
  auto picks = random.sample(count, options.anchor_count);
  if (count < options.anchor_count) {
    picks.resize(options.anchor_count);
    std::ranges::generate(picks, [&] { return random.below(count); });
  }
  std::vector<Pixel> anchors(picks.size());
  std::ranges::transform(picks, anchors.begin(),
                         [&](std::size_t pick) { return grid.pixel_at(candidates[pick]); });
  return anchors;
}

Grid<std::uint8_t> quantize(const Grid<float>& distance) {
  const auto to_level = [](float pixels) {
    return static_cast<std::uint8_t>(
        std::floor(kPaperLevelsPerPixel * std::min<float>(pixels, kPaperMaxDistance) + 0.5F));
  };
  return map_pixels(to_level, distance);
}

Diagram loops_of(const Grid<std::uint8_t>& levels, Complex complex) {
  Diagram loops = compute_persistence(levels, {.complex = complex, .components = false}).h1;
  for (auto& loop : loops) {
    loop.birth = static_cast<float>(loop.birth) / kPaperLevelsPerPixel;
    loop.death = static_cast<float>(loop.death) / kPaperLevelsPerPixel;
  }
  return loops;
}

PaperChannel trace_channel(const Mask& set, std::span<const Pixel> anchors, Complex complex) {
  PaperChannel channel{.distance = distance_transform(set)};
  channel.levels = quantize(subsample(channel.distance, kGridStep));
  channel.global = loops_of(channel.levels, complex);
  for (const Pixel anchor : anchors)
    channel.local.push_back(loops_of(paper_patch(channel, anchor).levels, complex));
  return channel;
}

}  // namespace

PaperPatch paper_patch(const PaperChannel& channel, Pixel anchor) {
  const auto& grid = channel.levels;
  require(grid.contains(anchor.x, anchor.y), "an anchor's x and y must be from 0 to 149");
  const Pixel corner{std::max(anchor.x - kPaperPatchRadius, 0), std::max(anchor.y - kPaperPatchRadius, 0)};
  Grid<std::uint8_t> levels(std::min(anchor.x + kPaperPatchRadius + 1, grid.width) - corner.x,
                            std::min(anchor.y + kPaperPatchRadius + 1, grid.height) - corner.y, kTopLevel);
  for (int y = 0; y < levels.height; ++y) {
    const int rise = corner.y + y - anchor.y;
    const int half_chord = static_cast<int>(std::sqrt(kPaperPatchRadius * kPaperPatchRadius - rise * rise));
    const int first = std::max(anchor.x - half_chord, 0);
    const int end = std::min(anchor.x + half_chord + 1, grid.width);
    std::copy_n(&grid(first, corner.y + y), end - first, &levels(first - corner.x, y));
  }
  return {corner, std::move(levels)};
}

PaperStages trace_paper_stages(const Mask& ridge_map, const PaperOptions& options) {
  const std::size_t anchor_count = options.anchors.empty() ? options.anchor_count : options.anchors.size();
  require(anchor_count > 0, "there must be at least one anchor");
  if (anchor_count > limits::kAnchors) {
    throw Error(ErrorCode::limit_exceeded,
                "there may be at most " + std::to_string(limits::kAnchors) + " anchors");
  }
  const auto [ridges, valleys, ridge_fraction] = split(ridge_map);
  const auto anchors = options.anchors.empty() ? draw_anchors(ridges, options) : options.anchors;
  return {.ridge_fraction = ridge_fraction,
          .anchors = anchors,
          .ridge = trace_channel(ridges, anchors, options.complex),
          .valley = trace_channel(valleys, anchors, options.complex)};
}

ResolutionControl resolution_control(const Mask& ridge_map, Complex complex) {
  const auto change = [&](const Mask& set) {
    const auto channel = trace_channel(set, {}, complex);
    return bottleneck_distance(loops_of(quantize(channel.distance), complex), channel.global);
  };
  const auto sets = split(ridge_map);
  return {.ridge = change(sets.ridges), .valley = change(sets.valleys)};
}

}  // namespace topoprint
