#include "folder.hpp"

#include <algorithm>
#include <set>

#include "base/limits.hpp"
#include "terminal.hpp"

namespace topoprint::cli {
namespace {

namespace fs = std::filesystem;

/// The name with each number padded to one width, so that they sort by value.
std::string natural_key(const std::string& name) {
  constexpr std::size_t kWidth = 20;
  std::string key;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
    if (digits > 0) key.append(kWidth - std::min(digits, kWidth), '0');
    const std::size_t length = std::max<std::size_t>(digits, 1);
    key.append(name, at, length);
    at += length;
  }
  return key;
}

}  // namespace

store::Listing list_folder(const fs::path& folder, std::size_t limit) {
  store::Listing listing = store::list_folder(folder, limit);
  std::ranges::for_each(listing.warnings, warn);
  return listing;
}

std::vector<std::string> list_images(const fs::path& folder, std::size_t limit) {
  return list_folder(folder, limit).images;
}

std::vector<std::string> expand_folders(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code missing;
    if (!fs::is_directory(path, missing)) {
      files.push_back(path);
      continue;
    }
    std::set<std::pair<std::string, std::string>> ordered;
    for (const std::string& name : list_images(path, limits::kFolderImages))
      ordered.emplace(natural_key(name), name);
    for (const auto& entry : ordered) files.push_back((fs::path(path) / entry.second).string());
  }
  return files;
}

}  // namespace topoprint::cli
