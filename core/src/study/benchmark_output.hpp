#pragma once

#include <string>
#include <vector>

#include "study/benchmark.hpp"
#include "text/output_file.hpp"
#include "text/table.hpp"

/// A benchmark's results as text. docs/cli.md describes each file.
namespace topoprint {

struct ReportOptions {
  std::string title;           ///< Of the data set.
  bool compare_paper = false;  ///< Put the fingerprint paper's published figures beside ours.
};

/// The authors' five folds of the identities 1 to 100 of FVC2000 DB1_A.
Folds paper_folds();

/// One sentence: how many images, and under which protocol.
std::string benchmark_headline(const BenchmarkResult& result);
std::vector<Table> benchmark_tables(const BenchmarkResult& result, const ReportOptions& options);
/// What a reader must know to trust the figures: failures, duplicates and overlap with the model's training.
std::vector<std::string> benchmark_warnings(const BenchmarkResult& result);

std::string summary_json(const BenchmarkResult& result, const ReportOptions& options);
std::string report_html(const BenchmarkResult& result, const ReportOptions& options);

/// The summary, the report and the score files. They refer to `result`, which must outlive them.
std::vector<OutputFile> benchmark_files(const BenchmarkResult& result, const ReportOptions& options);

/// One for each method: its results on each training set when that set was held out.
std::vector<Table> held_out_tables(const Model& model);

}  // namespace topoprint
