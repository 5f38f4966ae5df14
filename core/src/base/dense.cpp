#include "base/dense.hpp"

#include <algorithm>
#include <array>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/dense.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::ScalableTag<float>;
using Single = hn::CappedTag<float, 1>;

struct First {
  template <class V>
  static V of(V a, V) {
    return a;
  }
};
struct Product {
  template <class V>
  static V of(V a, V b) {
    return hn::Mul(a, b);
  }
};
struct AbsoluteDifference {
  template <class V>
  static V of(V a, V b) {
    return hn::Abs(hn::Sub(a, b));
  }
};
struct SquaredDifference {
  template <class V>
  static V of(V a, V b) {
    return hn::Mul(hn::Sub(a, b), hn::Sub(a, b));
  }
};

/// Term i joins the partial sum i mod 32, and the partial sums are folded in halves. So the order of the
/// additions does not depend on the width of a vector.
template <class Term>
float sum_terms(const float* a, const float* b, std::size_t size) {
  constexpr std::size_t kPartials = 32;
  constexpr hn::CappedTag<float, 16> kTag;
  constexpr std::size_t kLanes = hn::MaxLanes(kTag);
  hn::Vec<decltype(kTag)> sums[kPartials / kLanes];
  for (auto& sum : sums) sum = hn::Zero(kTag);
  std::size_t i = 0;
  for (; i + kPartials <= size; i += kPartials) {
    HWY_UNROLL(8)
    for (std::size_t v = 0; v < kPartials / kLanes; ++v) {
      sums[v] = hn::Add(sums[v],
                        Term::of(hn::LoadU(kTag, a + i + v * kLanes), hn::LoadU(kTag, b + i + v * kLanes)));
    }
  }
  alignas(64) std::array<float, kPartials> partial;
  for (std::size_t v = 0; v < kPartials / kLanes; ++v) hn::Store(sums[v], kTag, &partial[v * kLanes]);
  for (std::size_t k = 0; k < 16; ++k) partial[k] += partial[k + 16];
  for (std::size_t k = 0; k < 8; ++k) partial[k] += partial[k + 8];
  for (std::size_t k = 0; k < 4; ++k) partial[k] += partial[k + 4];
  const Single one;
  float tail = 0;
  for (; i < size; ++i) tail += hn::GetLane(Term::of(hn::LoadU(one, a + i), hn::LoadU(one, b + i)));
  return (partial[0] + partial[2]) + (partial[1] + partial[3]) + tail;
}

float sum_kernel(const float* a, std::size_t size) { return sum_terms<First>(a, a, size); }
float dot_kernel(const float* a, const float* b, std::size_t size) { return sum_terms<Product>(a, b, size); }
float l1_kernel(const float* a, const float* b, std::size_t size) {
  return sum_terms<AbsoluteDifference>(a, b, size);
}
float squared_kernel(const float* a, const float* b, std::size_t size) {
  return sum_terms<SquaredDifference>(a, b, size);
}

void exponentiate_kernel(float* values, std::size_t size) {
  const Wide d;
  constexpr std::size_t kLanes = hn::MaxLanes(Wide());
  std::size_t i = 0;
  for (; i + kLanes <= size; i += kLanes) hn::StoreU(hn::Exp(d, hn::LoadU(d, values + i)), d, values + i);
  if (i == size) return;
  std::array<float, kLanes> tail{};
  std::copy(values + i, values + size, tail.begin());
  hn::StoreU(hn::Exp(d, hn::LoadU(d, tail.data())), d, tail.data());
  std::copy_n(tail.begin(), size - i, values + i);
}

struct RowMajor {
  const float* lefts;
  const float* rights;
  std::size_t inner;
  std::size_t columns;

  [[nodiscard]] float left(std::size_t row, std::size_t k) const { return lefts[row * inner + k]; }
  [[nodiscard]] const float* right(std::size_t k) const { return rights + k * columns; }
};

struct Gathered {
  const float* const* lefts;
  const float* const* rights;
  std::size_t inner;
  std::size_t columns;

  [[nodiscard]] float left(std::size_t row, std::size_t k) const { return lefts[k][row]; }
  [[nodiscard]] const float* right(std::size_t k) const { return rights[k]; }
};

/// A tile of the product, held in registers across the inner dimension.
template <bool Fused, std::size_t Rows, std::size_t Vectors, class D, class Factors>
HWY_INLINE void multiply_tile(D d, Factors factors, float* product, std::size_t row, std::size_t column) {
  const std::size_t lanes = hn::Lanes(d);
  hn::Vec<D> sums[Rows * Vectors];
  for (auto& sum : sums) sum = hn::Zero(d);
  for (std::size_t k = 0; k < factors.inner; ++k) {
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < Rows * Vectors; ++i) {
      const auto a = hn::Set(d, factors.left(row + i / Vectors, k));
      const auto b = hn::LoadU(d, factors.right(k) + column + i % Vectors * lanes);
      sums[i] = Fused ? hn::MulAdd(a, b, sums[i]) : hn::Add(hn::Mul(a, b), sums[i]);
    }
  }
  for (std::size_t i = 0; i < Rows * Vectors; ++i)
    hn::StoreU(sums[i], d, product + (row + i / Vectors) * factors.columns + column + i % Vectors * lanes);
}

