#include "topology/plane/timeline.hpp"

#include <cmath>

namespace topoprint::topology {
namespace {

/// A finite value among the many: the median of a few.
double typical(std::span<const double> values) {
  std::array<double, 7> samples{};
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double value = values[(2 * i + 1) * values.size() / (2 * samples.size())];
    samples[i] = std::isfinite(value) ? value : samples[i > 0 ? i - 1 : 0];
  }
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

}  // namespace

Timeline::Timeline(const Plane& plane, bool superlevel, bool dual)
    : values_(plane.values), dual_(dual), descending_(superlevel != dual) {
  if (const auto* doubles = std::get_if<std::span<const double>>(&values_)) {
    doubles_ = doubles->data();
    origin_ = typical(*doubles);
  }
}

void Timeline::give_keys(std::span<KeyedPixel> pixels) const {
  std::visit(
      [&]<class T>(std::span<const T> values) {
        using Narrow = std::conditional_t<sizeof(T) == 8, float, T>;
        const EntryKey<Narrow> key_of(descending_);
        for (auto& [key, pixel] : pixels) {
          if constexpr (sizeof(T) == 8) {
            key = key_of(static_cast<float>(values[pixel] - origin_));
          } else {
            key = key_of(values[pixel]);
          }
        }
      },
      values_);
}

std::span<Join> Timeline::merge(std::span<Join> joins, std::span<Join> spare,
                                std::span<const KeyedPixel> saddles, std::span<const KeyedPixel> extrema,
                                std::span<Basin> forest) const {
  joins = sort_by_key(joins, spare);
  std::function<bool(std::int32_t, std::int32_t)> older;
  if (coarse()) {
    refine_ties(joins, [&](const Join& join) { return exact(saddles[join.saddle].pixel); });
    older = [this, &extrema](int a, int b) {
      return std::pair(exact(extrema[a].pixel), a) < std::pair(exact(extrema[b].pixel), b);
    };
  }
  apply_elder_rule(forest, joins, older);
  return joins;
}

std::span<Death> Timeline::sort(std::span<Death> deaths, std::span<Death> spare) const {
  deaths = sort_by_key(deaths, spare);
  if (coarse()) refine_ties(deaths, [&](const Death& death) { return exact(death.pixel); });
  return deaths;
}

void Timeline::add_pairs(std::span<const Death> deaths, Diagram& diagram) const {
  const std::size_t before = diagram.size();
  diagram.resize(before + deaths.size());
  PersistencePair* next = diagram.data() + before;
  std::visit(
      [&, dual = dual_]<class T>(std::span<const T> values) {
        // A key gives its value back without a visit to the image.
        const auto value_of = [values, keys = EntryKey<T>(descending_)](KeyedPixel at) -> double {
          return sizeof(T) == 8 ? values[at.pixel] : keys.value_of(at.key);
        };
        for (const Death& both : deaths) {
          const KeyedPixel& saddle = both;
          const KeyedPixel birth = dual ? saddle : both.extremum, death = dual ? both.extremum : saddle;
          *next++ = {value_of(birth), value_of(death), static_cast<std::uint32_t>(birth.pixel),
                     static_cast<std::uint32_t>(death.pixel)};
        }
      },
      values_);
  const auto no_length = [](const PersistencePair& pair) { return pair.birth == pair.death; };
  if (coarse())
    diagram.erase(std::remove_if(diagram.begin() + before, diagram.end(), no_length), diagram.end());
}

}  // namespace topoprint::topology
