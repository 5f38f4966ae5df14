#include "topology/array_values.hpp"

#include <cmath>
#include <limits>
#include <string>

#include "topology/entry_order.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

std::string describe(const ArrayShape& shape) {
  return std::to_string(shape.width) + "x" + std::to_string(shape.height) +
         (shape.depth > 1 ? "x" + std::to_string(shape.depth) : "");
}

/// Compares keys, since a loop over whole numbers vectorises. NaN has a key beyond infinity's.
template <class T>
ValueRange range_of(std::span<const T> values) {
  const topology::EntryKey<T> keys(false);
  using Key = std::conditional_t<std::is_floating_point_v<T>, typename topology::EntryKey<T>::Key, T>;
  auto low = static_cast<Key>(keys(values[0])), high = low;
  for (const T value : values) {
    low = std::min(low, static_cast<Key>(keys(value)));
    high = std::max(high, static_cast<Key>(keys(value)));
  }
  return {static_cast<double>(keys.value_of(low)), static_cast<double>(keys.value_of(high))};
}

}  // namespace

void read_values(const ArrayView& array, std::size_t first, std::span<double> values) {
  std::visit([&](auto all) { std::copy_n(all.data() + first, values.size(), values.data()); }, array.values);
}

std::vector<std::uint8_t> cells_inside(const std::optional<ArrayView>& mask, const ArrayShape& shape) {
  if (!mask) return {};
  mask->check();
  if (mask->shape.width != shape.width || mask->shape.height != shape.height ||
      mask->shape.depth != shape.depth) {
    throw Error(ErrorCode::invalid_argument,
                "the mask is " + describe(mask->shape) + ", but what it masks is " + describe(shape));
  }
  std::vector<std::uint8_t> inside(shape.size());
  for_each_value(
      *mask, [out = inside.data()](std::size_t i, double value) { out[i] = std::abs(value) > 0 ? 1 : 0; });
  return inside;
}

ValueRange finite_range(const ArrayView& array, const std::optional<ArrayView>& mask) {
  array.check();
  if (!mask) {
    if (const auto* bytes = std::get_if<SampleSpan<std::uint8_t>>(&array.values)) return range_of(*bytes);
    if (const auto* words = std::get_if<SampleSpan<std::uint16_t>>(&array.values)) return range_of(*words);
    if (const auto* floats = std::get_if<SampleSpan<float>>(&array.values)) {
      const ValueRange range = range_of(*floats);
      if (std::isfinite(range.high - range.low)) return range;
    }
  }
  const auto inside = cells_inside(mask, array.shape);
  double low = std::numeric_limits<double>::infinity(), high = -low;
  for_each_value(array, [&](std::size_t i, double value) {
    if ((value >= low && value <= high) || !std::isfinite(value) || (mask && inside[i] == 0)) return;
    low = std::min(low, value);
    high = std::max(high, value);
  });
  return low <= high ? ValueRange{low, high} : ValueRange{};
}

bool fits_floats(const ArrayView& array) {
  return std::visit([]<class T>(SampleSpan<T>) { return sizeof(T) <= 2 || std::is_same_v<T, float>; },
                    array.values);
}

void refuse_nan(const ArrayShape& shape, std::size_t index) {
  const auto [x, y, z] = shape.voxel_at(index);
  throw Error(ErrorCode::invalid_argument,
              "the value at (" + std::to_string(x) + ", " + std::to_string(y) +
                  (shape.depth > 1 ? ", " + std::to_string(z) : "") +
                  ") is NaN; to leave such cells out, give a mask that is 0 there");
}

}  // namespace topoprint
