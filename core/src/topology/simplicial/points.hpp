#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint {

struct PointTable {
  Grid<double> points;               ///< One a row.
  std::vector<std::string> columns;  ///< The heading of each coordinate, or "column N".
};

/// Points from a table as a spreadsheet saves or copies it. See docs/simplicial.md for the rules.
PointTable read_points(std::string_view text);

}  // namespace topoprint
