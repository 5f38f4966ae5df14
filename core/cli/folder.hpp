#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace topoprint::cli {

/// Sorted paths below a folder, with "/" between their parts.
struct Listing {
  std::vector<std::string> images;
  std::vector<std::string> ignored;  ///< Strays and hidden folders.
};

/// Searches to any depth and follows links. A subfolder or a link that cannot be read is named in a warning
/// and passed over. Refuses a folder with no images, or with more than `limit`.
Listing list_folder(const std::filesystem::path& folder, std::size_t limit);

std::vector<std::string> list_images(const std::filesystem::path& folder, std::size_t limit);

/// Files as they are given, and the images in each folder among them, with 2 before 10.
std::vector<std::string> expand_folders(const std::vector<std::string>& paths);

}  // namespace topoprint::cli
