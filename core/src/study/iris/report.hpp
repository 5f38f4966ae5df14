#pragma once

#include <string>
#include <vector>

#include "study/iris/benchmark.hpp"
#include "study/report.hpp"

namespace topoprint {

/// Here `ReportOptions::compare_paper` gives the iris paper's three tables, with its figures beside ours.
Report report_of(const IrisBenchmark& benchmark, const ReportOptions& options);

/// Such as "logistic 6x54" or "cnn".
std::string name_of(const IrisExperiment& experiment);

/// The parts of that report.
std::vector<Table> benchmark_tables(const IrisBenchmark& benchmark, const ReportOptions& options);
std::vector<std::string> benchmark_warnings(const IrisBenchmark& benchmark);
/// The source of the published figures, with the acknowledgement that their data set asks for.
std::vector<std::string> iris_paper_notes();
std::string summary_json(const IrisBenchmark& benchmark, const ReportOptions& options);
std::string runs_csv(const IrisBenchmark& benchmark);

}  // namespace topoprint
