#pragma once

#include <string>
#include <vector>

#include "study/benchmark.hpp"
#include "study/report.hpp"
#include "text/json.hpp"

namespace topoprint {

/// The authors' five folds of the identities 1 to 100 of FVC2000 DB1_A.
Folds paper_folds();

/// The paper's seven methods, its ablations that it gives figures for, and its PCA control.
std::vector<std::string> published_methods();

Report report_of(const BenchmarkResult& result, const ReportOptions& options);

/// The parts of that report.
std::vector<Table> benchmark_tables(const BenchmarkResult& result, const ReportOptions& options);
std::string summary_json(const BenchmarkResult& result, const ReportOptions& options);
std::vector<OutputFile> score_files(const BenchmarkResult& result);
/// The names of those files, under any choice of methods.
std::vector<std::string> every_score_file();

/// "101_4.tif failed under lpot", with its cause.
std::string failure_warning(const Failure& failure, std::string_view consequence);

/// The parts that suit any system's figures.
inline constexpr const char* kMissing = "–";
inline constexpr const char* kScoresHeader = "method,fold,a,b,genuine,score\n";
Table accuracy_table(std::span<const MethodResult> methods);
std::vector<std::string> figure_notes(std::span<const MethodResult> methods, EerRule rule);
std::string plots_html(std::span<const MethodResult> methods);
Json method_json(std::span<const LabelledFile> files, const MethodResult& method);
void write_score_rows(std::span<const LabelledFile> files, const MethodResult& method, const Sink& sink);

}  // namespace topoprint
