#include "topology/plane/persistence.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "topology/plane/sweep.hpp"
#include "topology/work_array.hpp"

namespace topoprint::topology {
namespace {

/// With fewer saddles, starting a second thread costs more than it saves.
constexpr std::size_t kSaddlesForTwoThreads = 20'000;
/// Where saddles are rarer, the second array that `sweep_to_the_middle` maps costs more than it saves.
constexpr std::size_t kPixelsPerDenseSaddle = 24;

/// Room for joins and parents in one block. While it is over half of all that a call allocates, glibc keeps
/// the memory for the next image; mapping it again doubles the time of 300x300 noise.
class Room {
 public:
  Room(std::size_t joins, std::size_t parents)
      : joins_(joins), block_(work_array<std::byte>(joins * sizeof(Join) + parents * sizeof(PixelIndex))) {}
  [[nodiscard]] std::span<Join> joins() const { return {reinterpret_cast<Join*>(block_.get()), joins_}; }
  [[nodiscard]] PixelIndex* parents() const {
    return reinterpret_cast<PixelIndex*>(block_.get() + joins_ * sizeof(Join));
  }

 private:
  std::size_t joins_;
  std::unique_ptr<std::byte[]> block_;
};

/// One sweep after the other, each over the saddles that the last has left.
Persistence sweep_in_turn(const Survey& survey, std::vector<PixelIndex> saddles,
                          const PersistenceOptions& options) {
  std::array<std::optional<Sweep>, 2> sweeps;
  if (options.components) sweeps[0].emplace(survey, false);
  if (options.loops && !saddles.empty()) sweeps[1].emplace(survey, true);
  std::size_t parents = 0;
  for (const auto& sweep : sweeps)
    parents = std::max(parents, sweep && !saddles.empty() ? sweep->room_to_plant() : 0);
  const Room room(Sweep::room_to_advance(survey, saddles), parents);
  Persistence result;
  for (const int dimension : {0, 1}) {
    auto& sweep = sweeps[dimension];
    if (!sweep) continue;
    if (!saddles.empty()) {
      sweep->plant(room.parents());
      sweep->advance(saddles, room.joins());
    }
    result[dimension] = std::move(*sweep).finish();
  }
  return result;
}

/// The saddles that enter up to about the median, and the rest.
std::array<std::vector<PixelIndex>, 2> split_in_time(const Survey& survey, std::vector<PixelIndex> saddles) {
  constexpr std::size_t kMostSamples = 1023, kSaddlesPerSample = 24;
  const std::size_t samples = std::min(kMostSamples, saddles.size() / kSaddlesPerSample + 1);
  std::array<std::int32_t, kMostSamples> keys;
  survey.with_keys(false, [&](const auto& key_at) {
    for (std::size_t i = 0; i < samples; ++i) keys[i] = key_at(saddles[saddles.size() / samples * i]);
  });
  std::nth_element(keys.begin(), keys.begin() + samples / 2, keys.begin() + samples);
  const auto late = work_array<PixelIndex>(saddles.size() + 1);
  std::size_t early_count = 0, late_count = 0;
  survey.with_keys(false, [&, median = keys[samples / 2]](const auto& key_at) {
    for (const PixelIndex saddle : saddles) {
      const std::size_t early = key_at(saddle) <= median ? 1 : 0;
      saddles[early_count] = late[late_count] = saddle;
      early_count += early;
      late_count += 1 - early;
    }
  });
  saddles.resize(early_count);
  return {std::move(saddles), {late.get(), late.get() + late_count}};
}

/// Early saddles mostly join components, and late ones mostly close loops. So each sweep takes its own half
/// first, and then only the few that the other has left. The two can run side by side.
Persistence sweep_to_the_middle(const Survey& survey, std::vector<PixelIndex> saddles,
                                const Execution& execution) {
  const bool alone = execution.threads == 1 || saddles.size() < kSaddlesForTwoThreads;
  const auto for_both = [&](const auto& work) {
    if (!alone)
      return parallel_for(2, {.threads = execution.threads, .cancelled = execution.cancelled}, "", work);
    for (const std::size_t side : {0, 1}) work(side);
  };
  auto halves = split_in_time(survey, std::move(saddles));
  std::array<std::optional<Sweep>, 2> sweeps;
  std::array<std::size_t, 2> needs{};
  for_both([&](std::size_t side) {
    sweeps[side].emplace(survey, side == 1);
    needs[side] = Sweep::room_to_advance(survey, halves[side]);
  });
  const std::size_t joins = std::ranges::max(needs);
  // Alone, the second half of the joins is never touched, but makes the block large enough to be kept.
  const Room room(2 * joins, sweeps[0]->room_to_plant() + sweeps[1]->room_to_plant());
  const auto joins_of = [&](std::size_t side) {
    return room.joins().subspan(alone ? 0 : side * joins, joins);
  };
  for_both([&](std::size_t side) {
    sweeps[side]->plant(room.parents() + side * sweeps[0]->room_to_plant());
    sweeps[side]->advance(halves[side], joins_of(side));
  });
  for_both([&](std::size_t side) { sweeps[side]->advance(halves[1 - side], joins_of(side)); });
  return {std::move(*sweeps[0]).finish(), std::move(*sweeps[1]).finish()};
}

}  // namespace

Persistence plane_persistence(const Plane& plane, const PersistenceOptions& options,
                              const Execution& execution) {
  const std::size_t pixels = static_cast<std::size_t>(plane.width) * plane.height;
  const auto links = work_array<Link>(pixels + kOverhang);
  find_links(plane, options, links.get());
  std::vector<PixelIndex> saddles = find_critical({links.get(), pixels}, Critical::saddle);
  const double sample = value_at(plane.values, saddles.empty() ? 0 : saddles[saddles.size() / 2]);
  const Survey survey{plane, options.superlevel, {links.get(), pixels}, std::isfinite(sample) ? sample : 0};
  if (options.components && options.loops && saddles.size() > pixels / kPixelsPerDenseSaddle) {
    return sweep_to_the_middle(survey, std::move(saddles), execution);
  }
  return sweep_in_turn(survey, std::move(saddles), options);
}

}  // namespace topoprint::topology
