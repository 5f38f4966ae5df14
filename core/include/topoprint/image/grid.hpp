#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

namespace topoprint {

/// A pixel's column and row, from the top left.
struct Pixel {
  int x = 0;
  int y = 0;
  bool operator==(const Pixel&) const = default;
};

/// A place in pixels. Whole numbers are pixel centres.
struct Point {
  float x = 0;
  float y = 0;
  bool operator==(const Point&) const = default;
};

/// A rectangle of values, row by row from the top left. `values` holds width x height of them.
template <class T>
struct Grid {
  int width = 0;
  int height = 0;
  std::vector<T> values;

  Grid() = default;
  Grid(int columns, int rows, T fill = T{})
      : width(columns), height(rows), values(static_cast<std::size_t>(columns) * rows, fill) {}

  T& operator()(int x, int y) { return row(y)[x]; }
  const T& operator()(int x, int y) const { return row(y)[x]; }
  T* row(int y) { return values.data() + static_cast<std::size_t>(y) * width; }
  [[nodiscard]] const T* row(int y) const { return values.data() + static_cast<std::size_t>(y) * width; }
  [[nodiscard]] std::size_t size() const { return values.size(); }
  [[nodiscard]] bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
  [[nodiscard]] Pixel pixel_at(std::size_t index) const {
    return {static_cast<int>(index % width), static_cast<int>(index / width)};
  }

  bool operator==(const Grid&) const = default;
};

/// Applies `function` to each pixel of one or more grids of the same size.
template <class Function, class First, class... Rest>
auto map_pixels(Function function, const Grid<First>& first, const Grid<Rest>&... rest) {
  Grid<decltype(function(first.values[0], rest.values[0]...))> result(first.width, first.height);
  // Raw pointers let the compiler vectorise: a store of bytes could otherwise alias the vectors themselves.
  [&function, size = first.size(), out = result.values.data()](const auto*... in) {
    for (std::size_t i = 0; i < size; ++i) out[i] = function(in[i]...);
  }(first.values.data(), rest.values.data()...);
  return result;
}

/// 1 inside a set of pixels, 0 outside.
using Mask = Grid<std::uint8_t>;
/// Grey values from 0 (black) to 255 (white): what the matchers take.
using GrayImage = Grid<float>;
/// Grey values at the depth that their file has.
using Image = std::variant<Grid<std::uint8_t>, Grid<std::uint16_t>, Grid<float>>;

/// Brings any depth to the range 0 to 255.
GrayImage to_gray(const Image& image);

}  // namespace topoprint
