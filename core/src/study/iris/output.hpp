#pragma once

#include <string>
#include <vector>

#include "study/benchmark_output.hpp"
#include "study/iris/benchmark.hpp"

/// An iris benchmark as text. docs/iris.md describes each file.
/// Here `ReportOptions::compare_paper` gives the iris paper's three tables, with its figures beside ours.
namespace topoprint {

/// Such as "logistic 6x54" or "cnn".
std::string name_of(const IrisExperiment& experiment);

/// One sentence: how many strips, and how they were split.
std::string benchmark_headline(const IrisBenchmark& benchmark);
std::vector<Table> benchmark_tables(const IrisBenchmark& benchmark, const ReportOptions& options);
/// What was left out, and what is duplicated.
std::vector<std::string> benchmark_warnings(const IrisBenchmark& benchmark);
/// The source of the published figures, with the acknowledgement that their data set asks for.
std::vector<std::string> iris_paper_notes();

std::string summary_json(const IrisBenchmark& benchmark, const ReportOptions& options);
std::string report_html(const IrisBenchmark& benchmark, const ReportOptions& options);

/// summary.json, runs.csv and report.html.
std::vector<OutputFile> benchmark_files(const IrisBenchmark& benchmark, const ReportOptions& options);

}  // namespace topoprint
