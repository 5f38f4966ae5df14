#include "topology/plane/band.hpp"

#include <algorithm>
#include <numeric>

#include "topology/work_array.hpp"

namespace topoprint::topology {
namespace {

/// With the outside and the portals.
std::size_t count_basins(const Band& band, bool dual) {
  return 1 + band.counts[dual ? kMaximum : kMinimum] + (band.has_above ? band.width : 0) +
         (band.has_below ? band.width : 0);
}

/// Finds the components of the set from its minima, or its loops from the maxima.
class Sweep {
 public:
  static std::size_t bytes_needed(const Band& band, bool dual) {
    const std::size_t basins = count_basins(band, dual);
    return Room::bytes_for<KeyedPixel>(basins + kListOverhang) + Room::bytes_for<Basin>(basins) +
           Room::bytes_for<PixelIndex>(band.width + 1 + first_basin_of(band) + basins);
  }

  Sweep(const Band& band, const Timeline& timeline, Room& room, BandDeaths& result)
      : band_(band), timeline_(timeline), result_(result), first_basin_(first_basin_of(band)) {
    const std::size_t basins = count_basins(band, timeline.dual());
    extrema_ = room.take<KeyedPixel>(basins + kListOverhang).first(basins);
    forest_ = room.take<Basin>(basins);
    parents_ = room.take<PixelIndex>(band.width + 1 + first_basin_ + basins).data() + band.width + 1;
    list_basins();
    plant();
    if (band.has_above || band.has_below) open_rims();
  }

  /// Takes some saddles, given in order of index, none of which comes before one already taken. Returns those
  /// that may have closed a cycle: no other can join anything in the opposite sweep.
  std::span<KeyedPixel> advance(std::span<KeyedPixel> saddles, std::span<std::uint8_t> cycles,
                                std::span<Join> room) {
    if (saddles.empty()) return saddles;
    const std::span listed = room.first(list_joins(saddles, cycles.data(), room.data()));
    const std::span joins = timeline_.merge(listed, room.last(room.size() / 2), saddles, extrema_, forest_);
    open_.empty() ? record<false>(joins, saddles.data(), cycles.data())
                  : record<true>(joins, saddles.data(), cycles.data());
    std::size_t kept = 0;
    for (std::size_t i = 0; i < saddles.size(); ++i) {
      saddles[kept] = saddles[i];
      kept += cycles[i];
    }
    return saddles.first(kept);
  }

  void finish() {
    result_.deaths = result_.deaths.first(deaths_);
    if (!timeline_.dual()) result_.oldest = extrema_[find_elder(forest_, 1)].pixel;
    if (!open_.empty()) keep_open_basins();
  }

 private:
  static PixelIndex first_basin_of(const Band& band) { return band.pixels + band.width + 1 + kOverhang; }

  void list_basins() {
    const Critical kind = timeline_.dual() ? kMaximum : kMinimum;
    const std::span real = extrema_.subspan(1);
    KeyedPixel* next = real.data();
    const auto add_portals = [&](PixelIndex row) {
      for (PixelIndex pixel = row, end = row + band_.width; pixel < end; ++pixel) next++->pixel = pixel;
    };
    if (band_.has_above) add_portals(band_.first - band_.width);
    list_critical(band_, kind, next);
    next += band_.counts[kind];
    if (band_.has_below) add_portals(band_.first + band_.pixels);
    if (timeline_.dual()) std::ranges::reverse(real);
    timeline_.give_keys(real);
    extrema_[0] = {};
    forest_[0] = kOutside;
    for (int number = 1; number < std::ssize(forest_); ++number)
      forest_[number] = basin_of(extrema_[number].key, number);
  }

  /// Points every pixel towards its basin.
  void plant() {
    const int width = band_.width, pixels = band_.pixels;
    const PixelIndex outside = first_basin_, first = band_.first;
    PixelIndex* const parents = parents_;
    std::fill(parents - width - 1, parents + kOverhang, outside);
    if (band_.has_above) std::iota(parents - width, parents, -width);
    point_downhill(band_.links, width, pixels / width,
                   timeline_.dual() ? std::optional(outside) : std::nullopt, parents);
    // A step off the left or right edge wraps to another border pixel, which leads outside as it should.
    if (timeline_.dual())
      std::fill(parents + pixels - (band_.has_below ? 0 : width), parents + pixels + width + 1, outside);
    PixelIndex basin = parents[outside] = outside;
    for (const KeyedPixel extremum : extrema_.subspan(1)) {
      ++basin;
      parents[extremum.pixel - first] = parents[basin] = basin;
    }
  }

