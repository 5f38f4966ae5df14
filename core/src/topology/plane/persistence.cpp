#include "topology/plane/persistence.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "topology/plane/stitch.hpp"
#include "topology/work_array.hpp"

namespace topoprint::topology {
namespace {

/// The least size of a band, whose sweep then about fills a second-level cache. Smaller ones leave more in
/// doubt: with 2^16 pixels, a smooth 2048x2048 image takes 1.6 times as long, and noise is no quicker.
constexpr int kBandPixels = 1 << 18, kBandRows = 64;

std::vector<Band> cut_into_bands(const Plane& plane, int band_rows) {
  const int count = std::max(1, plane.height / band_rows);
  std::vector<Band> bands(count);
  for (int i = 0, row = 0; i < count; ++i) {
    const int rows = (plane.height - row) / (count - i);
    bands[i] = {plane.width, row * plane.width, rows * plane.width, i > 0, i + 1 < count};
    row += rows;
  }
  return bands;
}

/// `parallel_for`, without its cost where the image is one band.
void for_each_index(std::size_t count, bool alone, const Execution& execution, const auto& work) {
  if (!alone)
    return parallel_for(count, {.threads = execution.threads, .cancelled = execution.cancelled}, "", work);
  for (std::size_t i = 0; i < count; ++i) work(i);
}

/// Returns the memory that the links lie in.
std::unique_ptr<std::uint64_t[]> link_bands(const Plane& plane, const PersistenceOptions& options,
                                            std::span<Band> bands, const Execution& execution) {
  const std::size_t words = bands.back().words();  // The last is among the largest.
  auto room = work_array<std::uint64_t>(bands.size() * words);
  for_each_index(bands.size(), bands.size() == 1, execution,
                 [&](std::size_t i) { find_links(plane, options, bands[i], &room[i * words]); });
  return room;
}

PersistencePair endless_pair(const Plane& plane, const PersistenceOptions& options, std::uint32_t pixel) {
  return {value_at(plane.values, pixel), never(options.superlevel), pixel};
}

/// Without a saddle, there is one minimum and no loop.
Persistence without_saddles(const Plane& plane, const PersistenceOptions& options,
                            std::span<const Band> bands) {
  if (!options.components) return {};
  std::array<KeyedPixel, 1 + kListOverhang> minimum{};
  for (const Band& band : bands) list_critical(band, kMinimum, minimum.data());
  return {{endless_pair(plane, options, minimum[0].pixel)}};
}

}  // namespace

Persistence plane_persistence(const Plane& plane, const PersistenceOptions& options,
                              const Execution& execution, std::optional<int> band_rows) {
  std::vector<Band> bands =
      cut_into_bands(plane, band_rows.value_or(std::max(kBandRows, kBandPixels / plane.width)));
  const std::size_t count = bands.size();
  auto links = link_bands(plane, options, bands, execution);
  if (std::ranges::all_of(bands, [](const Band& band) { return band.counts[kSaddle] == 0; }))
    return without_saddles(plane, options, bands);

  const std::array wanted{options.components, options.loops};
  const std::array timelines{Timeline(plane, options.superlevel, false),
                             Timeline(plane, options.superlevel, true)};
  std::size_t most_deaths = 0;
  for (const Band& band : bands) most_deaths += room_for_deaths(band, false) + room_for_deaths(band, true);
  const std::size_t bytes = Room::bytes_for<Death>(most_deaths);
  // The links and a band's work space, and then the pairs and the room to interleave them.
  const std::size_t rest = std::size_t{2} * plane.width * plane.height + 3 * bytes;
  Room deaths(count > 1 ? size_to_be_kept(bytes, rest) : bytes);
  // The components of each band from the top down, and then the loops from the bottom up.
  std::vector<BandDeaths> found(2 * count);
  for (std::size_t i = 0; i < count; ++i) {
    found[i].deaths = deaths.take<Death>(room_for_deaths(bands[i], false));
    found.rbegin()[i].deaths = deaths.take<Death>(room_for_deaths(bands[i], true));
  }
  for_each_index(count, count == 1, execution, [&](std::size_t i) {
    sweep_band(bands[i], timelines,
               {wanted[0] ? &found[i] : nullptr, wanted[1] ? &found.rbegin()[i] : nullptr});
  });
  links.reset();

  Persistence result;
  for_each_index(2, count == 1, execution, [&](std::size_t side) {
    if (!wanted[side]) return;
    const std::span own = std::span(found).subspan(side * count, count);
    Diagram& diagram = side == 0 ? result.h0 : result.h1;
    PixelIndex oldest = own[0].oldest;
    if (count == 1) {
      reserve_large(diagram, own[0].deaths.size() + 1 - side);
      timelines[side].add_pairs(own[0].deaths, diagram);
    } else {
      oldest = settle_doubts(timelines[side], own);
      interleave_pairs(timelines[side], own, diagram);
    }
    if (side == 0) diagram.push_back(endless_pair(plane, options, oldest));
  });
  return result;
}

}  // namespace topoprint::topology
