#pragma once

#include <cstddef>
#include <span>
#include <vector>

/// SIMD arithmetic on plain arrays. Paired arrays have equal lengths and need no alignment or padding.
/// All but the last three give the same bits on every processor and in WebAssembly.
namespace topoprint {

float sum_of(std::span<const float> values);
float dot(std::span<const float> a, std::span<const float> b);
float l1_distance(std::span<const float> a, std::span<const float> b);
float squared_distance(std::span<const float> a, std::span<const float> b);

/// product = left · right, all row-major: left is rows x inner, and right is inner x columns.
/// Meant for matrices that fit in cache, and fastest when `columns` is a multiple of 16.
void multiply(const float* left, const float* right, float* product, std::size_t rows, std::size_t inner,
              std::size_t columns);
/// The same with fused multiply-add where there is one: up to twice as fast, but its rounding varies.
void multiply_fused(const float* left, const float* right, float* product, std::size_t rows,
                    std::size_t inner, std::size_t columns);

/// Replaces each value, which must lie within ±80, by its exponential.
void exponentiate(std::span<float> values);

struct PointSet {
  /// An array for each axis, with a value for each point. An axis on which one of two sets is 0 can be left
  /// out.
  std::vector<const float*> coordinates;
  std::vector<float> squared_lengths;
};

/// |a|² + |b|² − 2 a·b for all pairs, in one fused product, with a row for each point of `a`.
void squared_distances(const PointSet& a, const PointSet& b, float* distances);

}  // namespace topoprint
