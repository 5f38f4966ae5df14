#include "input.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <set>

#include "base/limits.hpp"
#include "study/identities.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPipeChunk = 1 << 16;

/// At most `most` bytes. Pipes have no size, so they are read until they end.
std::vector<std::uint8_t> read_start(const fs::path& path, std::size_t most) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  if (!file) throw Error(ErrorCode::io, std::string("cannot open: ") + std::strerror(errno));
  std::error_code no_size;
  const auto size = fs::file_size(path, no_size);
  std::vector<std::uint8_t> bytes;
  for (std::size_t chunk = no_size ? kPipeChunk : size + 1; bytes.size() < most && std::feof(file.get()) == 0;
       chunk = kPipeChunk) {
    const std::size_t before = bytes.size();
    bytes.resize(std::min(most, before + chunk));
    bytes.resize(before + std::fread(bytes.data() + before, 1, bytes.size() - before, file.get()));
    if (std::ferror(file.get()) != 0)
      throw Error(ErrorCode::io, std::string("cannot read: ") + std::strerror(errno));
  }
  return bytes;
}

std::vector<std::uint8_t> read_whole(const fs::path& path, std::size_t limit) {
  const Error too_large(ErrorCode::limit_exceeded,
                        "the file is larger than the limit of " + std::to_string(limit >> 20) + " MiB");
  std::error_code no_size;
  if (fs::file_size(path, no_size) > limit && !no_size) throw Error(too_large);
  auto bytes = read_start(path, limit);
  if (no_size && bytes.size() == limit) throw Error(too_large);
  return bytes;
}

/// A file that cannot be opened has no head, so its name alone decides.
bool is_stray_file(const fs::directory_entry& entry, const std::string& name) {
  std::vector<std::uint8_t> head;
  try {
    if (entry.is_regular_file()) head = read_start(entry.path(), kStrayHeadBytes);
  } catch (const std::exception&) {
    head.clear();
  }
  return entry.is_other() || is_stray(name, head);
}

std::vector<std::string> find_images(const fs::path& folder, std::size_t limit) {
  std::vector<std::string> names;
  std::set<fs::path> visited{fs::canonical(folder)};  // Links may lead back to a folder that was seen.
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink), end;
       entry != end; ++entry) {
    const std::string name = entry->path().lexically_relative(folder).generic_string();
    if (!entry->is_directory()) {
      if (!is_stray_file(*entry, name)) names.push_back(name);
    } else if (entry->path().filename().string().starts_with('.') ||
               !visited.insert(fs::canonical(*entry)).second) {
      entry.disable_recursion_pending();
    }
    if (names.size() > limit)
      throw Error(ErrorCode::limit_exceeded,
                  "the folder holds more than the limit of " + std::to_string(limit) + " images");
  }
  return names;
}

}  // namespace

std::string read_text(const fs::path& path) {
  const auto bytes = read_whole(path, limits::kTextFileBytes);
  return {bytes.begin(), bytes.end()};
}

Image read_image(const fs::path& path) { return decode_image(read_whole(path, limits::kFileBytes)); }

Input read_input(const fs::path& path) { return decode_input(read_whole(path, limits::kFileBytes)); }

Template read_template(const fs::path& path, const Matcher& matcher) {
  return naming(path, [&] { return template_of(read_input(path), matcher); });
}

Model read_model(const std::string& path) {
  return path.empty() ? Model() : naming(path, [&] { return Model::from_json(read_text(path)); });
}

std::vector<std::string> list_images(const fs::path& folder, std::size_t limit) {
  try {
    auto names = naming(folder, [&] { return find_images(folder, limit); });
    if (names.empty())
      throw Error(ErrorCode::unusable_dataset, folder.string() + ": the folder holds no images");
    std::ranges::sort(names);
    return names;
  } catch (const fs::filesystem_error& error) {
    throw Error(ErrorCode::io, folder.string() + ": cannot list the folder: " + error.code().message());
  }
}

std::vector<std::string> expand_folders(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code missing;
    if (!fs::is_directory(path, missing)) {
      files.push_back(path);
      continue;
    }
    for (const std::string& name : list_images(path, limits::kFolderImages))
      files.push_back((fs::path(path) / name).string());
  }
  return files;
}

Dataset open_dataset(const fs::path& folder, const std::string& identities) {
  auto files =
      label_files(list_images(folder, identities.empty() ? limits::kBenchmarkImages : limits::kFolderImages));
  if (!identities.empty()) files = select_identities(std::move(files), identities);
  return {.name = fs::canonical(folder).filename().string(),
          .files = files,
          .images = [folder, files](std::size_t file) { return read_input(folder / files[file].name); }};
}

}  // namespace topoprint::cli
