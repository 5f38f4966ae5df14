#include "topology/plane/stitch.hpp"

#include <algorithm>

#include "topology/work_array.hpp"

namespace topoprint::topology {
namespace {

/// The extremum of a death that was in doubt, and did not happen.
constexpr PixelIndex kSpared = -1;

/// Keys that cut the bands' deaths into stretches of time. The last is above all.
std::vector<std::int32_t> cuts_in_time(std::span<const BandDeaths> bands) {
  // A stretch of about 16,000 deaths is sorted within the second-level cache.
  constexpr std::size_t kDeathsPerSample = 1024, kSamplesPerCut = 16;
  std::vector<KeyedPixel> samples;
  for (std::size_t i = kDeathsPerSample; const BandDeaths& band : bands) {
    for (; i < band.deaths.size(); i += kDeathsPerSample) samples.push_back(band.deaths[i]);
    i -= band.deaths.size();
  }
  std::vector<KeyedPixel> spare(samples.size());
  const std::span sorted = sort_by_key<KeyedPixel>(samples, spare);
  std::vector<std::int32_t> cuts;
  for (std::size_t i = kSamplesPerCut; i < sorted.size(); i += kSamplesPerCut) cuts.push_back(sorted[i].key);
  cuts.push_back(std::numeric_limits<std::int32_t>::max());
  return cuts;
}

}  // namespace

PixelIndex settle_doubts(const Timeline& timeline, std::span<BandDeaths> bands) {
  std::vector<std::int32_t> starts{0};  // Of each band's basins among all, which share the outside.
  std::size_t count = 0;
  for (const BandDeaths& band : bands) {
    starts.push_back(starts.back() + static_cast<std::int32_t>(band.open.size()) - 1);
    count += band.doubts.size();
  }
  const auto number_in = [&](std::size_t band, std::int32_t place) {
    return place > 0 ? starts[band] + place : 0;
  };
  const std::size_t basins = starts.back() + 1;
  Room room(Room::bytes_for<KeyedPixel>(basins) + Room::bytes_for<Basin>(basins) +
            Room::bytes_for<KeyedPixel>(count) + Room::bytes_for<Death*>(count) +
            Room::bytes_for<Join>(2 * count));
  const std::span extrema = room.take<KeyedPixel>(basins), saddles = room.take<KeyedPixel>(count);
  const std::span forest = room.take<Basin>(basins);
  const std::span deaths = room.take<Death*>(count);
  const std::span joins = room.take<Join>(2 * count);

  extrema[0] = {};
  for (std::size_t band = 0; band < bands.size(); ++band)
    std::ranges::copy(std::span(bands[band].open).subspan(1), extrema.begin() + starts[band] + 1);
  const auto basin = [&](std::int32_t number) {
    return number > 0 ? basin_of(extrema[number].key, number) : kOutside;
  };
  for (std::int32_t number = 0; number < std::ssize(forest); ++number) forest[number] = basin(number);
  // Each portal becomes a child of the basin that the band beyond has found for its pixel.
  for (std::size_t band = 1; band < bands.size(); ++band) {
    const auto &before = bands[band - 1].rims[1], &after = bands[band].rims[0];
    for (std::size_t x = 0; x < before.size(); ++x) {
      forest[starts[band] + 1 + x] = basin(number_in(band - 1, before[x]));
      forest[starts[band] + 1 + x - after.size()] = basin(number_in(band, after[x]));
    }
  }

  std::int32_t next = 0;
  for (std::size_t band = 0; band < bands.size(); ++band) {
    for (const Join& doubt : bands[band].doubts) {
      deaths[next] = &bands[band].deaths[doubt.saddle];
      saddles[next] = *deaths[next];
      joins[next] = {doubt.key, next, number_in(band, doubt.a), number_in(band, doubt.b)};
      ++next;
    }
    bands[band] = {.deaths = bands[band].deaths};
  }
  for (const Join& join : timeline.merge(joins.first(count), joins.last(count), saddles, extrema, forest)) {
    const KeyedPixel extremum = extrema[join.a];
    const bool dies = join.a != join.b && (timeline.coarse() || extremum.key != join.key);
    deaths[join.saddle]->extremum = {extremum.key, dies ? extremum.pixel : kSpared};
  }
  return extrema[find_elder(forest, 1)].pixel;
}

void interleave_pairs(const Timeline& timeline, std::span<BandDeaths> bands, Diagram& diagram) {
  std::size_t total = 0;
  for (const BandDeaths& band : bands) total += band.deaths.size();
  reserve_large(diagram, total + 1);  // The endless pair may follow.
  std::vector<std::span<Death>> parts(bands.size());
  std::vector<Death> room;
  for (const std::int32_t cut : cuts_in_time(bands)) {
    std::size_t count = 0;
    for (std::size_t band = 0; band < bands.size(); ++band) {
      std::span<Death>& left = bands[band].deaths;
      parts[band] = {left.begin(), std::ranges::upper_bound(left, cut, {}, &Death::key)};
      left = left.subspan(parts[band].size());
      count += parts[band].size();
    }
    if (room.size() < 2 * count) room = std::vector<Death>(2 * count + count / 2);
    Death* end = room.data();
    for (const std::span part : parts) {
      for (const Death& death : part) {
        *end = death;
        end += death.extremum.pixel != kSpared ? 1 : 0;
      }
    }
    timeline.add_pairs(timeline.sort({room.data(), end}, std::span(room).last(count)), diagram);
  }
}

}  // namespace topoprint::topology
