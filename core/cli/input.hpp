#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "folder.hpp"
#include "overwrite.hpp"
#include "study/dataset.hpp"

namespace topoprint::cli {

/// Runs an action on a file, and puts the file's name before any Error that it throws.
auto naming(const std::filesystem::path& path, const auto& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(error.code(), path.string() + ": " + error.what());
  }
}

/// These leave it to `naming` to say which file failed. No output may replace a file that they read whole.
std::vector<std::uint8_t> read_start(const std::filesystem::path& path, std::size_t most);
std::vector<std::uint8_t> read_bytes(const std::filesystem::path& path);
std::string read_text(const std::filesystem::path& path, std::size_t limit = limits::kTextFileBytes);
Image read_image(const std::filesystem::path& path);
Input read_input(const std::filesystem::path& path);

/// As `read_text` takes a file's bytes.
std::string text_of(const std::vector<std::uint8_t>& bytes);

/// The built-in model if the path is empty.
Model read_model(const std::string& path);

/// The template in a file, or that of the image in it. A refusal names the file.
Template read_template(const std::filesystem::path& path, const Matcher& matcher);

}  // namespace topoprint::cli
