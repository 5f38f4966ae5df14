#include "fingerprint/vortex/survey.hpp"

#include <functional>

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

/// In periods: the reach of the votes that weigh a site, and of those that settle its period.
constexpr float kSiteReach = 12;
constexpr float kElectionReach = 25;
/// The densest votes may be for an overtone of thin ridges, up to this many octaves finer than they are.
constexpr float kHarmonicOctaves = 1.4F;
/// A finger's ridges curve, so votes count this much less where they all share one direction.
constexpr float kStraightDiscount = 0.7F;
/// Bounds the pairs of votes that are tried in the search for a site.
constexpr std::size_t kMostVotePairs = 2'000'000;

using Vote = Survey::Vote;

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
  const auto tiles_along = [&](int size) {
    const int tiles = (size - kTileSide) / stride + 1;
    return static_cast<float>(tiles);
  };
  const float area = square(zoom) * static_cast<float>(level.size()) /
                     (tiles_along(level.width) * tiles_along(level.height));
  for (std::size_t i = 0; i < corners.size(); i += skip) {
    const TilePeak peak = find_tile_peak(level, corners[i]);
    if (peak.amplitude < kFaintestAmplitude || peak.share <= kNoiseShare) continue;
    const float offset = portable::log2(peak.cycles / kBestCycles);
    const float fit = kLevelFit(depth == 0 ? -offset : std::abs(offset));
    if (fit == 0) continue;
    votes.push_back(
        {.centre = zoom * point_at(corners[i].x + kTileSide / 2, corners[i].y + kTileSide / 2),
         .doubled = turned(peak.direction, peak.direction),
         .octave = portable::log2(zoom * kTileSide / peak.cycles),
         .weight = static_cast<float>(skip) * fit * (peak.share - kNoiseShare) * std::sqrt(peak.amplitude),
         .area = area});
  }
}

/// The mean of the heaviest cluster of periods.
float elect_octave(const std::vector<Vote>& votes) {
  constexpr float kBinsPerOctave = 8;
  std::array<float, 128> tally{};
  for (const Vote& vote : votes) {
    const int bin = std::clamp(nearest(vote.octave * kBinsPerOctave), 3, 124);
    for (int i = -3; i <= 3; ++i)
      tally[bin + i] += vote.weight * vote.area * static_cast<float>(4 - std::abs(i));
  }
  float octave = static_cast<float>(std::ranges::max_element(tally) - tally.begin()) / kBinsPerOctave;
  for (int round = 0; round < 3; ++round) {
    float shift = 0;
    float total = kTiny;
    for (const Vote& vote : votes) {
      const float weight =
          vote.weight * vote.area * ramp(std::abs(vote.octave - octave), kPeriodSpread, kPeriodSpread / 2);
      shift += weight * (vote.octave - octave);
      total += weight;
    }
    octave += shift / total;
  }
  return octave;
}

/// The vote that has the most like it around it, and their weight.
std::pair<Vote, float> find_densest(const std::vector<Vote>& votes) {
  std::pair<Vote, float> densest{votes.front(), 0};
  for (std::size_t i = 0; i < votes.size(); i += votes.size() / (kMostVotePairs / votes.size() + 1) + 1) {
    const float reach = kSiteReach * portable::exp2(votes[i].octave);
    float weight = 0;
    Point direction;
    for (const Vote& vote : votes) {
      if (squared_length(vote.centre - votes[i].centre) > square(reach) ||
          std::abs(vote.octave - votes[i].octave) > kPeriodSpread)
        continue;
      weight += vote.weight;
      direction += vote.weight * vote.doubled;
    }
    weight -= kStraightDiscount * length(direction);
    if (weight > densest.second) densest = {votes[i], weight};
  }
  return densest;
}

/// The bounds of the votes that lie at most `reach` pixels from a centre, each way.
Box bound_votes(const std::vector<Vote>& votes, Point centre, float reach) {
  const Box limit = Box{centre, centre}.widened(reach);
  float strongest = 0;
  for (const Vote& vote : votes)
    strongest = std::max(strongest, limit.contains(vote.centre) ? vote.weight * vote.area : 0);
  Box box{centre, centre};
  for (const Vote& vote : votes) {
    if (vote.weight * vote.area < kWeakVote * strongest || !limit.contains(vote.centre)) continue;
    box = {{std::min(box.low.x, vote.centre.x), std::min(box.low.y, vote.centre.y)},
           {std::max(box.high.x, vote.centre.x), std::max(box.high.y, vote.centre.y)}};
  }
  return box;
}

/// Resamples a box of the image, given as the pyramid level whose pixels are `zoom` image pixels wide.
RidgeWindow resample_box(const GrayImage& level, float zoom, const Box& box, float step) {
  const Pixel corner{nearest(std::max(box.low.x / zoom, 0.0F)), nearest(std::max(box.low.y / zoom, 0.0F))};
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

Survey::Survey(const GrayImage& image) : pyramid_(image) {
  for (;; ++coarsest_) {
    const GrayImage& level = pyramid_.level(coarsest_);
    if (std::min(level.width, level.height) < kTileSide) break;
    collect_votes(level, coarsest_, votes_);
  }
}

std::optional<Site> Survey::take_site() {
  if (votes_.empty()) return std::nullopt;
  const auto densest = find_densest(votes_);
  const Point centre = densest.first.centre;
  const float reach = kElectionReach * portable::exp2(densest.first.octave);
  std::vector<Vote> chosen = votes_;
  std::erase_if(chosen, [&](const Vote& vote) {
    return squared_length(vote.centre - centre) > square(reach) ||
           vote.octave > densest.first.octave + kHarmonicOctaves;
  });
  const float octave = elect_octave(chosen);
  const auto in_band = [&](const Vote& vote) { return std::abs(vote.octave - octave) <= kPeriodSpread; };
  chosen = votes_;
  std::erase_if(chosen, std::not_fn(in_band));

  const float step = portable::exp2(octave) / kWorkingPeriod;
  const Box box = bound_votes(chosen, centre, (kLargestWindow / 2.0F - kTileSide) * step);
  std::erase_if(votes_, [&](const Vote& vote) {
    // Ridges of a somewhat different period, farther out, may be another finger's, and keep their votes.
    const bool near = length(vote.centre - centre) < kSiteReach * kWorkingPeriod * step;
    return box.contains(vote.centre) &&
           std::abs(vote.octave - octave) <= (near ? kPeriodSpread : kPeriodSpread / 2);
  });
  return Site{box.widened(kTileSide * step), step, densest.second};
}

void Survey::dismiss(const Box& box) {
  std::erase_if(votes_, [&](const Vote& vote) { return box.contains(vote.centre); });
}

RidgeWindow Survey::cut_window(const Site& site) {
  const Point middle = 0.5F * (site.box.low + site.box.high);
  const Box limit = Box{middle, middle}.widened((kLargestWindow / 2.0F - 1) * site.step);
  const Box box{{std::max(site.box.low.x, limit.low.x), std::max(site.box.low.y, limit.low.y)},
                {std::min(site.box.high.x, limit.high.x), std::min(site.box.high.y, limit.high.y)}};
  // A level at least twice as fine as the working grid has lost nothing that matters.
  const int depth = std::clamp(static_cast<int>(portable::log2(site.step)) - 1, 0, coarsest_);
  return resample_box(pyramid_.level(depth), static_cast<float>(1 << depth), box, site.step);
}

}  // namespace topoprint::vortex
