#pragma once

#include <cstddef>
#include <span>

/// SIMD arithmetic on plain arrays. Paired arrays have equal lengths and need no alignment or padding.
/// All but `multiply_fused` give the same bits on every processor and in WebAssembly.
namespace topoprint {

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

}  // namespace topoprint
