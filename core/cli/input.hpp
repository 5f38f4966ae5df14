#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/naming.hpp"
#include "folder.hpp"
#include "overwrite.hpp"
#include "store/files.hpp"
#include "study/dataset.hpp"

namespace topoprint::cli {

/// These leave it to `naming` to say which file failed. No output may replace a file that they read.
std::vector<std::uint8_t> read_bytes(const std::filesystem::path& path);
std::string read_text(const std::filesystem::path& path, std::size_t limit = limits::kTextFileBytes);
Image read_image(const std::filesystem::path& path);
Input read_input(const std::filesystem::path& path);

/// Runs the work on each file, and returns the places of those that it took. A file that fails is named on
/// standard error, unless all do: then the first one's error is thrown.
std::vector<std::size_t> work_on_each(const std::vector<std::string>& files, const Execution& execution,
                                      std::string_view stage,
                                      const std::function<void(std::size_t file)>& work);

/// The built-in model if the path is empty.
Model read_model(const std::string& path);

/// The template in a file, or that of the image in it. A refusal names the file.
Template read_template(const std::filesystem::path& path, const Matcher& matcher);

}  // namespace topoprint::cli
