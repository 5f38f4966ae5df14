#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace topoprint::store {

/// Sorted paths below a folder, with "/" between their parts.
struct Listing {
  std::vector<std::string> images;
  std::vector<std::string> ignored;   ///< Strays and hidden folders.
  std::vector<std::string> warnings;  ///< One for each subfolder or link that could not be read.
};

/// Searches to any depth and follows links. Refuses a folder with no images, or with more than `limit`.
Listing list_folder(const std::filesystem::path& folder, std::size_t limit);

}  // namespace topoprint::store
