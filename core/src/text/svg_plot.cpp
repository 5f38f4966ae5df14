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
constexpr int kLegendRow = 19, kLegendColumn = 82, kTitleRow = 24;
constexpr double kInfinityGap = 16, kLetterWidth = 6.5;
constexpr int kShades = 20;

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
    if (axis.infinity && std::isinf(value) && (value < 0) == axis.reversed) return to;
    if (!(axis.high > axis.low)) return from;
    value = std::clamp(value, axis.low, axis.high);
    const double share = axis.logarithmic ? std::log(value / axis.low) / std::log(axis.high / axis.low)
                                          : (value - axis.low) / (axis.high - axis.low);
    const double length = to - from - (axis.infinity ? std::copysign(kInfinityGap, to - from) : 0);
    return from + length * (axis.reversed ? 1 - share : share);
  }
};

/// Round numbers, at least `wanted` of them.
std::vector<std::pair<double, std::string>> round_ticks(const PlotAxis& axis, double wanted) {
  std::vector<std::pair<double, std::string>> ticks;
  const double low = axis.logarithmic ? std::log10(axis.low) : axis.low;
  const double high = axis.logarithmic ? std::log10(axis.high) : axis.high;
  const double decade = std::pow(10, std::floor(std::log10((high - low) / wanted)));
  const double decades = (high - low) / decade * 2.5 / wanted;
  const double step = axis.logarithmic ? 1
                                       : std::max(axis.whole ? 1.0 : 0.0, decade * (decades > 14  ? 5
                                                                                    : decades > 6 ? 2
                                                                                                  : 1));
  const double first = std::ceil(low / step - 1e-9);
  // A narrow range far from 0 needs more digits to tell its ticks apart.
  const int digits = static_cast<int>(std::clamp(std::log10(std::max(-low, high) / step + 1) + 2, 6.0, 17.0));
  for (int i = 0; i < 12 && first + i <= high / step + 1e-9; ++i) {
    const double value = axis.logarithmic ? std::pow(10, first + i) : (first + i) * step;
    ticks.emplace_back(value, significant(value, digits));
  }
  return ticks;
}

double widest(const std::vector<std::pair<double, std::string>>& ticks) {
  std::size_t letters = 0;
  for (const auto& tick : ticks) letters = std::max(letters, tick.second.size());
  return kLetterWidth * static_cast<double>(letters);
}

/// Given the `room` in pixels for labels side by side, there are fewer ticks where they would collide.
std::vector<std::pair<double, std::string>> ticks_of(const PlotAxis& axis, double room = HUGE_VAL) {
  auto ticks = axis.ticks;
  if (ticks.empty() && axis.high > axis.low) {
    ticks = round_ticks(axis, 2.5);
    if ((widest(ticks) + kLetterWidth) * static_cast<double>(ticks.size()) > room)
      ticks = round_ticks(axis, 1);
  }
  if (axis.infinity) ticks.emplace_back(axis.reversed ? -HUGE_VAL : HUGE_VAL, axis.reversed ? "−∞" : "∞");
  return ticks;
}

std::string draw_axes(const Scale& x, const Scale& y) {
  std::string grid, infinity, svg;
  for (const auto& [value, text] : ticks_of(x.axis, x.to - x.from)) {
    if (x.axis.grid)
      (std::isinf(value) ? infinity : grid) += "M" + place(x(value), y.from) + "V" + fixed(y.to, 1);
    svg += label(x(value), y.from + 17, "middle", text);
  }
  for (const auto& [value, text] : ticks_of(y.axis)) {
    if (y.axis.grid)
      (std::isinf(value) ? infinity : grid) += "M" + place(x.from, y(value)) + "H" + fixed(x.to, 1);
    svg += label(x.from - 7, y(value) + 4, "end", text);
  }
  if (!infinity.empty())
    svg += element("path", {{"d", infinity}, {"stroke", "#6b7480"}, {"stroke-dasharray", "4 3"}});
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
                          {"stroke-width", dots                               ? "6"
                                           : series.mark == PlotMark::markers ? "1.2"
                                                                              : "1.8"},
                          {"stroke-linecap", dots ? "round" : "butt"},
                          {"stroke-opacity", dots ? "0.75" : "1"},
                          {"stroke-dasharray",
                           std::string(kDashes[dots ? 0 : series.style / kColours.size() % kDashes.size()])},
                          {"fill", series.mark == PlotMark::area ? colour : "none"},
                          {"fill-opacity", "0.25"}});
}

/// A circle, a triangle or a square around a place.
std::string marker_at(const PlotSeries& series, double x, double y) {
  constexpr std::array kShapes{"m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0", "m0-5l4.3 7.5h-8.6z",
                               "m-3.8-3.8h7.6v7.6h-7.6z"};
  return "M" + place(x, y) + (series.mark == PlotMark::dots ? "h0" : kShapes[series.style % kShapes.size()]);
}

std::string fill_path(const PlotSeries& series, const std::string& path, double shade) {
  return element("path", {{"d", path},
                          {"fill", std::string(kColours[series.style % kColours.size()])},
                          {"fill-opacity", fixed(shade, 2)},
                          {"shape-rendering", "crispEdges"}});
}

