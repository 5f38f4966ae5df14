#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "command.hpp"
#include "study/report.hpp"
#include "topology/feature_matrix.hpp"
#include "topoprint/image/grid.hpp"

namespace topoprint::cli {

/// Refuses now, before long work, a folder that could not be made or written to.
void check_output_folder(const std::filesystem::path& folder);
void check_output_file(const std::filesystem::path& path);

/// Writes all the files or none: after a failure or an interrupt, earlier ones are as they were.
void write_files(const std::filesystem::path& folder, const std::vector<OutputFile>& files);

/// One file, likewise; or standard output if the path is empty.
void write_output(const std::filesystem::path& path, const std::function<void(const Sink&)>& write);

/// Writes a report's files if a folder is given, warns, and prints its tables or its summary.
void publish(const Report& report, const std::string& folder, bool as_json);

/// The format in a table of `Named` ones that a file's extension names, or else the table's first.
auto format_by_extension(const std::filesystem::path& path, const auto& formats) {
  for (const auto& [name, format] : formats) {
    if (lower_case(path.extension().string()) == "." + std::string(name)) return format;
  }
  return formats.front().value;
}

/// Where a matrix of features goes, for `features` and `iris features`.
struct MatrixOutput {
  std::string path;
  std::optional<void (*)(const FeatureMatrix&, const Sink&)> writer;

  void add_to(Command& command);
  void write(const FeatureMatrix& matrix) const;
};

OutputFile png_file(std::string name, const Grid<std::uint8_t>& grid);

}  // namespace topoprint::cli
