#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "store/folder.hpp"

namespace topoprint::cli {

/// These print the listing's warnings.
store::Listing list_folder(const std::filesystem::path& folder, std::size_t limit);
std::vector<std::string> list_images(const std::filesystem::path& folder, std::size_t limit);

/// Files as they are given, and the images in each folder among them, with 2 before 10.
std::vector<std::string> expand_folders(const std::vector<std::string>& paths);

}  // namespace topoprint::cli
