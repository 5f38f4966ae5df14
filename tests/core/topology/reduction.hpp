#pragma once

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <vector>

#include "topology/fields.hpp"

namespace topoprint::test {

/// Persistence from its definition: every cell is listed and the boundary matrix is reduced over Z/2.
class BoundaryMatrix {
 public:
  BoundaryMatrix(const Grid<float>& grid, Complex complex) {
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        const Corner a{x, y}, b{x + 1, y}, c{x + 1, y + 1}, d{x, y + 1};
        if (complex == Complex::cubical) {
          add({a, b, c, d}, grid(x, y));
          continue;
        }
        const auto add_at_highest = [&](const std::vector<Corner>& corners) {
          float value = -kNever;
          for (const auto& [cx, cy] : corners) {
            if (!grid.contains(cx, cy)) return;
            value = std::max(value, grid(cx, cy));
          }
          add(corners, value);
        };
        using Shapes = std::vector<std::vector<Corner>>;
        const Shapes faces = complex == Complex::vertex ? Shapes{{a, b, c, d}}
                             : (x + y) % 2 == 0         ? Shapes{{a, c}, {a, b, c}, {a, c, d}}
                                                        : Shapes{{b, d}, {a, b, d}, {b, c, d}};
        for (const auto& shape : Shapes{{a}, {a, b}, {a, d}}) add_at_highest(shape);
        for (const auto& shape : faces) add_at_highest(shape);
      }
    }
  }

  /// The cells of a volume lie on a grid of half steps, where each odd coordinate adds a dimension.
  BoundaryMatrix(const std::vector<double>& values, const ArrayShape& shape, Complex complex) {
    const int margin = complex == Complex::cubical ? 1 : 0;
    const auto halved = [margin](int side) { return 2 * side - 1 + 2 * margin; };
    const ArrayShape fine{halved(shape.width), halved(shape.height), halved(shape.depth)};
    for (std::size_t index = 0; index < fine.size(); ++index) {
      const Voxel at = fine.voxel_at(index);
      Cell cell{0, margin == 1 ? kNever : -kNever, {}};
      for (const auto& [place, stride] :
           {std::pair{at.x, 1}, {at.y, fine.width}, {at.z, fine.width * fine.height}}) {
        if (place % 2 == 0) continue;
        ++cell.dimension;
        for (const int step : {-stride, stride}) cell.boundary.push_back(static_cast<int>(index) + step);
      }
      const auto first = [margin](int place) { return std::max(0, place - margin) / 2; };
      const auto last = [margin](int place, int side) {
        return std::min(side - 1, (place + 1 - margin) / 2);
      };
      for (int z = first(at.z); z <= last(at.z, shape.depth); ++z) {
        for (int y = first(at.y); y <= last(at.y, shape.height); ++y) {
          for (int x = first(at.x); x <= last(at.x, shape.width); ++x) {
            const double value = values[(z * shape.height + y) * shape.width + x];
            cell.value = margin == 1 ? std::min(cell.value, value) : std::max(cell.value, value);
          }
        }
      }
      cells_.push_back(cell);
    }
  }

  [[nodiscard]] Persistence reduce() const {
    std::vector<int> order(cells_.size()), rank(cells_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](int i) { return std::pair(cells_[i].value, cells_[i].dimension); });
    for (int i = 0; i < std::ssize(order); ++i) rank[order[i]] = i;

    std::map<int, std::vector<int>> column_with_pivot;
    std::map<int, double> deaths;
    for (const int cell : order) {
      std::vector<int> column;
      for (const int face : cells_[cell].boundary) column.push_back(rank[face]);
      std::ranges::sort(column);
      while (!column.empty() && column_with_pivot.contains(column.back())) {
        std::vector<int> sum;
        std::ranges::set_symmetric_difference(column, column_with_pivot[column.back()],
                                              std::back_inserter(sum));
        column = sum;
      }
      if (column.empty()) {
        deaths[cell] = kNever;
      } else {
        deaths[order[column.back()]] = cells_[cell].value;
        column_with_pivot[column.back()] = column;
      }
    }
    Persistence result;
    for (const auto& [cell, death] : deaths) {
      if (cells_[cell].value == death) continue;
      result[cells_[cell].dimension].push_back({cells_[cell].value, death});
    }
    return result;
  }

 private:
  using Corner = std::pair<int, int>;
  struct Cell {
    int dimension;
    double value;
    std::vector<int> boundary;
  };

  /// Adds a vertex, edge or polygon and its faces. Each keeps the lowest value that it is given.
  int add(std::vector<Corner> corners, double value) {
    Cell cell{std::min(static_cast<int>(corners.size()) - 1, 2), value, {}};
    for (std::size_t i = 0; cell.dimension > 0 && i < corners.size(); ++i) {
      std::vector<Corner> face{corners[i]};
      if (cell.dimension == 2) face.push_back(corners[(i + 1) % corners.size()]);
      cell.boundary.push_back(add(face, value));
    }
    std::ranges::sort(corners);
    const auto [entry, is_new] = index_.emplace(corners, static_cast<int>(cells_.size()));
    if (is_new) cells_.push_back(cell);
    cells_[entry->second].value = std::min(cells_[entry->second].value, value);
    return entry->second;
  }

  std::vector<Cell> cells_;
  std::map<std::vector<Corner>, int> index_;
};

template <class T>
Persistence reduce_boundary_matrix(const Grid<T>& grid, const PersistenceOptions& options) {
  const float sign = options.superlevel ? -1 : 1;
  const auto signed_grid = map_pixels([&](T value) { return sign * static_cast<float>(value); }, grid);
  Persistence result = BoundaryMatrix(signed_grid, options.complex).reduce();
  for (Diagram* diagram : {&result.h0, &result.h1}) {
    for (auto& pair : *diagram) pair = {sign * pair.birth, sign * pair.death};
  }
  return result;
}

/// For the cubical and vertex complexes. Masked cells are to be given as the infinity that never enters.
inline Persistence reduce_boundary_matrix(const Array& array, const PersistenceOptions& options) {
  const double sign = options.superlevel ? -1 : 1;
  auto values = std::get<std::vector<double>>(array.values);
  for (double& value : values) value *= sign;
  Persistence result = BoundaryMatrix(values, array.shape, options.complex).reduce();
  for (const int dimension : {0, 1, 2}) {
    for (auto& pair : result[dimension]) pair = {sign * pair.birth, sign * pair.death};
  }
  return result;
}

}  // namespace topoprint::test
