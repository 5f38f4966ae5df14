#include <algorithm>
#include <cmath>

#include "base/embedded.hpp"
#include "study/benchmark_report.hpp"
#include "study/folds_csv.hpp"
#include "text/json.hpp"

namespace topoprint {
namespace {

/// Rank-1 means little without the size of the gallery.
std::string rank1_text(const Figures& figures) {
  if (!figures.contains("rank1")) return kMissing;
  return percent(figures.at("rank1")) + " (" + shortest(std::round(10 * figures.at("rank1_gallery")) / 10) +
         ")";
}

/// AUC as it is, and every other figure in percent.
std::string figure_text(const Figures& figures, std::string_view name, int decimals = 2) {
  const auto found = figures.find(name);
  if (found == figures.end()) return kMissing;
  return name == "auc" ? fixed(found->second, decimals + 2) : percent(found->second, decimals);
}

std::string with_sd(const MethodResult& method, std::string_view name, int decimals = 2) {
  const std::string mean = figure_text(method.mean, name, decimals);
  return method.folds.size() > 1 && method.mean.contains(name)
             ? mean + " ± " + figure_text(method.sd, name, decimals)
             : mean;
}

std::string interval_text(double low, double high) { return percent(low, 1) + "–" + percent(high, 1); }

Table threshold_table(const BenchmarkResult& result) {
  Table table{.title = std::string("TAR % (realised FAR %) at thresholds ") +
                       (result.protocol == Protocol::folds ? "set on each training part"
                                                           : "from the model's calibration"),
              .header = {"Method"}};
  for (const auto& point : kOperatingPoints)
    table.header.push_back("FAR " + significant(100 * point.value, 3) + "%");
  for (const MethodResult& method : result.methods) {
    auto& row = table.rows.emplace_back(1, method.name);
    for (const auto& point : kOperatingPoints) {
      const std::string tar = "tar_" + std::string(point.name);
      row.push_back(method.mean.contains(tar)
                        ? with_sd(method, tar, 1) + " (" +
                              figure_text(method.mean, "far_" + std::string(point.name), 3) + ")"
                        : kMissing);
    }
  }
  return table;
}

Table weight_table(const BenchmarkResult& result) {
  Table table{.title = "Weight of TopoLR in each fusion", .header = {"Method"}};
  for (const FoldResult& fold : result.methods.front().folds) {
    table.header.push_back(result.protocol == Protocol::folds ? "Fold " + std::to_string(fold.fold)
                                                              : "Model");
  }
  for (const MethodResult& method : result.methods) {
    if (!method.mean.contains("weight")) continue;
    auto& row = table.rows.emplace_back(1, method.name);
    for (const FoldResult& fold : method.folds) row.push_back(fixed(fold.figures.at("weight"), 2));
  }
  return table;
}

Table published_table(const BenchmarkResult& result) {
  Table table{
      .title = "Beside the figures published for FVC2000 DB1_A (expect those of the authors' release 1.1.0)",
      .header = {"Method", "Source", "AUC", "EER %", "95% interval", "TAR % at 0.1%", "TAR % at 1%"}};
  const Json published = Json::parse(embedded::paper_results());
  for (const MethodResult& method : result.methods) {
    const std::string& name = method.name;
    if (!published.contains(name)) continue;
    const auto add_row = [&](const std::string& source, const Figures& figures) {
      table.rows.push_back({name, source, figure_text(figures, "auc", 1), figure_text(figures, "eer", 1),
                            figures.contains("eer_low")
                                ? interval_text(figures.at("eer_low"), figures.at("eer_high"))
                                : kMissing,
                            figure_text(figures, "tar_1e3", 1), figure_text(figures, "tar_1e2", 1)});
    };
    Figures ours = method.mean;
    ours.insert({{"eer_low", method.intervals.eer.low}, {"eer_high", method.intervals.eer.high}});
    add_row("this run", ours);
    if (published[name].contains("release"))
      add_row("release 1.1.0", published[name]["release"].get<Figures>());
    add_row("paper", published[name]["paper"].get<Figures>());
  }
  return table;
}

Table resolution_table(const BenchmarkResult& result, const ReportOptions& options) {
  Table table{.title = "Bottleneck distance between 300x300 and 150x150 diagrams, in pixels",
              .header = {"Channel", "Prints", "Mean", "Largest"}};
  for (const auto& [name, channel] :
       {std::pair("ridge", &ResolutionControl::ridge), std::pair("valley", &ResolutionControl::valley)}) {
    std::vector<double> distances(result.resolution_control.size());
    std::ranges::transform(result.resolution_control, distances.begin(), std::mem_fn(channel));
    if (distances.empty()) continue;
    table.rows.push_back({name, std::to_string(distances.size()), fixed(mean_and_sd(distances).mean, 2),
                          fixed(std::ranges::max(distances), 2)});
    if (!options.compare_paper) continue;
    const auto paper = Json::parse(embedded::paper_results())["resolution_control"][name].get<Figures>();
    table.rows.push_back({std::string(name) + ", paper", shortest(paper.at("prints")),
                          fixed(paper.at("mean"), 2), fixed(paper.at("largest"), 2)});
  }
  return table;
}

}  // namespace

Folds paper_folds() { return parse_folds(embedded::paper_folds()); }

std::vector<std::string> published_methods() {
  std::vector<std::string> names{"betti-pca", "pi-pca"};
  const Json published = Json::parse(embedded::paper_results());
  for (const Method& method : all_methods()) {
    if (published.contains(method.name)) names.emplace_back(method.name);
  }
  return names;
}

Table accuracy_table(std::span<const MethodResult> methods) {
  const bool has_folds =
      std::ranges::any_of(methods, [](const MethodResult& one) { return one.folds.size() > 1; });
  Table table{.title = has_folds ? "Accuracy, mean ± SD over folds" : "Accuracy",
              .header = {"Method", "AUC", "EER %", "95% interval", "FMR100 %", "FMR1000 %", "ZeroFMR %",
                         "Rank-1 % (gallery)"}};
  for (const MethodResult& method : methods) {
    table.rows.push_back({method.name, with_sd(method, "auc"), with_sd(method, "eer"),
                          interval_text(method.intervals.eer.low, method.intervals.eer.high),
                          figure_text(method.mean, "fmr100"), figure_text(method.mean, "fmr1000"),
                          figure_text(method.mean, "zero_fmr"), rank1_text(method.mean)});
  }
  return table;
}

std::vector<std::string> figure_notes(std::span<const MethodResult> methods, EerRule rule) {
  std::vector<std::string> notes;
  if (std::ranges::any_of(methods, [](const MethodResult& one) { return !one.mean.contains("fmr1000"); }))
    notes.emplace_back(
        "A dash is a figure that the pairs cannot support: a rate of 1 in N needs N impostor pairs.");
  if (std::ranges::any_of(methods, [](const MethodResult& one) { return one.folds.size() > 1; }))
    notes.emplace_back(
        "The table averages the folds. The score files pool them, so other tools' figures will differ.");
  if (rule == EerRule::fvc) notes.emplace_back("The EER follows FVC's rule (Maio and others, 2002).");
  return notes;
}

std::vector<Table> benchmark_tables(const BenchmarkResult& result, const ReportOptions& options) {
  std::vector<Table> tables{accuracy_table(result.methods), threshold_table(result), weight_table(result),
                            resolution_table(result, options)};
  if (options.compare_paper) tables.push_back(published_table(result));
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

}  // namespace topoprint
