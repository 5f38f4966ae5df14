#pragma once

#include <functional>
#include <memory>
#include <span>

#include "topology/volume/lower_stars.hpp"
#include "topoprint/image/array.hpp"

namespace topoprint::topology {

/// An index into the padded grid.
using Vertex = std::int32_t;

/// A cell, by its latest vertex and its place in that vertex's lower star.
struct Cell {
  Vertex vertex;
  Place place;
};

/// Writes the keys of consecutive voxels, from the one of this index on. Voxels enter in order of key, and
/// then of index. No key is the lowest or the highest number of its type.
using KeySource = std::function<void(std::size_t first, std::span<std::int32_t> keys)>;

/// The discrete gradient of a volume whose voxels are the vertices of a grid, inside one layer of padding.
///
/// Where voxels are cubes instead, their complex is the dual of that grid. Its diagram is then the grid's
/// with time reversed, the padding first to enter, and dimension k as 2 − k (Bleile and others, 2022).
class Gradient {
 public:
  Gradient(const KeySource& keys, const ArrayShape& shape, bool reversed);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] int stride(int axis) const { return steps_[kCentre + kPlaceStrides[axis]]; }
  [[nodiscard]] int step(int place) const { return steps_[place]; }
  [[nodiscard]] std::int32_t key(Vertex vertex) const { return keys_[vertex]; }
  /// A cell's vertex of lowest index.
  [[nodiscard]] Vertex corner_of(Cell cell) const { return cell.vertex + corner_steps_[cell.place]; }
  /// Critical cells and those of the padding have `kNoArrow`, and so has an edge that is paired with a
  /// vertex.
  [[nodiscard]] Arrow arrow(Holder holder, Vertex corner) const { return arrow_of(holder, arrows_[corner]); }
  [[nodiscard]] int step_of(Arrow arrow) const { return arrow_steps_[arrow]; }
  /// The index in the volume of a vertex that is not padding.
  [[nodiscard]] std::uint32_t voxel(Vertex vertex) const;

  /// In order of vertex, and then of entry.
  [[nodiscard]] const std::vector<Cell>& critical(int dimension) const { return critical_[dimension]; }

 private:
  [[nodiscard]] Vertex first_voxel() const { return steps_.back(); }
  void find_cells(Vertex row, std::span<std::uint32_t> cells) const;
  void add_stars(Vertex row, std::span<std::uint32_t> cells, std::span<std::uint64_t> arrows);

  ArrayShape shape_;
  bool reversed_;
  std::array<int, kPlaces> steps_{}, corner_steps_{};
  std::array<int, kLastArrow + 1> arrow_steps_{};
  std::size_t size_;
  std::unique_ptr<std::int32_t[]> keys_;
  std::unique_ptr<Arrows[]> arrows_;
  std::array<std::vector<Cell>, 4> critical_;
};

}  // namespace topoprint::topology
