#include <algorithm>
#include <cstring>

#include "base/simd.hpp"
#include "fingerprint/vortex/plane.hpp"
#include "fingerprint/vortex/screen_code.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fingerprint/vortex/screen_support.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::vortex::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kLanes = VortexProbe::kLanes;
using Row = VortexProbe::Row;
using Frames = VortexProbe::Frames;

// These were chosen as those of screen.cpp were.
constexpr int kProposers = 6;
/// Two pairs fit one pose if their distances differ by less than a constant plus a share of the distance.
/// Across the line between them the share is larger, because a direction is known to some degrees only.
constexpr float kPoseSlack = 9;
constexpr float kPoseStretch = 0.12F;
constexpr float kPoseTurn = 0.3F;
constexpr float kLeastTurnCosine = 0.85F;
constexpr float kChance = 45;  ///< A likeness that unrelated vortices often reach. Only more counts.
constexpr float kSupportUnit = 16;

/// For each of the probe's vortices, the likest of the code's.
struct Partners {
  Row index;
  Row likeness;
};

Partners find_partners(const Row* table, std::span<const CodedVortex> code) {
  const hn::CappedTag<std::int8_t, kLanes> d;
  constexpr std::size_t kWidth = hn::MaxLanes(d);
  Partners best;
  for (std::size_t i = 0; i < code.size(); ++i) {
    hn::Vec<decltype(d)> sums[kLanes / kWidth];
    for (auto& sum : sums) sum = hn::Zero(d);
    const auto add = [&](const Row& row) HWY_ATTR {
      for (std::size_t k = 0; k < kLanes; k += kWidth)
        sums[k / kWidth] = hn::SaturatedAdd(sums[k / kWidth], hn::Load(d, &row.lanes[k]));
    };
    for (std::size_t point = 0; point < kFlowPoints; ++point)
      add(table[point * (kFlowLevels + 1) + (code[i].flow[point] & kFlowLevels)]);
    for (const std::uint16_t name : code[i].neighbours) add(table[kFlowRows + name % kNeighbourRows]);
    for (std::size_t k = 0; k < kLanes; k += kWidth) {
      const auto before = hn::Load(d, &best.likeness.lanes[k]);
      const auto index =
          hn::IfThenElse(hn::Gt(sums[k / kWidth], before), hn::Set(d, static_cast<std::int8_t>(i)),
                         hn::Load(d, &best.index.lanes[k]));
      hn::Store(index, d, &best.index.lanes[k]);
      hn::Store(hn::Max(before, sums[k / kWidth]), d, &best.likeness.lanes[k]);
    }
  }
  return best;
}

/// The likeness of the pairs that fit one pair's pose. Whole numbers add up alike in any order.
int support_of(std::size_t proposer, const Frames& a, const Frames& b,
               const std::array<float, kLanes>& weights) {
  const Point turn{b.cosine[proposer], b.sine[proposer]};
  int support = 0;
  for (std::size_t i = 0; i < kLanes; ++i) {
    const Point from = turned({a.x[i] - a.x[proposer], a.y[i] - a.y[proposer]}, turn);
    const Point to{b.x[i] - b.x[proposer], b.y[i] - b.y[proposer]};
    const float reach = squared_length(from);
    const float misfit =
        square(squared_length(to) - reach) /
            (4 * (reach + square(kPoseSlack)) * (square(kPoseSlack) + square(kPoseStretch) * reach)) +
        squared_length(to - from) / (4 * square(kPoseSlack) + 2 * square(kPoseTurn) * reach) +
        (1 - inner({b.cosine[i], b.sine[i]}, turn)) * (0.5F / (1 - kLeastTurnCosine));
    support += static_cast<int>(std::max(1 - misfit, 0.0F) * weights[i]);
  }
  return support;
}

float find_best_support(const Row* table, const Frames& probe, std::span<const std::uint8_t> bytes) {
  alignas(CodedVortex) std::array<std::uint8_t, kCodedVortices * sizeof(CodedVortex)> storage;
  const std::size_t count = std::min(bytes.size() / sizeof(CodedVortex), kCodedVortices);
  if (count == 0) return 0;
  const std::span code(
      static_cast<const CodedVortex*>(std::memcpy(storage.data(), bytes.data(), count * sizeof(CodedVortex))),
      count);
  const Partners partners = find_partners(table, code);

  const Compass& points = compass();
  Frames pairs;  // The partners' places, and the turns from the probe's vortices to them.
  std::array<float, kLanes> weights;
  std::array<std::int16_t, kLanes> ranks;
  for (std::size_t i = 0; i < kLanes; ++i) {
    const CodedVortex& partner = code[partners.index.lanes[i]];
    const Point turn =
        turned_back(points[partner.direction % points.size()], {probe.cosine[i], probe.sine[i]});
    pairs.x[i] = kPlaceStep * partner.x;
    pairs.y[i] = kPlaceStep * partner.y;
    pairs.cosine[i] = turn.x;
    pairs.sine[i] = turn.y;
  }
  for (std::size_t i = 0; i < kLanes; ++i) {
    weights[i] = kSupportUnit * std::max(partners.likeness.lanes[i] - kChance, 0.0F);
    ranks[i] = static_cast<std::int16_t>(partners.likeness.lanes[i] * kLanes + (kLanes - 1 - i));
  }
  int best = 0;
  for (int round = 0; round < kProposers; ++round) {
    std::int16_t highest = 0;
    for (const std::int16_t rank : ranks) highest = std::max(highest, rank);
    const std::size_t proposer = kLanes - 1 - highest % kLanes;
    ranks[proposer] = 0;
    best = std::max(best, support_of(proposer, probe, pairs, weights));
  }
  return static_cast<float>(best);
}

}  // namespace
}  // namespace topoprint::vortex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint::vortex {

HWY_EXPORT(find_best_support);

float best_support(const VortexProbe::Row* table, const VortexProbe::Frames& probe,
                   std::span<const std::uint8_t> code) {
  return HWY_DYNAMIC_DISPATCH(find_best_support)(table, probe, code);
}

}  // namespace topoprint::vortex
#endif
