#include "study/benchmark_report.hpp"

#include <algorithm>
#include <cmath>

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

std::string curves_svg(const BenchmarkResult& result, Plot plot, const auto& points_of) {
  for (const MethodResult& method : result.methods) {
    plot.series.push_back(
        {.name = std::string(method.method->name), .style = plot.series.size(), .points = points_of(method)});
  }
  return plot_svg(plot);
}

std::vector<PlotPoint> roc_points(const MethodResult& method, bool as_misses) {
  std::vector<PlotPoint> points;
  points.reserve(method.roc.size());
  for (const auto& [tar, far] : method.roc) points.push_back({100 * far, 100 * (as_misses ? 1 - tar : tar)});
  return points;
}

std::string curves_html(const BenchmarkResult& result) {
  const MethodResult& first = result.methods.front();
  const PlotAxis false_matches = rate_axis("False match rate (%)", first.impostor_pairs);
  std::string html = curves_svg(result, {"ROC", false_matches, {"True accept rate (%)", 0, 100}},
                                [](const MethodResult& method) { return roc_points(method, false); });
  html +=
      curves_svg(result, {"DET", false_matches, rate_axis("False non-match rate (%)", first.genuine_pairs)},
                 [](const MethodResult& method) { return roc_points(method, true); });
  if (first.cmc.empty()) return html;
  PlotAxis ranks{"Rank, in a gallery of first impressions", 1, static_cast<double>(first.cmc.size())};
  for (std::size_t rank = 1; first.cmc.size() < 5 && rank <= first.cmc.size(); ++rank)
    ranks.ticks.emplace_back(rank, std::to_string(rank));
  return html + curves_svg(result, {"CMC", ranks, {"Probes found by that rank (%)", 0, 100}},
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
  return plot_svg({.title = std::string(method.method->name),
                   .x = {"Score", histogram.low, histogram.high},
                   .y = {"Pairs of each kind (%)", 0, 105 * peak},
                   .series = {histogram_series("Genuine", 0, histogram, histogram.genuine),
                              histogram_series("Impostor", 1, histogram, histogram.impostor)},
                   .width = 370,
                   .height = 240});
}

std::string plots_html(const BenchmarkResult& result) {
  std::string html = html_element(
      "p",
      "EER is the error where false matches and false non-matches are equally likely. FMR100, FMR1000 and "
      "ZeroFMR are the lowest false non-match rates with at most 1%, 0.1% and no false matches. Intervals "
      "come "
      "from resampling identities. Curves and histograms pool the test pairs of all folds.");
  html += "<h2>Curves</h2><div class=\"plots\">" + curves_html(result) +
          "</div><h2>Scores</h2><div class=\"plots\">";
  for (const MethodResult& method : result.methods) html += histogram_svg(method);
  return html + "</div>";
}

std::string headline_of(const BenchmarkResult& result) {
  const MethodResult& first = result.methods.front();
  return std::to_string(result.files.size()) + " images of " + std::to_string(result.identities) +
         " identities under the " + std::string(name_in(kProtocols, result.protocol)) +
         " protocol: " + std::to_string(first.genuine_pairs) + " genuine and " +
         std::to_string(first.impostor_pairs) + " impostor test pairs.";
}

std::string failure_warning(const Failure& failure) {
  std::string methods;
  for (const std::string_view name : failure.methods)
    methods.append(methods.empty() ? " under " : ", ").append(name);
  return failure.file + " failed" + methods + ", and " + (methods.empty() ? "" : "there ") +
         "scores lowest against everything: " + failure.cause;
}

std::vector<std::string> warnings_of(const BenchmarkResult& result) {
  std::vector<std::string> warnings;
  if (!result.in_training_set.empty()) {
    warnings.push_back("The model was trained on " + std::to_string(result.in_training_set.size()) +
                       " of these images, so figures that use its weights or thresholds are optimistic.");
  }
  std::ranges::transform(result.failures, std::back_inserter(warnings), failure_warning);
  for (const auto& group : result.duplicates)
    warnings.push_back(same_image_warning(names_of(result.files, group)));
  return warnings;
}

}  // namespace

Report report_of(const BenchmarkResult& result, const ReportOptions& options) {
  return {.title = "Topoprint benchmark" + (options.title.empty() ? "" : ": " + options.title),
          .headline = headline_of(result),
          .warnings = warnings_of(result),
          .tables = benchmark_tables(result, options),
          .plots_html = plots_html(result),
          .summary_json = summary_json(result, options),
          .score_files = score_files(result),
          .superseded = every_score_file()};
}

}  // namespace topoprint
