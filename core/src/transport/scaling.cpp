#include "transport/scaling.hpp"

#include <numbers>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transport/scaling.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::ScalableTag<float>;

constexpr std::size_t kLanes = hn::MaxLanes(Wide());

// A kernel entry that underflows is under 1e-37. Times a scaling of at most 1e14, it is lost in the rounding
// of any sum of at least 1e-14.
constexpr float kLargestPower = 124;  // Of two.
constexpr float kTrustedRange = 1e14F;

std::size_t lanes_kernel() { return kLanes; }

/// Good to 2e-7. The power must leave the result a normal number, which makes this twice as fast as
/// `hn::Exp`.
HWY_INLINE hn::Vec<Wide> two_to_the(hn::Vec<Wide> power) {
  const Wide d;
  const hn::RebindToUnsigned<Wide> bits;
  const auto no_fraction =
      hn::Set(d, 0x1.8p23F);  // Adding this leaves the nearest whole number in the low bits.
  const auto whole = hn::Add(power, no_fraction), rest = hn::Sub(power, hn::Sub(whole, no_fraction));
  auto sum = hn::Set(d, 0.001326473F);
  // The polynomial of least relative error from -1/2 to 1/2.
  for (const float coefficient : {0.009671513F, 0.055507336F, 0.24022242F, 0.693147F, 1.0F})
    sum = hn::MulAdd(sum, rest, hn::Set(d, coefficient));
  return hn::BitCast(d, hn::Add(hn::BitCast(bits, sum), hn::ShiftLeft<23>(hn::BitCast(bits, whole))));
}

void exponentiate_kernel(const float* costs, float factor, float* kernel, std::size_t size) {
  const Wide d;
  const auto limit = hn::Set(d, kLargestPower), scale = hn::Set(d, factor * std::numbers::log2e_v<float>);
  for (std::size_t i = 0; i < size; i += kLanes) {
    const auto power = hn::Mul(scale, hn::Load(d, costs + i));
    hn::Store(hn::IfThenElseZero(hn::Gt(power, hn::Neg(limit)), two_to_the(hn::Min(power, limit))), d,
              kernel + i);
  }
}

double plan_cost_kernel(const PaddedMatrix& kernel, const float* row_scalings, const float* column_scalings,
                        const PaddedMatrix& costs) {
  const Wide d;
  double total = 0;
  for (int y = 0; y < kernel.height(); ++y) {
    auto sum = hn::Zero(d);
    for (std::size_t x = 0; x < kernel.stride(); x += kLanes) {
      const auto scaled = hn::Mul(hn::Load(d, kernel.row(y) + x), hn::Set(d, row_scalings[y]));
      sum =
          hn::MulAdd(hn::Mul(scaled, hn::LoadU(d, column_scalings + x)), hn::Load(d, costs.row(y) + x), sum);
    }
    total += hn::GetLane(hn::SumOfLanes(d, sum));
  }
  return total;
}

/// Stores masses / sums, and returns the lanes in which a float cannot be trusted with that.
HWY_INLINE hn::Mask<Wide> divide(const float* masses, hn::Vec<Wide> sums, float* scalings) {
  const Wide d;
  const auto low = hn::Set(d, 1 / kTrustedRange);
  const auto mass = hn::LoadU(d, masses);
  const auto scaling = hn::Div(mass, hn::Max(sums, low));
  hn::StoreU(scaling, d, scalings);
  return hn::And(hn::Gt(mass, hn::Zero(d)),
                 hn::Or(hn::Lt(hn::Min(sums, scaling), low), hn::Gt(scaling, hn::Set(d, kTrustedRange))));
}

template <std::size_t Vectors>
HWY_INLINE void add_row(const float* row, float weight, hn::Vec<Wide>* sums) {
  const Wide d;
  HWY_UNROLL(8)
  for (std::size_t v = 0; v < Vectors; ++v)
    sums[v] = hn::MulAdd(hn::Set(d, weight), hn::Load(d, row + v * kLanes), sums[v]);
}