std::string draw_cells(const PlotSeries& series, const Scale& x, const Scale& y) {
  std::array<std::string, kShades + 1> paths;
  for (std::size_t i = 0; i < series.points.size(); ++i) {
    const PlotPoint corner = series.points[i];
    paths.at(std::lround(series.shades[i] * kShades)) +=
        "M" + place(x(corner.x), y(corner.y)) + "H" + fixed(x(corner.x + series.cell.x), 1) + "V" +
        fixed(y(corner.y + series.cell.y), 1) + "H" + fixed(x(corner.x), 1) + "z";
  }
  std::string svg;
  for (int shade = 1; shade <= kShades; ++shade) {
    if (!paths[shade].empty()) svg += fill_path(series, paths[shade], 1.0 * shade / kShades);
  }
  return svg;
}

bool marks_points(const PlotSeries& series) {
  return series.mark == PlotMark::dots || series.mark == PlotMark::markers;
}

std::string draw_series(const PlotSeries& series, const Scale& x, const Scale& y) {
  if (series.mark == PlotMark::cells) return draw_cells(series, x, y);
  std::string path;
  std::set<std::pair<long, long>> covered;  // One mark a pixel bounds the size of the file.
  for (std::size_t i = 0; i < series.points.size(); ++i) {
    const double across = x(series.points[i].x), down = y(series.points[i].y);
    if (!marks_points(series)) {
      path += ((series.mark == PlotMark::bars ? i % 2 : i) == 0 ? "M" : "L") + place(across, down);
    } else if (covered.emplace(std::lround(across), std::lround(down)).second) {
      path += marker_at(series, across, down);
    }
  }
  return draw_path(series, path);
}

std::string draw_sample(const PlotSeries& series, double left, double middle) {
  if (marks_points(series)) return draw_path(series, marker_at(series, left + 14, middle));
  if (series.mark != PlotMark::cells) return draw_path(series, "M" + place(left, middle) + "h20");
  std::string svg;
  for (int step = 0; step < 4; ++step)
    svg += fill_path(series, "M" + place(left + 5 * step, middle - 5) + "h5v10h-5z", (step + 1) / 4.0);
  return svg;
}

/// Entries run on in rows from the top left, each over as many columns as it needs.
struct Legend {
  std::string svg;
  int height = 0;

  Legend(const Plot& plot, int width) {
    double left = width;
    for (const PlotSeries& series : plot.series) {
      if (series.name.empty()) continue;
      const double needed = 26 + kLetterWidth * static_cast<double>(series.name.size());
      if (left + needed > width) {
        left = 20;
        height += kLegendRow;
      }
      const int middle = height - kLegendRow + 8;
      svg += draw_sample(series, left, middle) + label(left + 26, middle + 4, "start", series.name);
      left += kLegendColumn * std::ceil((needed + kLetterWidth) / kLegendColumn);
    }
  }
};

std::string moved(double x, double y, const std::string& svg) {
  return "<g transform=\"translate(" + place(x, y) + ")\">\n" + svg + "</g>\n";
}

std::string heading(double x, const std::string& text, const std::string& size) {
  return text.empty()
             ? ""
             : element("text", {{"x", fixed(x, 0)}, {"y", "18"}, {"font-size", size}, {"font-weight", "600"}},
                       text);
}

/// The legend goes below `height`.
std::string draw_plot(const Plot& plot, int width, int height, const std::string& title_size) {
  const Scale x{plot.x, std::max(kLeft, 30 + widest(ticks_of(plot.y))),
                width - std::max(kRight, widest(ticks_of(plot.x)) / 2)};
  const Scale y{plot.y, height - kBottom, plot.title.empty() ? kTop - kTitleRow : kTop};
  std::string svg = heading(x.from, plot.title, title_size) + draw_axes(x, y);
  for (const PlotSeries& series : plot.series) svg += draw_series(series, x, y);
  return svg + moved(0, height, Legend(plot, width).svg);
}

std::string document(const std::string& title, int pixels_across, int pixels_down, const std::string& body) {
  const std::string width = std::to_string(pixels_across), height = std::to_string(pixels_down);
  return R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" font-family="system-ui, sans-serif" font-size="12" fill="#1c2430" width=")" +
         width + "\" height=\"" + height + "\" viewBox=\"0 0 " + width + " " + height + "\">" +
         html_element("title", title) +
         element("rect", {{"width", width}, {"height", height}, {"fill", "#fff"}}) + body + "</svg>\n";
}

}  // namespace

std::string plot_svg(const Plot& plot) {
  return document(plot.title, plot.width, plot.height + Legend(plot, plot.width).height,
                  draw_plot(plot, plot.width, plot.height, "14"));
}

std::string panels_svg(const std::string& title, std::span<const Plot> panels, int width, int height) {
  const int top = title.empty() ? 0 : kTitleRow, each = width / static_cast<int>(panels.size());
  int legend = 0, left = 0;
  for (const Plot& plot : panels) legend = std::max(legend, Legend(plot, each).height);
  // A long title moves to the left, and then shrinks.
  constexpr double kTitleSize = 14, kTitleLetter = 0.65 * kTitleSize, kEdge = 6;
  const auto starts_letter = [](char byte) { return (byte & 0xc0) != 0x80; };  // In UTF-8.
  const double length = kTitleLetter * static_cast<double>(std::ranges::count_if(title, starts_letter));
  const double size = length > width - 2 * kEdge ? kTitleSize * (width - 2 * kEdge) / length : kTitleSize;
  std::string body = heading(std::clamp(width - kEdge - length, kEdge, kLeft), title, significant(size, 3));
  for (const Plot& plot : panels)
    body += moved(std::exchange(left, left + each), top, draw_plot(plot, each, height - top - legend, "12"));
  return document(title, width, height, body);
}

}  // namespace topoprint
