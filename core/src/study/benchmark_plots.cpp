#include <algorithm>
#include <cmath>

#include "study/benchmark_report.hpp"
#include "text/html.hpp"
#include "text/svg_plot.hpp"

namespace topoprint {
namespace {

/// From the power of ten below one pair in all of them, up to 100%.
PlotAxis rate_axis(const std::string& label, std::size_t pairs) {
  return {.label = label,
          .low = 100 / std::pow(10, std::ceil(std::log10(static_cast<double>(pairs) + 1))),
          .high = 100,
          .logarithmic = true};
}

std::string curves_svg(std::span<const MethodResult> methods, Plot plot, const auto& points_of) {
  for (const MethodResult& method : methods) {
    plot.series.push_back({.name = method.name, .style = plot.series.size(), .points = points_of(method)});
  }
  std::erase_if(plot.series, [](const PlotSeries& series) { return series.points.empty(); });
  return plot_svg(plot);
}

std::vector<PlotPoint> roc_points(const MethodResult& method, bool as_misses) {
  std::vector<PlotPoint> points;
  points.reserve(method.roc.size());
  for (const auto& [tar, far] : method.roc) points.push_back({100 * far, 100 * (as_misses ? 1 - tar : tar)});
  return points;
}

std::string curves_html(std::span<const MethodResult> methods) {
  std::size_t genuine = 0;
  std::size_t impostors = 0;
  std::size_t last_rank = 0;
  for (const MethodResult& method : methods) {
    genuine = std::max(genuine, method.genuine_pairs);
    impostors = std::max(impostors, method.impostor_pairs);
    last_rank = std::max(last_rank, method.cmc.size());
  }
  const PlotAxis false_matches = rate_axis("False match rate (%)", impostors);
  std::string html = curves_svg(methods, {"ROC", false_matches, {"True accept rate (%)", 0, 100}},
                                [](const MethodResult& method) { return roc_points(method, false); });
  html += curves_svg(methods, {"DET", false_matches, rate_axis("False non-match rate (%)", genuine)},
                     [](const MethodResult& method) { return roc_points(method, true); });
  if (last_rank == 0) return html;
  PlotAxis ranks{"Rank, in a gallery of first impressions", 1, static_cast<double>(last_rank)};
  for (std::size_t rank = 1; last_rank < 5 && rank <= last_rank; ++rank)
    ranks.ticks.emplace_back(rank, std::to_string(rank));
  return html + curves_svg(methods, {"CMC", ranks, {"Probes found by that rank (%)", 0, 100}},
                           [](const MethodResult& method) {
                             std::vector<PlotPoint> points;
                             points.reserve(method.cmc.size());
                             for (const double share : method.cmc)
                               points.push_back({static_cast<double>(points.size() + 1), 100 * share});
                             return points;
                           });
}

PlotSeries histogram_series(const std::string& name, std::size_t style, const ScoreHistogram& histogram,
                            const std::vector<float>& shares) {
  PlotSeries series{.name = name, .mark = PlotMark::area, .style = style, .points = {{histogram.low, 0}}};
  for (std::size_t bin = 0; bin < shares.size(); ++bin) {
    for (const std::size_t edge : {bin, bin + 1}) {
      series.points.push_back({std::lerp(histogram.low, histogram.high,
                                         static_cast<double>(edge) / static_cast<double>(shares.size())),
                               100.0 * shares[bin]});
    }
  }
  series.points.push_back({histogram.high, 0});
  return series;
}

std::string histogram_svg(const MethodResult& method) {
  const ScoreHistogram& histogram = method.histogram;
  const double peak = std::max(std::ranges::max(histogram.genuine), std::ranges::max(histogram.impostor));
  return plot_svg({.title = method.name,
                   .x = {"Score", histogram.low, histogram.high},
                   .y = {"Pairs of each kind (%)", 0, 105 * peak},
                   .series = {histogram_series("Genuine", 0, histogram, histogram.genuine),
                              histogram_series("Impostor", 1, histogram, histogram.impostor)},
                   .width = 370,
                   .height = 240});
}

}  // namespace

std::string plots_html(std::span<const MethodResult> methods) {
  std::string html = html_element(
      "p",
      "EER is the error where false matches and false non-matches are equally likely. FMR100, FMR1000 and "
      "ZeroFMR are the lowest false non-match rates with at most 1%, 0.1% and no false matches. "
      "Intervals come from resampling identities. Curves and histograms pool the test pairs of all folds.");
  html += "<h2>Curves</h2><div class=\"plots\">" + curves_html(methods) +
          "</div><h2>Scores</h2><div class=\"plots\">";
  for (const MethodResult& method : methods) html += histogram_svg(method);
  return html + "</div>";
}

}  // namespace topoprint