/// Fits whole strips of `Vectors` vectors from column `x` up to `end`, and moves `x` past them. A strip's
/// sums stay in registers. A narrow one sums even and odd rows apart, so that an addition need not wait for
/// the last.
template <std::size_t Vectors>
HWY_INLINE bool fit_strips(std::size_t& x, std::size_t end, const PaddedMatrix& kernel, const float* weights,
                           const float* masses, float* scalings) {
  constexpr int rows_at_once = Vectors <= 4 ? 2 : 1;
  const Wide d;
  auto untrusted = hn::FirstN(d, 0);
  for (; x + Vectors * kLanes <= end; x += Vectors * kLanes) {
    hn::Vec<Wide> sums[rows_at_once * Vectors];
    HWY_UNROLL(8)
    for (auto& sum : sums) sum = hn::Zero(d);
    int y = 0;
    for (; y + rows_at_once <= kernel.height(); y += rows_at_once) {
      for (int i = 0; i < rows_at_once; ++i)
        add_row<Vectors>(kernel.row(y + i) + x, weights[y + i], sums + i * Vectors);
    }
    if (y < kernel.height()) add_row<Vectors>(kernel.row(y) + x, weights[y], sums);

    HWY_UNROLL(8)
    for (std::size_t v = 0; v < Vectors; ++v) {
      if constexpr (rows_at_once == 2) sums[v] = hn::Add(sums[v], sums[Vectors + v]);
      untrusted = hn::Or(untrusted, divide(masses + x + v * kLanes, sums[v], scalings + x + v * kLanes));
    }
  }
  return hn::AllFalse(d, untrusted);
}

bool fit_scalings_kernel(const PaddedMatrix& kernel, const PaddedMatrix& transposed, const float* weights,
                         const float* masses, float* scalings) {
  const Wide d;
  std::size_t end = kernel.stride();
  // A node that would have a vector to itself, as LPOT's dustbin would, is summed along the other copy.
  if (kernel.width() % kLanes == 1) {
    end -= kLanes;
    auto sum = hn::Zero(d);
    for (std::size_t y = 0; y < transposed.stride(); y += kLanes)
      sum = hn::MulAdd(hn::LoadU(d, weights + y), hn::Load(d, transposed.row(kernel.width() - 1) + y), sum);
    if (!hn::AllFalse(d, divide(masses + end, hn::SumOfLanes(d, sum), scalings + end))) return false;
  }
  std::size_t x = 0;
  return fit_strips<8>(x, end, kernel, weights, masses, scalings) &&
         fit_strips<4>(x, end, kernel, weights, masses, scalings) &&
         fit_strips<1>(x, end, kernel, weights, masses, scalings);
}

}  // namespace
}  // namespace topoprint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint {

HWY_EXPORT(lanes_kernel);
HWY_EXPORT(exponentiate_kernel);
HWY_EXPORT(fit_scalings_kernel);
HWY_EXPORT(plan_cost_kernel);

PaddedMatrix::PaddedMatrix(int width, int height) : width_(width), height_(height) {
  constexpr std::size_t cache_line = 64;
  const std::size_t lanes = HWY_DYNAMIC_DISPATCH(lanes_kernel)();
  stride_ = (width + lanes - 1) / lanes * lanes;
  storage_.resize(stride_ * height + cache_line / sizeof(float));
  start_ = (cache_line - reinterpret_cast<std::uintptr_t>(storage_.data()) % cache_line) / sizeof(float);
}

void exponentiate(const PaddedMatrix& costs, float factor, PaddedMatrix& kernel) {
  HWY_DYNAMIC_DISPATCH(exponentiate_kernel)(costs.row(0), factor, kernel.row(0),
                                            costs.stride() * costs.height());
}

bool fit_scalings(const PaddedMatrix& kernel, const PaddedMatrix& transposed, const float* weights,
                  const float* masses, float* scalings) {
  return HWY_DYNAMIC_DISPATCH(fit_scalings_kernel)(kernel, transposed, weights, masses, scalings);
}

double plan_cost(const PaddedMatrix& kernel, const float* row_scalings, const float* column_scalings,
                 const PaddedMatrix& costs) {
  return HWY_DYNAMIC_DISPATCH(plan_cost_kernel)(kernel, row_scalings, column_scalings, costs);
}

}  // namespace topoprint
#endif