  /// A function from a pixel, counted from the band's first, to the number of its basin.
  [[nodiscard]] auto basin_finder() const {
    return [parents = parents_, first_basin = first_basin_](PixelIndex pixel) {
      PixelIndex at = parents[parents[parents[parents[pixel]]]];
      while (at < first_basin) at = parents[at] = parents[parents[at]];
      return at - first_basin;
    };
  }

  void open_rims() {
    const auto basin_at = basin_finder();
    const int width = band_.width;
    const bool dual = timeline_.dual();
    open_.resize(extrema_.size());
    std::uint8_t* const open = open_.data();
    open[0] = 1;
    for (const bool top : {true, false}) {
      if (!(top ? band_.has_above : band_.has_below)) continue;
      const bool before = top != dual;
      std::fill_n(before ? open + 1 : open + open_.size() - width, width, 1);
      std::vector<std::int32_t>& rim = result_.rims[before ? 0 : 1];
      rim.resize(width);
      for (PixelIndex pixel = top ? 0 : band_.pixels - width; std::int32_t& basin : rim) {
        basin = basin_at(pixel);
        parents_[pixel++] = first_basin_ + basin;  // The next pixel's path may well come this way.
        open[basin] = 1;
      }
      if (dual) std::ranges::reverse(rim);
    }
  }

  /// Lists the joins of different basins, in the order that ties enter, and returns how many there are.
  std::size_t list_joins(std::span<const KeyedPixel> saddles, std::uint8_t* cycles, Join* joins) const {
    const auto basin_at = basin_finder();
    const Link* const links = band_.links;
    const PixelIndex first = band_.first;
    const int flip = timeline_.dual() ? -1 : 0, count = static_cast<int>(saddles.size());
    std::array<int, 8> steps{};
    for (int place = 0; place < 8; ++place)
      steps[place] = kRing[place].y * band_.width + kRing[place].x - first;
    // Finding a basin is a long chain of loads. Short loops with no branch let several chains overlap.
    const int onwards = timeline_.dual() ? -1 : 1, start = timeline_.dual() ? count - 1 : 0;
    Join* end = joins;
    for (int i = start, left = count; left > 0; --left, i += onwards) {
      const auto [key, pixel] = saddles[i];
      const Pieces& pieces = kPieces[static_cast<Link>(links[pixel - first] ^ flip)];
      const PixelIndex a = pixel + steps[pieces.places[0]];
      end[0] = {key ^ flip, i, a, pixel + steps[pieces.places[1]]};
      end[1] = {key ^ flip, i, a, pixel + steps[pieces.places[2]]};
      if (pieces.count == 4) end[2] = {key ^ flip, i, a, pixel + steps[pieces.places[3]]};
      end += pieces.count - 1;
    }
    std::fill_n(cycles, count, 0);
    Join* kept = joins;
    for (const Join& join : std::span(joins, end)) {
      const PixelIndex a = basin_at(join.a), b = basin_at(join.b);
      cycles[join.saddle] |= a == b ? 1 : 0;
      *kept = {join.key, join.saddle, a, b};
      kept += a != b ? 1 : 0;  // In noise this is a coin toss, so it is no branch.
    }
    return kept - joins;
  }

  /// Keeps the deaths that have a length, or may have, and those in doubt. A batch is gathered before it is
  /// sifted, so that no store waits for a miss of the cache.
  template <bool HasRims>
  void record(std::span<const Join> joins, const KeyedPixel* saddles, std::uint8_t* cycles) {
    constexpr std::size_t kBatch = 128;
    const KeyedPixel* const extrema = extrema_.data();
    Death* const deaths = result_.deaths.data();
    std::uint8_t* const open = open_.data();
    const int coarse = timeline_.coarse() ? 1 : 0;
    std::int32_t count = deaths_;
    std::array<Death, kBatch> found;
    std::array<std::uint8_t, kBatch> keep, in_doubt;
    std::array<Join, kBatch> doubts;
    for (std::size_t done = 0; done < joins.size(); done += kBatch) {
      const std::span batch = joins.subspan(done, std::min(kBatch, joins.size() - done));
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const Join join = batch[i];
        const KeyedPixel extremum = extrema[join.a];
        const int merged = join.a != join.b ? 1 : 0, doubt = HasRims ? open[join.a] & merged : 0;
        found[i] = {{join.key, saddles[join.saddle].pixel}, extremum};
        keep[i] = merged & (doubt | coarse | (extremum.key != join.key ? 1 : 0));
        cycles[join.saddle] |= (1 - merged) | doubt;
        if constexpr (HasRims) open[join.b] |= in_doubt[i] = doubt;
      }
      Join* doubt = doubts.data();
      for (std::size_t i = 0; i < batch.size(); ++i) {
        deaths[count] = found[i];
        if constexpr (HasRims) {
          *doubt = {batch[i].key, count, batch[i].a, batch[i].b};
          doubt += in_doubt[i];
        }
        count += keep[i];
      }
      if constexpr (HasRims) result_.doubts.insert(result_.doubts.end(), doubts.data(), doubt);
    }
    deaths_ = count;
  }

