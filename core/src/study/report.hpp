#pragma once

#include <string>
#include <vector>

#include "study/reading.hpp"
#include "text/output_file.hpp"
#include "text/table.hpp"

namespace topoprint {

inline constexpr const char* kSummaryFile = "summary.json";

struct ReportOptions {
  std::string title;           ///< Of the data set.
  bool compare_paper = false;  ///< Put the paper's published figures beside ours.
};

/// What a study found, for a terminal, a page or a folder. docs/cli.md and docs/iris.md describe the files.
struct Report {
  std::string title;
  std::string headline;  ///< One sentence: how many images, and under which protocol.
  ReadingText reading;   ///< For report.html. A front shows it before the run.
  /// What a reader must know to trust the figures: failures, duplicates and overlap with the model's
  /// training.
  std::vector<std::string> warnings;
  std::vector<Table> tables;
  std::vector<std::string> notes;
  std::string plots_html;
  std::string summary_json;
  std::vector<OutputFile> score_files;  ///< They refer to the results, which must outlive them.
  std::vector<std::string> superseded;  ///< Files that an earlier run may have left in the same folder.
};

/// Records how the identities were read, in report.html and summary.json.
Report with_reading(Report report, const Reading& reading);

/// The headline, the tables and the notes.
std::string report_text(const Report& report);

/// summary.json, report.html and the score files.
std::vector<OutputFile> report_files(const Report& report);

/// The warning about a group of files with the same pixels.
std::string same_image_warning(const std::vector<std::string>& names);

}  // namespace topoprint
