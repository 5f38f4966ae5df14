#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "command.hpp"
#include "overwrite.hpp"
#include "study/report.hpp"
#include "topology/feature_matrix.hpp"
#include "topoprint/image/grid.hpp"

namespace topoprint::cli {

/// Refuses now, before long work, a folder that could not be made or written to.
void check_output_folder(const std::filesystem::path& folder);
void check_output_file(const std::filesystem::path& path);

/// Refuses an extension that promises a format, unless `formats`, the command's list, is just that one.
void check_extension(const std::filesystem::path& path, const std::string& formats);

/// For a new set of images, which must neither replace others nor mix with them. The same bytes again are
/// fine.
void check_holds_no_other_images(const std::filesystem::path& folder, const std::vector<OutputFile>& files);

/// Writes all the files or none: after a failure or an interrupt, earlier ones are as they were. It refuses
/// what overwrite.hpp objects to. Then it removes any other file in `superseded`.
void write_files(const std::filesystem::path& folder, const std::vector<OutputFile>& files,
                 const std::vector<std::string>& superseded = {});

/// One file, likewise; or standard output if the path is empty.
void write_output(const std::filesystem::path& path, const std::function<void(const Sink&)>& write);

/// Writes a report's files if a folder is given, warns, and prints its tables or its summary.
void publish(const Report& report, const std::string& folder, bool as_json);

/// The format in a table of `Named` ones that a file's extension names. An extension that names another
/// format is refused, and any other gives the table's first.
auto format_by_extension(const std::filesystem::path& path, const auto& formats) {
  for (const auto& [name, format] : formats) {
    if (extension_of(path) == name) return format;
  }
  check_extension(path, list_names(formats));
  return formats.front().value;
}

/// Where a matrix of features goes, for `features` and `iris features`.
struct MatrixOutput {
  std::string path;
  std::optional<void (*)(const FeatureMatrix&, const Sink&)> writer;

  void add_to(Command& command);
  void write(const FeatureMatrix& matrix) const;
};

/// As PNG or TIFF, by the extension.
OutputFile image_file(std::string name, const Grid<std::uint8_t>& grid);
/// The same, white on black.
OutputFile mask_file(std::string name, const Mask& mask);

}  // namespace topoprint::cli
