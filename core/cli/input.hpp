#pragma once

#include <filesystem>
#include <string>
#include <vector>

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

/// These three leave it to `naming` to say which file failed.
std::string read_text(const std::filesystem::path& path);
Image read_image(const std::filesystem::path& path);
Input read_input(const std::filesystem::path& path);

/// The built-in model if the path is empty.
Model read_model(const std::string& path);

/// The images at any depth, strays left out, as sorted relative paths. Refuses none, and more than `limit`.
std::vector<std::string> list_images(const std::filesystem::path& folder, std::size_t limit);

/// Files as they are given, and the images in each folder among them.
std::vector<std::string> expand_folders(const std::vector<std::string>& paths);

/// The template in a file, or that of the image in it. A refusal names the file.
Template read_template(const std::filesystem::path& path, const Matcher& matcher);

/// `identities` is empty for all, or a range such as "113-224".
Dataset open_dataset(const std::filesystem::path& folder, const std::string& identities = "");

}  // namespace topoprint::cli
