#include "base/dense.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/dense.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::ScalableTag<float>;
using Single = hn::CappedTag<float, 1>;

struct Product {
  template <class V>
  static V add(V a, V b, V sum) {
    return hn::MulAdd(a, b, sum);
  }
};
struct AbsoluteDifference {
  template <class V>
  static V add(V a, V b, V sum) {
    return hn::Add(hn::Abs(hn::Sub(a, b)), sum);
  }
};
struct SquaredDifference {
  template <class V>
  static V add(V a, V b, V sum) {
    return hn::MulAdd(hn::Sub(a, b), hn::Sub(a, b), sum);
  }
};

template <class Term>
float sum_terms(const float* a, const float* b, std::size_t size) {
  const Wide d;
  const std::size_t lanes = hn::Lanes(d);
  // Four sums hide the latency of an addition.
  auto s0 = hn::Zero(d), s1 = s0, s2 = s0, s3 = s0;
  std::size_t i = 0;
  for (; i + 4 * lanes <= size; i += 4 * lanes) {
    s0 = Term::add(hn::LoadU(d, a + i), hn::LoadU(d, b + i), s0);
    s1 = Term::add(hn::LoadU(d, a + i + lanes), hn::LoadU(d, b + i + lanes), s1);
    s2 = Term::add(hn::LoadU(d, a + i + 2 * lanes), hn::LoadU(d, b + i + 2 * lanes), s2);
    s3 = Term::add(hn::LoadU(d, a + i + 3 * lanes), hn::LoadU(d, b + i + 3 * lanes), s3);
  }
  for (; i + lanes <= size; i += lanes) s0 = Term::add(hn::LoadU(d, a + i), hn::LoadU(d, b + i), s0);
  const Single one;
  auto tail = hn::Zero(one);
  for (; i < size; ++i) tail = Term::add(hn::LoadU(one, a + i), hn::LoadU(one, b + i), tail);
  return hn::GetLane(hn::SumOfLanes(d, hn::Add(hn::Add(s0, s1), hn::Add(s2, s3)))) + hn::GetLane(tail);
}

float dot_kernel(const float* a, const float* b, std::size_t size) { return sum_terms<Product>(a, b, size); }
float l1_kernel(const float* a, const float* b, std::size_t size) {
  return sum_terms<AbsoluteDifference>(a, b, size);
}
float squared_kernel(const float* a, const float* b, std::size_t size) {
  return sum_terms<SquaredDifference>(a, b, size);
}

/// A tile of the product, held in registers across the inner dimension.
template <std::size_t Rows, std::size_t Vectors, class D>
HWY_INLINE void multiply_tile(D d, const float* left, const float* right, float* product, std::size_t inner,
                              std::size_t columns) {
  const std::size_t lanes = hn::Lanes(d);
  hn::Vec<D> sums[Rows * Vectors];
  for (auto& sum : sums) sum = hn::Zero(d);
  for (std::size_t k = 0; k < inner; ++k) {
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < Rows * Vectors; ++i) {
      sums[i] = hn::MulAdd(hn::Set(d, left[i / Vectors * inner + k]),
                           hn::LoadU(d, right + k * columns + i % Vectors * lanes), sums[i]);
    }
  }
  for (std::size_t i = 0; i < Rows * Vectors; ++i) {
    hn::StoreU(sums[i], d, product + i / Vectors * columns + i % Vectors * lanes);
  }
}

/// Fills whole strips of `Vectors` vectors from `column` on, and returns the first column left over.
template <std::size_t Vectors, class D>
std::size_t multiply_strips(D d, const float* left, const float* right, float* product, std::size_t rows,
                            std::size_t inner, std::size_t columns, std::size_t column) {
  const std::size_t width = Vectors * hn::Lanes(d);
  for (; column + width <= columns; column += width) {
    std::size_t row = 0;
    for (; row + 4 <= rows; row += 4) {
      multiply_tile<4, Vectors>(d, left + row * inner, right + column, product + row * columns + column,
                                inner, columns);
    }
    for (; row < rows; ++row) {
      multiply_tile<1, Vectors>(d, left + row * inner, right + column, product + row * columns + column,
                                inner, columns);
    }
  }
  return column;
}

void multiply_kernel(const float* left, const float* right, float* product, std::size_t rows,
                     std::size_t inner, std::size_t columns) {
  std::size_t column = 0;
  // Only AVX-512 has the registers for a tile of sixteen sums.
  if constexpr (hn::MaxLanes(Wide()) >= 16) {
    column = multiply_strips<4>(Wide(), left, right, product, rows, inner, columns, column);
  }
  column = multiply_strips<2>(Wide(), left, right, product, rows, inner, columns, column);
  column = multiply_strips<1>(Wide(), left, right, product, rows, inner, columns, column);
  multiply_strips<1>(Single(), left, right, product, rows, inner, columns, column);
}

}  // namespace
}  // namespace topoprint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint {

HWY_EXPORT(dot_kernel);
HWY_EXPORT(l1_kernel);
HWY_EXPORT(squared_kernel);
HWY_EXPORT(multiply_kernel);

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
  HWY_DYNAMIC_DISPATCH(multiply_kernel)(left, right, product, rows, inner, columns);
}

}  // namespace topoprint
#endif