/// Fills whole strips of `Vectors` vectors from `column` on, and returns the first column left over.
template <bool Fused, std::size_t Vectors, class D, class Factors>
std::size_t multiply_strips(D d, Factors factors, float* product, std::size_t rows, std::size_t column) {
  const std::size_t width = Vectors * hn::Lanes(d);
  for (; column + width <= factors.columns; column += width) {
    std::size_t row = 0;
    // AVX2 has the registers for twelve sums, which keep its multipliers busier than eight do.
    if constexpr (Fused && Vectors == 2 && hn::MaxLanes(D()) == 8) {
      for (; row + 6 <= rows; row += 6) multiply_tile<Fused, 6, Vectors>(d, factors, product, row, column);
    }
    for (; row + 4 <= rows; row += 4) multiply_tile<Fused, 4, Vectors>(d, factors, product, row, column);
    for (; row < rows; ++row) multiply_tile<Fused, 1, Vectors>(d, factors, product, row, column);
  }
  return column;
}

template <bool Fused, class Factors>
void multiply_all(Factors factors, float* product, std::size_t rows) {
  std::size_t column = 0;
  // Only AVX-512 has the registers for a tile of sixteen sums.
  if constexpr (hn::MaxLanes(Wide()) >= 16)
    column = multiply_strips<Fused, 4>(Wide(), factors, product, rows, 0);
  column = multiply_strips<Fused, 2>(Wide(), factors, product, rows, column);
  column = multiply_strips<Fused, 1>(Wide(), factors, product, rows, column);
  multiply_strips<Fused, 1>(Single(), factors, product, rows, column);
}

constexpr bool kCanFuse = HWY_NATIVE_FMA != 0;

void multiply_kernel(const float* left, const float* right, float* product, std::size_t rows,
                     std::size_t inner, std::size_t columns, bool fused) {
  const RowMajor factors{left, right, inner, columns};
  if (kCanFuse && fused) return multiply_all<kCanFuse>(factors, product, rows);
  multiply_all<false>(factors, product, rows);
}

void distances_kernel(const PointSet& a, const PointSet& b, float* distances) {
  const std::size_t columns = b.squared_lengths.size();
  multiply_all<kCanFuse>(Gathered{a.coordinates.data(), b.coordinates.data(), a.coordinates.size(), columns},
                         distances, a.squared_lengths.size());
  const float* others = b.squared_lengths.data();
  for (const float own : a.squared_lengths) {
    for (std::size_t j = 0; j < columns; ++j)
      distances[j] = std::max(own + others[j] - 2 * distances[j], 0.0F);
    distances += columns;
  }
}

}  // namespace
}  // namespace topoprint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint {

HWY_EXPORT(sum_kernel);
HWY_EXPORT(dot_kernel);
HWY_EXPORT(l1_kernel);
HWY_EXPORT(squared_kernel);
HWY_EXPORT(exponentiate_kernel);
HWY_EXPORT(multiply_kernel);
HWY_EXPORT(distances_kernel);

float sum_of(std::span<const float> values) {
  return HWY_DYNAMIC_DISPATCH(sum_kernel)(values.data(), values.size());
}

float dot(std::span<const float> a, std::span<const float> b) {
  return HWY_DYNAMIC_DISPATCH(dot_kernel)(a.data(), b.data(), a.size());
}

float l1_distance(std::span<const float> a, std::span<const float> b) {
  return HWY_DYNAMIC_DISPATCH(l1_kernel)(a.data(), b.data(), a.size());
}

float squared_distance(std::span<const float> a, std::span<const float> b) {
  return HWY_DYNAMIC_DISPATCH(squared_kernel)(a.data(), b.data(), a.size());
}

void multiply(const float* left, const float* right, float* product, std::size_t rows, std::size_t inner,
              std::size_t columns) {
  HWY_DYNAMIC_DISPATCH(multiply_kernel)(left, right, product, rows, inner, columns, false);
}

void multiply_fused(const float* left, const float* right, float* product, std::size_t rows,
                    std::size_t inner, std::size_t columns) {
  HWY_DYNAMIC_DISPATCH(multiply_kernel)(left, right, product, rows, inner, columns, true);
}

void exponentiate(std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(exponentiate_kernel)(values.data(), values.size());
}

void squared_distances(const PointSet& a, const PointSet& b, float* distances) {
  HWY_DYNAMIC_DISPATCH(distances_kernel)(a, b, distances);
}

}  // namespace topoprint
#endif
