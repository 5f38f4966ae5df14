#include "image/transpose.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/transpose.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using TileRow = hn::CappedTag<float, 4>;
constexpr int kTile = hn::MaxLanes(TileRow());

template <class D>
HWY_INLINE void transpose_tile(D d, const float* from, std::size_t from_stride, float* to,
                               std::size_t to_stride) {
  if constexpr (hn::MaxLanes(D()) == 1) {
    *to = *from;
  } else {
    hn::Vec<D> rows[4];
    for (std::size_t y = 0; y < 4; ++y) rows[y] = hn::LoadU(d, from + y * from_stride);
    const auto even_left = InterleaveLower(d, rows[0], rows[2]);
    const auto odd_left = InterleaveLower(d, rows[1], rows[3]);
    const auto even_right = InterleaveUpper(d, rows[0], rows[2]);
    const auto odd_right = InterleaveUpper(d, rows[1], rows[3]);
    hn::StoreU(InterleaveLower(d, even_left, odd_left), d, to);
    hn::StoreU(InterleaveUpper(d, even_left, odd_left), d, to + to_stride);
    hn::StoreU(InterleaveLower(d, even_right, odd_right), d, to + 2 * to_stride);
    hn::StoreU(InterleaveUpper(d, even_right, odd_right), d, to + 3 * to_stride);
  }
}

void transpose_kernel(const float* from, std::size_t from_stride, int width, int height, float* to,
                      std::size_t to_stride) {
  const int tiled_width = width - width % kTile;
  const int tiled_height = height - height % kTile;
  for (int y = 0; y < tiled_height; y += kTile) {
    for (int x = 0; x < tiled_width; x += kTile) {
      transpose_tile(TileRow(), from + y * from_stride + x, from_stride, to + x * to_stride + y, to_stride);
    }
  }
  for (int y = 0; y < height; ++y) {
    for (int x = y < tiled_height ? tiled_width : 0; x < width; ++x) {
      to[x * to_stride + y] = from[y * from_stride + x];
    }
  }
}

}  // namespace
}  // namespace topoprint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint {

HWY_EXPORT(transpose_kernel);

void transpose(const float* from, std::size_t from_stride, int width, int height, float* to,
               std::size_t to_stride) {
  HWY_DYNAMIC_DISPATCH(transpose_kernel)(from, from_stride, width, height, to, to_stride);
}

Grid<float> transpose(const Grid<float>& grid) {
  Grid<float> result(grid.height, grid.width);
  transpose(grid.values.data(), grid.width, grid.width, grid.height, result.values.data(), result.width);
  return result;
}

}  // namespace topoprint
#endif
