#include "topology/plane/sweep.hpp"

#include <algorithm>

#include "topology/work_array.hpp"

namespace topoprint::topology {
namespace {

constexpr int kMostPieces = 4;

}  // namespace

Sweep::Sweep(const Survey& survey, bool dual)
    : survey_(survey),
      dual_(dual),
      extrema_(find_critical(survey.links, dual ? Critical::maximum : Critical::minimum)),
      first_basin_(static_cast<PixelIndex>(survey.links.size()) + survey.plane.width + 1 + kOverhang) {
  if (dual) std::ranges::reverse(extrema_);
  reserve_large(forest_, extrema_.size() + 1);
  forest_.resize(extrema_.size() + 1, kOutside);
  survey.with_keys(dual, [this](const auto& key_at) {
    for (int number = 1; number < std::ssize(forest_); ++number) {
      forest_[number] = basin_of(key_at(extrema_[number - 1]), number);
    }
  });
  reserve_large(diagram_, extrema_.size());
}

std::size_t Sweep::room_to_plant() const { return survey_.plane.width + 1 + first_basin_ + forest_.size(); }

void Sweep::plant(PixelIndex* room) {
  const int width = survey_.plane.width, pixels = width * survey_.plane.height;
  parents_ = room + width + 1;
  std::fill(room, parents_ + kOverhang, first_basin_);
  point_downhill(survey_.links.data(), width, survey_.plane.height,
                 dual_ ? std::optional(first_basin_) : std::nullopt, parents_);
  // A step off the left or right edge wraps to another border pixel, which leads outside as it should.
  if (dual_) std::fill(parents_ + pixels - width, parents_ + pixels + width + 1, first_basin_);
  PixelIndex basin = parents_[first_basin_] = first_basin_;
  for (const PixelIndex extremum : extrema_) {
    ++basin;
    parents_[extremum] = parents_[basin] = basin;
  }
  closed_.resize(pixels / 64 + 1);
}

std::size_t Sweep::room_to_advance(const Survey& survey, std::span<const PixelIndex> saddles) {
  std::size_t joins = kMostPieces;
  for (const PixelIndex saddle : saddles) joins += kPieces[survey.links[saddle]].count - 1;
  return 2 * joins;
}

void Sweep::advance(std::vector<PixelIndex>& saddles, std::span<Join> room) {
  if (saddles.empty()) return;
  const std::span joins =
      sort_and_merge(room.first(list_joins(saddles, room.data())), room.last(room.size() / 2));
  // A tie of keys is a pair of zero length, except among doubles, which `add_pairs` compares.
  const bool coarse = std::holds_alternative<std::span<const double>>(survey_.plane.values);
  std::size_t deaths = 0;
  for (const Join join : joins) {
    mark(join.saddle, join.a == 0);
    joins[deaths] = join;
    deaths += (coarse ? join.a != 0 : join.b != join.key) ? 1 : 0;
  }
  add_pairs(joins.first(deaths));
  std::size_t kept = 0;
  for (const PixelIndex saddle : saddles) {
    saddles[kept] = saddle;
    kept += closed_[saddle >> 6] >> (saddle & 63) & 1;
  }
  saddles.resize(kept);
}

/// Lists the joins of different basins, in the order that ties enter, and returns how many there are.
std::size_t Sweep::list_joins(std::span<const PixelIndex> saddles, Join* joins) {
  std::array<int, 8> steps{};
  for (int place = 0; place < 8; ++place)
    steps[place] = kRing[place].y * survey_.plane.width + kRing[place].x;
  const auto basin_at = [parents = parents_, first_basin = first_basin_](PixelIndex pixel) {
    PixelIndex at = parents[parents[parents[parents[pixel]]]];
    while (at < first_basin) at = parents[at] = parents[parents[at]];
    return at - first_basin;
  };
  const Link* const links = survey_.links.data();
  const bool dual = dual_;
  Join* kept = joins;
  // A batch stays in the cache between its two loops, and neither loop branches on what it finds.
  constexpr std::size_t kBatch = 256;
  struct Sides {
    PixelIndex saddle;
    std::uint8_t a, b;
  };
  std::array<Sides, kBatch*(kMostPieces - 1)> batch;
  for (std::size_t first = 0; first < saddles.size(); first += kBatch) {
    Sides* end = batch.data();
    for (std::size_t i = first; i < std::min(first + kBatch, saddles.size()); ++i) {
      const PixelIndex saddle = saddles[dual ? saddles.size() - 1 - i : i];
      const Pieces pieces = kPieces[links[saddle] ^ (dual ? 0xff : 0)];
      for (int piece = 1; piece < kMostPieces; ++piece)
        end[piece - 1] = {saddle, pieces.places[0], pieces.places[piece]};
      end += pieces.count - 1;
    }
    for (const Sides& sides : std::span(batch.data(), end)) {
      const PixelIndex a = basin_at(sides.saddle + steps[sides.a]),
                       b = basin_at(sides.saddle + steps[sides.b]);
      *kept = {0, sides.saddle, a, b};
      kept += a != b ? 1 : 0;
      mark(sides.saddle, a == b);
    }
  }
  return kept - joins;
}

std::span<Join> Sweep::sort_and_merge(std::span<Join> joins, std::span<Join> spare) {
  survey_.with_keys(dual_, [joins](const auto& key_at) {
    for (Join& join : joins) join.key = key_at(join.saddle);
  });
  joins = sort_by_key(joins, spare);
  std::function<bool(std::int32_t, std::int32_t)> older;
  if (const auto* doubles = std::get_if<std::span<const double>>(&survey_.plane.values)) {
    const auto exact = [doubles, sign = survey_.superlevel != dual_ ? -1 : 1](PixelIndex pixel) {
      return sign * (*doubles)[pixel];
    };
    refine_ties(joins, [&](const Join& join) { return exact(join.saddle); });
    older = [this, exact](int a, int b) {
      return std::pair(exact(extrema_[a - 1]), a) < std::pair(exact(extrema_[b - 1]), b);
    };
  }
  apply_elder_rule(forest_, joins, older);
  return joins;
}

void Sweep::add_pairs(std::span<Join> deaths) {
  for (Join& death : deaths) {
    death.a = extrema_[death.a - 1];
    if (dual_) std::swap(death.a, death.saddle);
  }
  std::visit(
      [&]<class T>(std::span<const T> values) {
        const std::size_t before = diagram_.size();
        diagram_.resize(before + deaths.size());
        PersistencePair* next = diagram_.data() + before;
        for (const Join& join : deaths) {
          const std::uint32_t birth = join.a, death = join.saddle;
          *next = {static_cast<double>(values[birth]), static_cast<double>(values[death]), birth, death};
          if (sizeof(T) < 8 || next->birth != next->death) ++next;
        }
        diagram_.resize(next - diagram_.data());
      },
      survey_.plane.values);
}

Diagram Sweep::finish() && {
  if (!dual_) {
    const std::uint32_t oldest = extrema_[find_elder(forest_, 1) - 1];
    diagram_.push_back({value_at(survey_.plane.values, oldest), never(survey_.superlevel), oldest});
  }
  return std::move(diagram_);
}

}  // namespace topoprint::topology
