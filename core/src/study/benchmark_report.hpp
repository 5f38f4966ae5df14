#pragma once

#include <string>
#include <vector>

#include "study/benchmark.hpp"
#include "study/report.hpp"

namespace topoprint {

/// The authors' five folds of the identities 1 to 100 of FVC2000 DB1_A.
Folds paper_folds();

Report report_of(const BenchmarkResult& result, const ReportOptions& options);

/// The parts of that report.
std::vector<Table> benchmark_tables(const BenchmarkResult& result, const ReportOptions& options);
std::string summary_json(const BenchmarkResult& result, const ReportOptions& options);
std::vector<OutputFile> score_files(const BenchmarkResult& result);
/// The names of those files, under any choice of methods.
std::vector<std::string> every_score_file();

/// One for each method: its results on each training set when that set was held out.
std::vector<Table> held_out_tables(const ModelData& model);

}  // namespace topoprint
