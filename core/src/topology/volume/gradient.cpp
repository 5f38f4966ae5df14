#include "topology/volume/gradient.hpp"

#include <algorithm>
#include <limits>

#include "topology/work_array.hpp"

namespace topoprint::topology {
namespace {

constexpr auto kDimensions = [] {
  std::array<std::uint8_t, kPlaces> dimensions{};
  for (int place = 0; place < kPlaces; ++place) dimensions[place] = dimension_at(place);
  return dimensions;
}();

}  // namespace

Gradient::Gradient(const KeySource& keys, const ArrayShape& shape, bool reversed)
    : shape_(shape), reversed_(reversed) {
  // The padding after a row is also the padding before the next, and likewise for slices.
  const int row = shape.width + 1, slice = row * (shape.height + 1);
  for (int place = 0; place < kPlaces; ++place) {
    for (int axis = 0; axis < 3; ++axis) {
      const int step = step_along(axis, place) * std::array{1, row, slice}[axis];
      steps_[place] += step;
      corner_steps_[place] += std::min(step, 0);
    }
  }
  arrow_steps_ = {0, -1, 1, -row, row, -slice, slice};
  size_ = static_cast<std::size_t>(slice) * (shape.depth + 1) + steps_.back();
  keys_ = work_array<std::int32_t>(size_);
  arrows_ = work_array<Arrows>(size_);
  using Limits = std::numeric_limits<std::int32_t>;
  std::fill_n(keys_.get(), size_, reversed ? Limits::min() : Limits::max());
  std::fill_n(arrows_.get(), size_, kNoArrow);

  const int rows = shape.height * shape.depth;
  const auto start_of = [&](int y) { return first_voxel() + (y + y / shape.height) * row; };
  for (int y = 0; y < rows; ++y) {
    const std::span target(&keys_[start_of(y)], shape.width);
    keys(static_cast<std::size_t>(reversed ? rows - 1 - y : y) * shape.width, target);
    if (!reversed) continue;
    // The volume is also turned back to front, so that ties still enter in order of vertex.
    std::ranges::reverse(target);
    for (std::int32_t& key : target) key = ~key;
  }
  std::vector<std::uint32_t> cells(shape.width);
  std::vector<std::uint64_t> arrows(shape.width + 1);
  for (int y = 0; y < rows; ++y) {
    find_cells(start_of(y), cells);
    add_stars(start_of(y), cells, arrows);
  }
}

void Gradient::find_cells(Vertex row, std::span<std::uint32_t> cells) const {
  const int width = shape_.width;
  const std::int32_t* __restrict own = &keys_[row];
  std::uint32_t* __restrict places = cells.data();
  std::fill_n(places, width, 0);
  for (int place = 0; place < kPlaces; place += 3) {
    const std::int32_t* __restrict others = own + steps_[place];
    const std::uint32_t bit = 1U << place;
    // Of equal keys, those up to the centre enter no later than it.
    const int left = place <= kCentre ? 1 : 0, right = place + 2 <= kCentre ? 1 : 0;
    for (int x = 0; x < width; ++x) {
      places[x] |= (others[x] < own[x] + left ? bit : 0) | (others[x + 1] < own[x] + left ? bit << 1 : 0) |
                   (others[x + 2] < own[x] + right ? bit << 2 : 0);
    }
  }
  for (int x = 0; x < width; ++x) places[x] = cells_within(places[x]);
}

void Gradient::add_stars(Vertex row, std::span<std::uint32_t> cells, std::span<std::uint64_t> arrows) {
  const LowerStars& table = LowerStars::table();
  std::uint64_t carried = 0;
  for (std::size_t x = 0; x < cells.size(); ++x) {
    const LowerStar& star = table.find(cells[x]);
    arrows[x] = carried | star.arrows[1];
    carried = star.arrows[0];
    for (const Place place : std::span(star.critical.data(), star.critical_count)) {
      critical_[kDimensions[place]].push_back({static_cast<Vertex>(row + x), place});
    }
  }
  arrows.back() = carried;
  for (int part = 0; part < 4; ++part) {
    Arrows* target = &arrows_[row - 1 - part % 2 * stride(1) - part / 2 * stride(2)];
    for (std::size_t x = 0; x < arrows.size(); ++x) target[x] |= static_cast<Arrows>(arrows[x] >> 16 * part);
  }
}

std::uint32_t Gradient::voxel(Vertex vertex) const {
  const int offset = vertex - first_voxel(), row = offset / stride(1), slice = offset / stride(2);
  const std::uint32_t index = offset - row - slice * shape_.width;
  return reversed_ ? static_cast<std::uint32_t>(shape_.size()) - 1 - index : index;
}

}  // namespace topoprint::topology
