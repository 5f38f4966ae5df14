// Finds the ridge period and the place of a print, whatever its scale: tiles at each level of an image
// pyramid vote for the period of their strongest wave.
#include <deque>

#include "fingerprint/vortex/extraction.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"

namespace topoprint::vortex {
namespace {

/// A level is best at waves of this many cycles a tile, and shares those up to an octave away with the next.
constexpr float kBestCycles = 6.5F;
/// How well a level suits a wave, by the octaves between the two.
constexpr Ramp kLevelFit{0.7F, 0.3F};
/// Bounds the work on a large photograph.
constexpr std::size_t kMostTilesPerLevel = 2000;
/// In grey levels. Anything fainter is rounding.
constexpr float kFaintestAmplitude = 0.4F;
/// White noise puts up to this share of its power in its highest peak.
constexpr float kNoiseShare = 0.1F;
/// The periods of one print lie within this many octaves of their mean.
constexpr float kPeriodSpread = 0.6F;

/// Votes weaker than this share of the strongest do not widen the window.
constexpr float kWeakVote = 0.02F;

struct Vote {
  Point centre;  ///< In image pixels.
  float octave;  ///< log2 of the period in image pixels.
  float weight;
};

bool is_flat(const GrayImage& level, Pixel corner) {
  for (int i = 1; i < kTileSide; ++i) {
    const float* row = &level(corner.x, corner.y + i);
    if (std::abs(row[i] - row[kTileSide / 2]) + std::abs(row[kTileSide - i] - row[i]) > 2) return false;
  }
  return true;
}

void collect_votes(const GrayImage& level, int depth, std::vector<Vote>& votes) {
  // Few ridges are as fine as the first level's waves, so its tiles need not overlap.
  const int stride = depth == 0 ? kTileSide : kTileSide / 2;
  std::vector<Pixel> corners;
  for (int y = (level.height - kTileSide) % stride / 2; y + kTileSide <= level.height; y += stride) {
    for (int x = (level.width - kTileSide) % stride / 2; x + kTileSide <= level.width; x += stride) {
      if (!is_flat(level, {x, y})) corners.push_back({x, y});
    }
  }
  const std::size_t skip = corners.size() / kMostTilesPerLevel + 1;
  const auto zoom = static_cast<float>(1 << depth);
  const float area = square(zoom * static_cast<float>(stride)) * static_cast<float>(skip);
  for (std::size_t i = 0; i < corners.size(); i += skip) {
    const TilePeak peak = find_tile_peak(level, corners[i]);
    if (peak.amplitude < kFaintestAmplitude || peak.share <= kNoiseShare) continue;
    const float offset = portable::log2(peak.cycles / kBestCycles);
    const float fit = kLevelFit(depth == 0 ? -offset : std::abs(offset));
    if (fit == 0) continue;
    votes.push_back({.centre = zoom * point_at(corners[i].x + kTileSide / 2, corners[i].y + kTileSide / 2),
                     .octave = portable::log2(zoom * kTileSide / peak.cycles),
                     .weight = area * fit * (peak.share - kNoiseShare) * std::sqrt(peak.amplitude)});
  }
}

/// The mean of the heaviest cluster of periods.
float elect_octave(const std::vector<Vote>& votes) {
  constexpr float kBinsPerOctave = 8;
  std::array<float, 128> tally{};
  for (const Vote& vote : votes) {
    const int bin = std::clamp(nearest(vote.octave * kBinsPerOctave), 3, 124);
    for (int i = -3; i <= 3; ++i) tally[bin + i] += vote.weight * static_cast<float>(4 - std::abs(i));
  }
  float octave = static_cast<float>(std::ranges::max_element(tally) - tally.begin()) / kBinsPerOctave;
  for (int round = 0; round < 3; ++round) {
    float shift = 0;
    float total = kTiny;
    for (const Vote& vote : votes) {
      const float weight =
          vote.weight * ramp(std::abs(vote.octave - octave), kPeriodSpread, kPeriodSpread / 2);
      shift += weight * (vote.octave - octave);
      total += weight;
    }
    octave += shift / total;
  }
  return octave;
}

struct Box {
  Point low;
  Point high;
};

/// The bounds of the votes around the place where they are densest, at most `side` pixels each way.
Box bound_votes(const std::vector<Vote>& votes, float side, float margin) {
  const auto weight_around = [&](Point centre, float reach) {
    std::pair<float, Point> sum;
    for (const Vote& vote : votes) {
      if (squared_length(vote.centre - centre) > square(reach)) continue;
      sum = {sum.first + vote.weight, sum.second + vote.weight * vote.centre};
    }
    return sum;
  };
  Point densest;
  float most = 0;
  for (std::size_t i = 0; i < votes.size(); i += votes.size() / 200 + 1) {
    const float weight = weight_around(votes[i].centre, side / 5).first;
    if (weight > most) std::tie(most, densest) = std::pair(weight, votes[i].centre);
  }
  const auto [weight, moment] = weight_around(densest, side / 2);
  const Point centre = 1 / weight * moment;
  const float weakest = kWeakVote * std::ranges::max(votes, {}, &Vote::weight).weight;
  Box box{centre, centre};
  for (const Vote& vote : votes) {
    const Point offset = vote.centre - centre;
    if (vote.weight < weakest || std::max(std::abs(offset.x), std::abs(offset.y)) > side / 2 - margin)
      continue;
    box = {{std::min(box.low.x, vote.centre.x), std::min(box.low.y, vote.centre.y)},
           {std::max(box.high.x, vote.centre.x), std::max(box.high.y, vote.centre.y)}};
  }
  return {box.low - Point{margin, margin}, box.high + Point{margin, margin}};
}

/// Resamples a box of the image, given as the pyramid level whose pixels are `zoom` image pixels wide.
RidgeWindow cut_window(const GrayImage& level, float zoom, const Box& box, float step) {
  const Pixel corner{std::max(0, nearest(box.low.x / zoom)), std::max(0, nearest(box.low.y / zoom))};
  const float ratio = step / zoom;
  // Whole working pixels cover the window, so that the scale is the same along x and y.
  const auto count = [&](float high, int size, int first) {
    return std::max(1, static_cast<int>((std::min(high / zoom, static_cast<float>(size)) - first) / ratio));
  };
  const int width = count(box.high.x, level.width, corner.x);
  const int height = count(box.high.y, level.height, corner.y);
  const auto span = [&](int pixels) { return std::max(1, nearest(static_cast<float>(pixels) * ratio)); };
  const float inset = (ratio - 1) / 2;
  return {.image = resize(crop(level, corner, span(width), span(height)), width, height),
          .placement = {zoom * (point_at(corner.x, corner.y) + Point{inset, inset}), step}};
}

}  // namespace

std::optional<RidgeWindow> locate_ridges(const GrayImage& image) {
  const Taps halving{.weights = {0.0625F, 0.25F, 0.375F, 0.25F, 0.0625F}, .origin = 2};
  std::deque<GrayImage> halves;
  const auto level = [&](int depth) -> const GrayImage& { return depth == 0 ? image : halves[depth - 1]; };
  std::vector<Vote> votes;
  for (int depth = 0; std::min(level(depth).width, level(depth).height) >= kTileSide; ++depth) {
    collect_votes(level(depth), depth, votes);
    halves.push_back(filter_separable(level(depth), halving, halving, 2));
  }
  if (votes.empty()) return std::nullopt;

  const float octave = elect_octave(votes);
  std::erase_if(votes, [&](const Vote& vote) { return std::abs(vote.octave - octave) > kPeriodSpread; });
  if (votes.empty()) return std::nullopt;
  const float step = portable::exp2(octave) / kWorkingPeriod;
  const Box box = bound_votes(votes, kLargestWindow * step, kTileSide * step);
  // A level at least twice as fine as the working grid has lost nothing that matters.
  const int depth = std::max(0, static_cast<int>(portable::log2(step)) - 1);
  return cut_window(level(depth), static_cast<float>(1 << depth), box, step);
}

}  // namespace topoprint::vortex
