#include "text/svg_plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "text/html.hpp"

namespace topoprint {
namespace {

// Okabe and Ito's palette, with grey for its yellow, which is too pale on white.
constexpr auto kColours = std::to_array<std::string_view>(
    {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#888888"});
constexpr auto kDashes = std::to_array<std::string_view>({"none", "7 3", "2 3"});
constexpr double kLeft = 62, kRight = 18, kTop = 32, kBottom = 46;  // Margins, in pixels.
constexpr int kLegendRow = 19, kLegendColumn = 165;

using Attributes = std::initializer_list<std::pair<std::string_view, std::string>>;

std::string element(std::string_view name, Attributes attributes, std::string_view text = "") {
  std::string svg = "<" + std::string(name);
  for (const auto& [key, value] : attributes) svg += " " + std::string(key) + "=\"" + value + "\"";
  return svg + ">" + escape_html(text) + "</" + std::string(name) + ">\n";
}

std::string place(double x, double y) { return fixed(x, 1) + " " + fixed(y, 1); }

std::string label(double x, double y, const std::string& anchor, std::string_view text,
                  const std::string& turn = "") {
  return element("text", {{"transform", "translate(" + place(x, y) + ")" + turn}, {"text-anchor", anchor}},
                 text);
}

/// An axis, laid between two pixel positions.
struct Scale {
  const PlotAxis& axis;
  double from;
  double to;

  double operator()(double value) const {
    if (!(axis.high > axis.low)) return from;
    value = std::clamp(value, axis.low, axis.high);
    return std::lerp(from, to,
                     axis.logarithmic ? std::log(value / axis.low) / std::log(axis.high / axis.low)
                                      : (value - axis.low) / (axis.high - axis.low));
  }
};

std::vector<std::pair<double, std::string>> ticks_of(const PlotAxis& axis) {
  auto ticks = axis.ticks;
  if (!ticks.empty() || !(axis.high > axis.low)) return ticks;
  const double low = axis.logarithmic ? std::log10(axis.low) : axis.low;
  const double high = axis.logarithmic ? std::log10(axis.high) : axis.high;
  const double decade = std::pow(10, std::floor(std::log10((high - low) / 2.5)));
  const double decades = (high - low) / decade;
  const double step = axis.logarithmic ? 1 : decade * (decades > 14 ? 5 : decades > 6 ? 2 : 1);
  const double first = std::ceil(low / step - 1e-9);
  for (int i = 0; i < 12 && first + i <= high / step + 1e-9; ++i) {
    const double value = axis.logarithmic ? std::pow(10, first + i) : (first + i) * step;
    ticks.emplace_back(value, significant(value, 6));
  }
  return ticks;
}

std::string draw_axes(const Scale& x, const Scale& y) {
  std::string grid;
  std::string svg;
  for (const auto& [value, text] : ticks_of(x.axis)) {
    grid += "M" + place(x(value), y.from) + "V" + fixed(y.to, 1);
    svg += label(x(value), y.from + 17, "middle", text);
  }
  for (const auto& [value, text] : ticks_of(y.axis)) {
    grid += "M" + place(x.from, y(value)) + "H" + fixed(x.to, 1);
    svg += label(x.from - 7, y(value) + 4, "end", text);
  }
  const std::string frame = "M" + place(x.from, y.to) + "V" + fixed(y.from, 1) + "H" + fixed(x.to, 1);
  return element("path", {{"d", grid}, {"stroke", "#e3e7ec"}}) +
         element("path", {{"d", frame}, {"stroke", "#6b7480"}, {"fill", "none"}}) + svg +
         label((x.from + x.to) / 2, y.from + 37, "middle", x.axis.label) +
         label(14, (y.from + y.to) / 2, "middle", y.axis.label, " rotate(-90)");
}

/// A dot is a stroke of no length with round ends.
std::string draw_path(const PlotSeries& series, const std::string& path) {
  const std::string colour(kColours[series.style % kColours.size()]);
  const bool dots = series.mark == PlotMark::dots;
  return element("path", {{"d", path},
                          {"stroke", colour},
                          {"stroke-width", dots ? "6" : "1.8"},
                          {"stroke-linecap", dots ? "round" : "butt"},
                          {"stroke-opacity", dots ? "0.75" : "1"},
                          {"stroke-dasharray",
                           std::string(kDashes[dots ? 0 : series.style / kColours.size() % kDashes.size()])},
                          {"fill", series.mark == PlotMark::area ? colour : "none"},
                          {"fill-opacity", "0.25"}});
}

std::string draw_series(const PlotSeries& series, const Scale& x, const Scale& y) {
  std::string path;
  std::set<std::pair<long, long>> covered;  // One dot a pixel bounds the size of the file.
  for (const PlotPoint& point : series.points) {
    if (series.mark != PlotMark::dots) {
      path += (path.empty() ? "M" : "L") + place(x(point.x), y(point.y));
    } else if (covered.emplace(std::lround(x(point.x)), std::lround(y(point.y))).second) {
      path += "M" + place(x(point.x), y(point.y)) + "h0";
    }
  }
  return draw_path(series, path);
}

}  // namespace

std::string plot_svg(const Plot& plot) {
  const Scale x{plot.x, kLeft, plot.width - kRight};
  const Scale y{plot.y, plot.height - kBottom, kTop};
  std::string body =
      element("text", {{"x", fixed(kLeft, 0)}, {"y", "18"}, {"font-size", "14"}, {"font-weight", "600"}},
              plot.title) +
      draw_axes(x, y);
  const int columns = std::max(1, (plot.width - 20) / kLegendColumn);
  int entries = 0;
  for (const PlotSeries& series : plot.series) {
    body += draw_series(series, x, y);
    if (series.name.empty()) continue;
    const int left = 20 + entries % columns * kLegendColumn;
    const int middle = plot.height + 8 + entries / columns * kLegendRow;
    body += draw_path(series, series.mark == PlotMark::dots ? "M" + place(left + 14, middle) + "h0"
                                                            : "M" + place(left, middle) + "h20");
    body += label(left + 26, middle + 4, "start", series.name);
    ++entries;
  }
  const std::string width = std::to_string(plot.width);
  const std::string height = std::to_string(plot.height + (entries + columns - 1) / columns * kLegendRow);
  return R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" font-family="system-ui, sans-serif" font-size="12" fill="#1c2430" width=")" +
         width + "\" height=\"" + height + "\" viewBox=\"0 0 " + width + " " + height + "\">" +
         html_element("title", plot.title) +
         element("rect", {{"width", width}, {"height", height}, {"fill", "#fff"}}) + body + "</svg>\n";
}

}  // namespace topoprint
