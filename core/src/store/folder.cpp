#include "store/folder.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "base/naming.hpp"
#include "matching/strays.hpp"
#include "store/files.hpp"

namespace topoprint::store {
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
    listing_.warnings.push_back("skipped " + (root_ / name).string() + ": " + error.message());
  }

  fs::path root_;
  std::size_t limit_;
  std::deque<std::string> pending_;
  std::set<fs::path> visited_;
  Listing listing_;
};

}  // namespace

Listing list_folder(const fs::path& folder, std::size_t limit) {
  return naming(folder, [&] {
    Listing listing = Walk(folder, limit).run();
    if (listing.images.empty()) {
      throw Error(
          ErrorCode::unusable_dataset,
          "the folder holds no images" + (listing.warnings.empty() ? "" : "; " + listing.warnings[0]));
    }
    std::ranges::sort(listing.images);
    std::ranges::sort(listing.ignored);
    return listing;
  });
}

}  // namespace topoprint::store
