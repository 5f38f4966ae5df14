#include "study/iris/report.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "text/html.hpp"
#include "text/svg_plot.hpp"

namespace topoprint {
namespace {

/// An axis over these values, with a margin.
PlotAxis axis_over(std::string label, const std::vector<double>& values) {
  const auto [low, high] = std::ranges::minmax(values);
  const double margin = high > low ? (high - low) / 20 : 1;
  return {.label = std::move(label), .low = low - margin, .high = high + margin};
}

/// Tukey's box: quartiles, whiskers to the last values within 1.5 box heights, and dots beyond.
void add_box(Plot& plot, const std::vector<double>& values, std::size_t place) {
  const auto x = static_cast<double>(place);
  const double left = x - 0.25, right = x + 0.25;
  const double lower = quantile(values, 0.25), median = quantile(values, 0.5), upper = quantile(values, 0.75);
  const double reach = 1.5 * (upper - lower);
  double lowest = lower, highest = upper;
  std::vector<PlotPoint> outliers;
  for (const double value : values) {
    if (value < lower - reach || value > upper + reach) {
      outliers.push_back({x, value});
    } else {
      lowest = std::min(lowest, value);
      highest = std::max(highest, value);
    }
  }
  const auto add = [&](PlotMark mark, std::vector<PlotPoint> points) {
    if (!points.empty()) plot.series.push_back({.mark = mark, .points = std::move(points)});
  };
  add(PlotMark::area, {{left, lower}, {right, lower}, {right, upper}, {left, upper}, {left, lower}});
  add(PlotMark::line, {{left, median}, {right, median}});
  add(PlotMark::line, {{x, lowest}, {x, lower}});
  add(PlotMark::line, {{x, upper}, {x, highest}});
  add(PlotMark::dots, outliers);
}

std::string box_plot_svg(const IrisBenchmark& benchmark, bool compare_paper) {
  const std::size_t count = benchmark.results.size();
  Plot plot{.title = "Accuracy of each run",
            .x = {.low = -0.5, .high = static_cast<double>(count) - 0.5},
            .width = 260 + 100 * static_cast<int>(count)};
  PlotSeries paper{.name = "The paper's mean", .mark = PlotMark::dots, .style = 1};
  std::vector<double> heights;
  for (std::size_t place = 0; place < count; ++place) {
    const IrisResult& result = benchmark.results[place];
    std::vector<double> percents = result.accuracies;
    for (double& value : percents) value *= 100;
    add_box(plot, percents, place);
    plot.x.ticks.emplace_back(place, name_of(result.experiment));
    heights.insert(heights.end(), percents.begin(), percents.end());
    if (const auto published = published_iris_accuracy(result.experiment); published && compare_paper) {
      paper.points.push_back({static_cast<double>(place), heights.emplace_back(100 * published->mean)});
    }
  }
  if (!paper.points.empty()) plot.series.push_back(paper);
  plot.y = axis_over("Held-out strips named rightly (%)", heights);
  return plot_svg(plot);
}

/// One blue, from clear at 0 to solid at the map's greatest value. Pointing at a cell shows its value.
std::string heat_map_html(const std::string& name, const Grid<float>& map) {
  const float greatest = std::ranges::max(map.values);
  const std::string caption = name + ", from 0 (white) to " + significant(greatest, 3) + " (dark blue)";
  std::string html = html_element("p", caption);
  html += R"(<svg role="img" fill="#08306b" shape-rendering="crispEdges" preserveAspectRatio="none" )";
  html += R"(style="width:100%;aspect-ratio:9;outline:1px solid #d9dee5" viewBox="0 0 )" +
          std::to_string(map.width) + " " + std::to_string(map.height) + "\">" +
          html_element("title", caption);
  for (std::size_t cell = 0; cell < map.size(); ++cell) {
    const auto [x, y] = map.pixel_at(cell);
    html += R"(<rect width="1" height="1" x=")" + std::to_string(x) + R"(" y=")" + std::to_string(y) +
            R"(" fill-opacity=")" + fixed(greatest > 0 ? map(x, y) / greatest : 0, 2) + "\">" +
            html_element("title", significant(map(x, y), 3)) + "</rect>";
  }
  return html + "</svg>\n";
}

std::string scatter_svg(const IrisFigures& figures) {
  Plot plot{.title = "Strips of the first " + std::to_string(figures.scatter.size()) + " subjects",
            .width = 700,
            .height = 480};
  std::vector<double> xs, ys;
  for (const auto& [subject, strips] : figures.scatter) {
    // Spokes from each subject's centre tell the subjects apart where colours repeat.
    PlotSeries spokes{.name = subject, .style = plot.series.size() / 2};
    PlotSeries dots{.mark = PlotMark::dots, .style = spokes.style};
    PlotPoint centre;
    for (const auto& [x, y] : strips) {
      dots.points.push_back({xs.emplace_back(x), ys.emplace_back(y)});
      centre = {centre.x + x / static_cast<double>(strips.size()),
                centre.y + y / static_cast<double>(strips.size())};
    }
    for (const PlotPoint& dot : dots.points) spokes.points.insert(spokes.points.end(), {centre, dot});
    plot.series.insert(plot.series.end(), {spokes, dots});
  }
  plot.x = axis_over("First principal component", xs);
  plot.y = axis_over("Second principal component", ys);
  return plot_svg(plot);
}

std::string plots_html(const IrisBenchmark& benchmark, const ReportOptions& options) {
  const IrisFigures& figures = benchmark.figures;
  std::string body = html_element("h2", "Runs") + box_plot_svg(benchmark, options.compare_paper);
  body += html_element("h2", "The mean over subject " + figures.subject + "'s strips, in each cell");
  body += heat_map_html("β0: components", figures.betti0) + heat_map_html("β1: holes", figures.betti1) +
          heat_map_html("β1 / β0", figures.ratio);
  body += html_element("h2", "The features in two dimensions") + scatter_svg(figures);
  return body;
}

}  // namespace

Report report_of(const IrisBenchmark& benchmark, const ReportOptions& options) {
  return {.title = "Topoprint iris benchmark" + (options.title.empty() ? "" : ": " + options.title),
          .headline = std::to_string(benchmark.strips) + " strips of " + std::to_string(benchmark.subjects) +
                      " subjects; each run holds out " + std::to_string(benchmark.held_out) +
                      " and learns from the rest.",
          .warnings = benchmark_warnings(benchmark),
          .tables = benchmark_tables(benchmark, options),
          .notes = options.compare_paper ? iris_paper_notes() : std::vector<std::string>(),
          .plots_html = plots_html(benchmark, options),
          .summary_json = summary_json(benchmark, options),
          .score_files = {output_file("runs.csv", runs_csv(benchmark))}};
}

}  // namespace topoprint
