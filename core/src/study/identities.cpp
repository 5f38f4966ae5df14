#include "study/identities.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint {
namespace {

constexpr auto kNone = std::string_view::npos;

/// Those that we cannot read are here too, so that they are reported instead of being passed over.
constexpr auto kImageExtensions =
    std::to_array<std::string_view>({"png", "jpg", "jpeg", "tif", "tiff", "bmp", "pbm", "pgm", "ppm", "pnm",
                                     "gif", "wsq", "jp2", "webp", "avif", "heic", "tpt"});

struct PathParts {
  std::string_view folder;
  std::string_view stem;
  std::string extension;  ///< In lower case.
};

PathParts split_path(std::string_view path) {
  const auto slash = path.rfind('/');
  const auto name = slash == kNone ? path : path.substr(slash + 1);
  const auto dot = name.rfind('.');
  return {.folder = path.substr(0, slash == kNone ? 0 : slash),
          .stem = name.substr(0, dot),
          .extension = dot == kNone ? "" : lower_case(name.substr(dot + 1))};
}

}  // namespace

bool has_image_extension(std::string_view path) {
  return std::ranges::count(kImageExtensions, split_path(path).extension) > 0;
}

bool is_stray(std::string_view path, std::span<const std::uint8_t> head) {
  if (path.starts_with('.') || path.find("/.") != kNone) return true;
  return !has_image_extension(path) && !has_image_signature(head) && !Template::has_signature(head);
}

std::vector<LabelledFile> label_files(std::span<const std::string> paths) {
  const bool by_folder = std::ranges::any_of(
      paths, [&](const std::string& path) { return split_path(path).folder != split_path(paths[0]).folder; });
  std::vector<LabelledFile> files;
  for (const std::string& path : paths) {
    auto [folder, stem, extension] = split_path(path);
    if (stem.ends_with("_bin")) stem.remove_suffix(4);
    const auto underscore = stem.rfind('_');
    const auto number = whole_number(underscore == kNone ? stem : stem.substr(underscore + 1));
    const auto identity = by_folder && !folder.empty() ? folder : stem.substr(0, number ? underscore : kNone);
    files.push_back({.name = path, .identity = std::string(identity), .impression = number.value_or(0)});
  }
  return files;
}

std::vector<LabelledFile> select_identities(std::vector<LabelledFile> files, std::string_view range) {
  const auto dash = range.find('-');
  const auto first = whole_number(range.substr(0, dash));
  const auto last = dash == kNone ? std::nullopt : whole_number(range.substr(dash + 1));
  require(first && last && *first <= *last, "a range of identities is two whole numbers, as in 113-224");
  std::erase_if(files, [&](const LabelledFile& file) {
    const auto number = whole_number(file.identity);
    return !number || *number < *first || *number > *last;
  });
  return files;
}

}  // namespace topoprint
