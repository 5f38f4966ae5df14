#include "folder.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "base/limits.hpp"
#include "input.hpp"
#include "study/file_names.hpp"
#include "terminal.hpp"

namespace topoprint::cli {
namespace {

namespace fs = std::filesystem;

/// A file that cannot be opened has no head, so its name alone decides.
bool is_stray_file(const fs::path& path, const fs::file_status& status, const std::string& name) {
  if (fs::is_other(status)) return true;
  if (!is_stray(name, {})) return false;
  try {
    return is_stray(name, read_start(path, kStrayHeadBytes));
  } catch (const Error&) {
    return true;
  }
}

class Walk {
 public:
  Walk(fs::path root, std::size_t limit) : root_(std::move(root)), limit_(limit) {}

  Listing run() && {
    for (pending_.emplace_back(); !pending_.empty();) {
      const std::string folder = std::move(pending_.front());
      pending_.pop_front();
      try {
        visit(folder);
      } catch (const fs::filesystem_error& error) {
        if (folder.empty()) throw Error(ErrorCode::io, "cannot list the folder: " + error.code().message());
        skip(folder, error.code());
      }
    }
    return std::move(listing_);
  }

 private:
  void visit(const std::string& folder) {
    if (!visited_.insert(fs::canonical(root_ / folder)).second) return;  // A link led back to it.
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(root_ / folder))
      names.insert((folder / entry.path().filename()).generic_string());
    for (const std::string& name : names) add(name);
  }

  void add(const std::string& name) {
    const fs::path path = root_ / name;
    const bool hidden = path.filename().string().starts_with('.');
    std::error_code error;
    const auto status = fs::status(path, error);
    if (fs::is_directory(status) && !hidden) {
      // Links wait for last, so that a folder goes by its own name where it has one.
      pending_.insert(fs::is_symlink(path) ? pending_.end() : pending_.begin(), name);
    } else if (!is_stray_file(path, status, name)) {
      listing_.images.push_back(name);
    } else if (error && !hidden) {
      skip(name, error);
    } else {
      listing_.ignored.push_back(name);
    }
    if (listing_.images.size() > limit_) {
      throw Error(ErrorCode::limit_exceeded,
                  "the folder holds more than the limit of " + std::to_string(limit_) + " images");
    }
  }

  void skip(const std::string& name, const std::error_code& error) {
    warn("skipped " + (root_ / name).string() + ": " + error.message());
  }

  fs::path root_;
  std::size_t limit_;
  std::deque<std::string> pending_;
  std::set<fs::path> visited_;
  Listing listing_;
};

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

Listing list_folder(const fs::path& folder, std::size_t limit) {
  return naming(folder, [&] {
    Listing listing = Walk(folder, limit).run();
    if (listing.images.empty()) throw Error(ErrorCode::unusable_dataset, "the folder holds no images");
    std::ranges::sort(listing.images);
    std::ranges::sort(listing.ignored);
    return listing;
  });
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
