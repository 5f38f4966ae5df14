#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace topoprint {

struct PlotAxis {
  std::string label;
  double low = 0;
  double high = 1;
  bool logarithmic = false;  ///< Values below `low`, zero among them, are drawn at `low`.
  std::vector<std::pair<double, std::string>> ticks;  ///< Empty: round numbers.
  bool reversed = false;                              ///< Runs from `high` to `low`.
  bool infinity = false;  ///< Ends in a dashed line, where infinite values are drawn.
  bool whole = false;     ///< Its round numbers are whole.
  bool grid = true;
};

struct PlotPoint {
  double x = 0;
  double y = 0;
};

enum class PlotMark {
  line,
  area,
  dots,
  markers,  ///< Hollow, and of a shape for each style, so that those in one place all show.
  bars,     ///< From each even point to the next.
  cells,    ///< Shaded rectangles.
};

struct PlotSeries {
  std::string name;  ///< For the legend. A series with none is left out of it.
  PlotMark mark = PlotMark::line;
  /// Picks a colour that colour-blind readers can tell apart; past eight, a dash too.
  std::size_t style = 0;
  std::vector<PlotPoint> points;
  PlotPoint cell;              ///< The size of a cell, whose lowest corner is its point.
  std::vector<double> shades;  ///< Of each cell, from 0 to 1.
};

struct Plot {
  std::string title;
  PlotAxis x;
  PlotAxis y;
  std::vector<PlotSeries> series;
  int width = 520;  ///< In CSS pixels. The legend adds to the height.
  int height = 380;
};

/// An `<svg>` element, which is also a whole SVG file.
std::string plot_svg(const Plot& plot);

/// Plots side by side under one title, legends included, in exactly this size. Their own sizes are ignored.
std::string panels_svg(const std::string& title, std::span<const Plot> panels, int width, int height);

}  // namespace topoprint