  void keep_open_basins() {
    PixelIndex* const places = parents_ + first_basin_;  // Free by now, and one for each basin.
    std::int32_t kept = 0;
    for (std::size_t number = 0; number < open_.size(); ++number) {
      extrema_[kept] = extrema_[number];
      places[number] = kept;
      kept += open_[number];
    }
    result_.open.assign(extrema_.begin(), extrema_.begin() + kept);
    for (Join& doubt : result_.doubts) doubt = {doubt.key, doubt.saddle, places[doubt.a], places[doubt.b]};
    for (auto& rim : result_.rims) {
      for (std::int32_t& basin : rim) basin = places[basin];
    }
  }

  const Band& band_;
  const Timeline& timeline_;
  BandDeaths& result_;
  PixelIndex first_basin_;  ///< A pixel's parents lead to this, plus the number of its basin.
  PixelIndex* parents_;
  std::span<KeyedPixel> extrema_;  ///< By the number of the basin.
  std::span<Basin> forest_;
  std::vector<std::uint8_t> open_;  ///< By the same. Empty if the band is the whole image.
  std::int32_t deaths_ = 0;
};

/// Early saddles mostly join components, and late ones mostly close loops. This keeps about as many early
/// ones as there are components to join, moves the rest to `spare`, and returns both.
std::array<std::span<KeyedPixel>, 2> split_in_time(const Band& band, std::span<KeyedPixel> saddles,
                                                   KeyedPixel* spare) {
  constexpr std::size_t kSaddlesPerSample = 8;
  const std::size_t samples = std::min(kFewKeys, saddles.size() / kSaddlesPerSample);
  for (std::size_t i = 0; i < samples; ++i) spare[i] = saddles[saddles.size() / samples * i];
  const std::span sorted = sort_by_key<KeyedPixel>({spare, samples}, {spare + samples, samples});
  const std::uint64_t minima = band.counts[kMinimum], maxima = band.counts[kMaximum];
  const std::int32_t middle = sorted[samples * minima / (minima + maxima + 1)].key;
  std::size_t early = 0, late = 0;
  for (const KeyedPixel saddle : saddles) {
    saddles[early] = spare[late] = saddle;
    const std::size_t is_early = saddle.key <= middle ? 1 : 0;
    early += is_early;
    late += 1 - is_early;
  }
  return {saddles.first(early), {spare, late}};
}

}  // namespace

std::size_t room_for_deaths(const Band& band, bool dual) { return count_basins(band, dual); }

void sweep_band(const Band& band, const std::array<Timeline, 2>& timelines,
                std::array<BandDeaths*, 2> results) {
  constexpr std::size_t kSaddlesToSplit = 64;  // Fewer give too few samples to find the middle by.
  const std::size_t count = band.counts[kSaddle];
  const auto lists = work_array<KeyedPixel>(2 * count + kListOverhang);
  const std::span saddles(lists.get(), count);
  list_critical(band, kSaddle, saddles.data());
  timelines[0].give_keys(saddles);
  std::array<std::span<KeyedPixel>, 2> halves;
  halves[results[0] != nullptr ? 0 : 1] = saddles;
  if (results[0] != nullptr && results[1] != nullptr && count >= kSaddlesToSplit)
    halves = split_in_time(band, saddles, lists.get() + count);

  const std::size_t longest = std::max(halves[0].size(), halves[1].size());
  const std::size_t most_joins = longest + 2 * band.crowded_saddles + 1;
  Room room(Sweep::bytes_needed(band, false) + Sweep::bytes_needed(band, true) +
            Room::bytes_for<Join>(2 * most_joins) + Room::bytes_for<std::uint8_t>(longest));
  const std::span joins = room.take<Join>(2 * most_joins);
  const std::span cycles = room.take<std::uint8_t>(longest);

  // Each sweep takes its own half, and then only the few saddles that the other has left.
  std::array<std::optional<Sweep>, 2> sweeps;
  for (const int side : {0, 1}) {
    if (results[side] == nullptr) continue;
    sweeps[side].emplace(band, timelines[side], room, *results[side]);
    halves[side] = sweeps[side]->advance(halves[side], cycles, joins);
  }
  for (const int side : {1, 0}) {
    if (!sweeps[side]) continue;
    sweeps[side]->advance(halves[1 - side], cycles, joins);
    sweeps[side]->finish();
  }
}

}  // namespace topoprint::topology
