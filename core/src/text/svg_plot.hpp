#pragma once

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
};

struct PlotPoint {
  double x = 0;
  double y = 0;
};

enum class PlotMark { line, area, dots };

struct PlotSeries {
  std::string name;  ///< For the legend. A series with none is left out of it.
  PlotMark mark = PlotMark::line;
  std::size_t style =
      0;  ///< Picks a colour that colour-blind readers can tell apart; past eight, a dash too.
  std::vector<PlotPoint> points;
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

}  // namespace topoprint
