#include "topoprint/image/array.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/limits.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

/// The lengths are doubles so that no product overflows.
void check_lengths(double width, double height, double depth) {
  require(width >= 1 && height >= 1 && depth >= 1, "the array is empty; it needs at least one value");
  const bool flat = depth == 1;
  const std::size_t limit = flat ? limits::kPixels : limits::kVoxels;
  if (width * height * depth <= static_cast<double>(limit)) return;
  const auto text = [](double length) {
    return std::to_string(static_cast<std::uint64_t>(std::min(length, 1e19)));
  };
  throw Error(ErrorCode::limit_exceeded,
              (flat ? "the image is " : "the volume is ") + text(width) + "x" + text(height) +
                  (flat ? " pixels" : "x" + text(depth) + " voxels") + "; the limit is " +
                  std::to_string(limit >> 20) + (flat ? " megapixels" : " megavoxels") +
                  ", so crop or shrink it");
}

}  // namespace

ArrayShape ArrayShape::from_lengths(std::span<const std::size_t> lengths) {
  if (lengths.empty() || lengths.size() > 3) {
    throw Error(ErrorCode::invalid_argument,
                "the array has " + std::to_string(lengths.size()) + " axes; it must have 1, 2 or 3");
  }
  std::array<double, 3> sides{1, 1, 1};
  std::ranges::reverse_copy(lengths, sides.begin());
  check_lengths(sides[0], sides[1], sides[2]);
  return {static_cast<int>(sides[0]), static_cast<int>(sides[1]), static_cast<int>(sides[2]),
          static_cast<int>(lengths.size())};
}

void ArrayShape::check() const {
  check_lengths(width, height, depth);
  require(axes == 3 || (depth == 1 && (axes == 2 || (axes == 1 && height == 1))),
          "an array has 1, 2 or 3 axes, and an axis that it lacks has length 1");
}

ArrayView::ArrayView(const Image& image)
    : ArrayView(std::visit([](const auto& grid) { return ArrayView(grid); }, image)) {}

ArrayView::ArrayView(const Array& array) : shape(array.shape) {
  std::visit([this]<class T>(const std::vector<T>& samples) { values = SampleSpan<T>(samples); },
             array.values);
}

void ArrayView::check() const {
  shape.check();
  require(std::visit([](auto samples) { return samples.size(); }, values) == shape.size(),
          shape.axes == 3 ? "a volume must hold width x height x depth values"
                          : "an image must hold width x height values");
}

Array to_array(Image image) {
  return std::visit([](auto& grid) { return Array{{grid.width, grid.height}, std::move(grid.values)}; },
                    image);
}

Image to_image(const ArrayView& array) {
  array.check();
  if (array.shape.depth > 1) {
    throw Error(ErrorCode::unsupported_format, "this is a stack of " + std::to_string(array.shape.depth) +
                                                   " slices, where one image is needed; save a single slice");
  }
  return std::visit(
      [&]<class T>(SampleSpan<T> samples) -> Image {
        Grid<std::conditional_t<std::is_unsigned_v<T> && sizeof(T) <= 2, T, float>> grid;
        grid.width = array.shape.width;
        grid.height = array.shape.height;
        grid.values.assign(samples.begin(), samples.end());
        return grid;
      },
      array.values);
}

}  // namespace topoprint
