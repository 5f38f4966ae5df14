#include "study/file_names.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "text/csv.hpp"
#include "text/text_file.hpp"

namespace topoprint {
namespace {

constexpr auto kNone = std::string_view::npos;

/// The keys of a path: with its extension, and then without.
std::array<std::string, 2> keys_of(std::string_view path) {
  std::string key = with_plain_spaces(lower_case(path));
  std::ranges::replace(key, '\\', '/');
  while (key.starts_with("./")) key.erase(0, 2);
  // Digits after a dot are part of the name, as in "101.2".
  const std::string extension = split_path(key).extension;
  const bool has_extension = !extension.empty() && !whole_number(extension);
  return {key, key.substr(0, key.size() - (has_extension ? extension.size() + 1 : 0))};
}

}  // namespace

LabelledFile label_file(const std::string& path) {
  const std::string_view stem = split_path(path).stem;
  const auto underscore = stem.rfind('_');
  const auto number = whole_number(underscore == kNone ? stem : stem.substr(underscore + 1));
  return {.name = path,
          .identity = std::string(stem.substr(0, number ? underscore : kNone)),
          .impression = number.value_or(0)};
}

std::string accent_hint(std::string_view listed) {
  return std::ranges::all_of(listed, [](unsigned char byte) { return byte < 0x80; })
             ? ""
             : "; an accent can be encoded in two ways, so copy the name from the folder";
}

FileIndex::FileIndex(std::span<const std::string> paths) : paths_(paths) {
  for (std::size_t file = 0; file < paths.size(); ++file) {
    const auto add = [&](std::vector<std::size_t>& files) {
      if (files.empty() || files.back() != file) files.push_back(file);
    };
    add(exact_[paths[file]]);
    for (const std::string& key : keys_of(paths[file])) {
      add(whole_[key]);
      for (auto slash = key.find('/'); slash != kNone; slash = key.find('/', slash + 1))
        add(ends_[key.substr(slash + 1)]);
    }
  }
}

std::optional<std::size_t> FileIndex::find(std::string_view listed) const {
  std::optional<std::size_t> found;
  const auto look = [&](const Files& files, std::string_view key) {
    const auto entry = files.find(key);
    if (found || entry == files.end()) return;
    if (entry->second.size() > 1) {
      throw Error(ErrorCode::invalid_argument,
                  printable("'" + std::string(listed) + "' could be " + paths_[entry->second[0]] + " or " +
                            paths_[entry->second[1]] + "; give its whole path"));
    }
    found = entry->second[0];
  };
  look(exact_, listed);
  if (found) return found;
  for (const std::string& key : keys_of(listed)) {
    look(whole_, key);
    look(ends_, key);
    for (auto slash = key.find('/'); slash != kNone; slash = key.find('/', slash + 1))
      look(whole_, std::string_view(key).substr(slash + 1));
  }
  if (!found && as_utf8(listed) != listed)
    throw Error(ErrorCode::invalid_argument,
                printable("'" + std::string(listed) + "' is not UTF-8; save the list as UTF-8"));
  return found;
}

}  // namespace topoprint
