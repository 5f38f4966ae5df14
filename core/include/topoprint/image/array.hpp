#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "topoprint/image/grid.hpp"

/// Signals, images and volumes, in their own numbers.
namespace topoprint {

/// A voxel's column, row and slice.
struct Voxel {
  int x = 0;
  int y = 0;
  int z = 0;
  bool operator==(const Voxel&) const = default;
};

/// The size of an array. x varies fastest and z slowest, so NumPy's shape is (depth, height, width).
struct ArrayShape {
  int width = 0;
  int height = 1;
  int depth = 1;
  int axes = depth > 1 ? 3 : 2;  ///< 1 to 3. An axis that the array lacks has length 1.

  /// From one to three lengths, slowest first, as NumPy lists them. Throws as `check` does.
  static ArrayShape from_lengths(std::span<const std::size_t> lengths);

  /// Throws `invalid_argument` if the shape is empty, and `limit_exceeded` if it is too large.
  void check() const;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(width) * height * depth; }
  [[nodiscard]] Voxel voxel_at(std::size_t index) const {
    const std::size_t row = index / width;
    return {static_cast<int>(index % width), static_cast<int>(row % height), static_cast<int>(row / height)};
  }
  bool operator==(const ArrayShape&) const = default;
};

/// A `Holder` of any one sample type. Booleans are kept as bytes, and half-precision numbers as floats.
template <template <class> class Holder>
using AnySamples =
    std::variant<Holder<std::uint8_t>, Holder<std::uint16_t>, Holder<float>, Holder<std::int8_t>,
                 Holder<std::int16_t>, Holder<std::uint32_t>, Holder<std::int32_t>, Holder<std::uint64_t>,
                 Holder<std::int64_t>, Holder<double>>;

template <class T>
using SampleVector = std::vector<T>;
template <class T>
using SampleSpan = std::span<const T>;

/// One to three axes of any real type. `values` holds `shape.size()` of them.
struct Array {
  ArrayShape shape;
  AnySamples<SampleVector> values;
  bool operator==(const Array&) const = default;
};

/// An array that someone else owns, such as NumPy. Arrays, images and grids convert to it without a copy.
struct ArrayView {
  ArrayShape shape;
  AnySamples<SampleSpan> values;

  /// `data` holds `size.size()` values.
  template <class T>
  ArrayView(const ArrayShape& size, const T* data) : shape(size), values(SampleSpan<T>(data, size.size())) {}
  template <class T>
  ArrayView(const Grid<T>& grid) : shape{grid.width, grid.height}, values(SampleSpan<T>(grid.values)) {}
  ArrayView(const Image& image);
  ArrayView(const Array& array);

  /// Throws as `ArrayShape::check` does, or if the number of values is not the shape's.
  void check() const;
};

/// Takes over the image's values.
Array to_array(Image image);

/// The array as the matchers and the screen take it. Types that `Image` lacks are rounded to floats.
/// Throws `unsupported_format` for a stack of several slices.
Image to_image(const ArrayView& array);

}  // namespace topoprint
