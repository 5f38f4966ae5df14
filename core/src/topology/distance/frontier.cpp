#include "topology/distance/frontier.hpp"

#include <bit>
#include <cstdint>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topology/distance/frontier.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::topology::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, 8>;
using Doubles = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());

/// Up to this order, multiplying out is quicker than Exp and Log.
constexpr int kMostMultiplications = 8;

enum class Order { one, two, whole, other };

HWY_INLINE std::uint32_t bits_of(hn::Mask<Tag> mask) {
  std::uint8_t bits[8];
  hn::StoreMaskBits(Tag(), mask, bits);
  return bits[0];
}

/// Bit i says whether the i-th of `kBlock` values equals `wanted`.
HWY_INLINE std::uint32_t find_in_block(const double* values, Doubles wanted) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < Frontier::kBlock; i += kLanes) {
    bits |= bits_of(hn::Eq(hn::LoadU(Tag(), values + i), wanted)) << i;
  }
  return bits;
}

HWY_INLINE double least_of(const double* values, std::size_t count) {
  const Tag d;
  Doubles least = hn::Set(d, kUnreached);
  for (std::size_t i = 0; i < count; i += kLanes) least = hn::Min(least, hn::LoadU(d, values + i));
  return hn::GetLane(hn::MinOfLanes(d, least));
}

HWY_INLINE Doubles length_of(const StepCost& step, Doubles birth, Doubles death) {
  return step.euclidean ? hn::Sqrt(hn::Add(hn::Mul(birth, birth), hn::Mul(death, death)))
                        : hn::Max(birth, death);
}

/// The cost of a path after one more step, to a target at this price.
template <Order Kind>
HWY_INLINE Doubles extend(const StepCost& step, Doubles path, Doubles length, Doubles price) {
  const Tag d;
  Doubles cost = hn::Mul(length, hn::Set(d, step.scale));
  if constexpr (Kind == Order::two) cost = hn::Mul(cost, cost);
  if constexpr (Kind == Order::whole) {
    const Doubles base = cost;
    for (int power = static_cast<int>(step.order); power > 1; --power) cost = hn::Mul(cost, base);
  }
  if constexpr (Kind == Order::other) {
    // The clamps keep Log and Exp in their domains; costs that small or large decide nothing.
    const Doubles power = hn::Mul(hn::Log(d, hn::Max(cost, hn::Set(d, 1e-300))), hn::Set(d, step.order));
    cost = hn::Exp(d, hn::Clamp(power, hn::Set(d, -600), hn::Set(d, 600)));
  }
  return hn::Add(hn::Add(path, price), cost);
}

template <Order Kind>
double relax_in_order(Frontier& frontier, const StepCost step, const Departure& from, double bound) {
  const Tag d;
  const Doubles birth = hn::Set(d, from.birth), death = hn::Set(d, from.death), path = hn::Set(d, from.cost);
  const Doubles source = hn::Set(d, static_cast<double>(from.source));
  Doubles best_end = hn::Set(d, bound);

  const auto relax_block = [&](std::size_t index) HWY_ATTR {
    Frontier::Block& block = frontier.blocks[index];
    Doubles least = hn::Set(d, kUnreached);
    for (std::size_t i = 0; i < Frontier::kBlock; i += kLanes) {
      const Doubles length = length_of(step, hn::Abs(hn::Sub(hn::Load(d, &block.birth[i]), birth)),
                                       hn::Abs(hn::Sub(hn::Load(d, &block.death[i]), death)));
      const Doubles offer = extend<Kind>(step, path, length, hn::Load(d, &block.price[i]));
      const Doubles old = hn::Load(d, &block.label[i]), label = hn::Min(offer, old);
      hn::Store(hn::IfThenElse(hn::Lt(offer, old), source, hn::Load(d, &block.via[i])), d, &block.via[i]);
      hn::Store(label, d, &block.label[i]);
      least = hn::Min(least, label);
      best_end = hn::Min(best_end, hn::Add(label, hn::Load(d, &block.barrier[i])));
    }
    frontier.least_label[index] = hn::GetLane(hn::MinOfLanes(d, least));
  };

  for (std::size_t first = 0; first < frontier.blocks.size(); first += kLanes) {
    const auto gap = [&](const double* low, const double* high, Doubles value) HWY_ATTR {
      return hn::Max(
          hn::Max(hn::Sub(hn::LoadU(d, low + first), value), hn::Sub(value, hn::LoadU(d, high + first))),
          hn::Zero(d));
    };
    const Doubles to_box = length_of(step, gap(frontier.birth_low.data(), frontier.birth_high.data(), birth),
                                     gap(frontier.death_low.data(), frontier.death_high.data(), death));
    const Doubles floor = extend<Kind>(step, path, to_box, hn::LoadU(d, &frontier.least_price[first]));
    std::uint32_t promising = bits_of(hn::Lt(floor, best_end));
    if (promising == 0) continue;
    for (; promising != 0; promising &= promising - 1) relax_block(first + std::countr_zero(promising));
    best_end = hn::MinOfLanes(d, best_end);
  }
  return hn::GetLane(best_end);
}

double relax_kernel(Frontier& frontier, const StepCost& step, const Departure& from, double bound) {
  if (step.order == 1) return relax_in_order<Order::one>(frontier, step, from, bound);
  if (step.order == 2) return relax_in_order<Order::two>(frontier, step, from, bound);
  if (step.order <= kMostMultiplications && step.order == static_cast<int>(step.order)) {
    return relax_in_order<Order::whole>(frontier, step, from, bound);
  }
  return relax_in_order<Order::other>(frontier, step, from, bound);
}

void close_kernel(Frontier& frontier, double bound, std::vector<Closed>& closed) {
  std::vector<double>& least_label = frontier.least_label;
  const double level = least_of(least_label.data(), least_label.size());
  if (level >= bound) return;
  const Doubles wanted = hn::Set(Tag(), level);
  for (std::size_t first = 0; first < least_label.size(); first += Frontier::kBlock) {
    for (auto blocks = find_in_block(&least_label[first], wanted); blocks != 0; blocks &= blocks - 1) {
      const std::size_t index = first + std::countr_zero(blocks);
      Frontier::Block& block = frontier.blocks[index];
      for (auto places = find_in_block(block.label.data(), wanted); places != 0; places &= places - 1) {
        const int i = std::countr_zero(places);
        closed.push_back({index * Frontier::kBlock + i, level, block.price[i]});
        block.label[i] = block.price[i] = kUnreached;
      }
      least_label[index] = least_of(block.label.data(), Frontier::kBlock);
    }
  }
}

}  // namespace
}  // namespace topoprint::topology::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint::topology {

HWY_EXPORT(relax_kernel);
HWY_EXPORT(close_kernel);

double relax(Frontier& frontier, const StepCost& step, const Departure& from, double bound) {
  return HWY_DYNAMIC_DISPATCH(relax_kernel)(frontier, step, from, bound);
}

void close_nearest(Frontier& frontier, double bound, std::vector<Closed>& closed) {
  HWY_DYNAMIC_DISPATCH(close_kernel)(frontier, bound, closed);
}

}  // namespace topoprint::topology
#endif
