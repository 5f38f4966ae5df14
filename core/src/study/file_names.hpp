#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "study/dataset.hpp"
#include "text/path_parts.hpp"

/// What one path says. Paths are relative, with "/" between folders.
namespace topoprint {

/// A best guess that never refuses: the identity is the name before its last `_<number>`, or else the name.
LabelledFile label_file(const std::string& path);

/// To end a message that a listed name was not found. Empty, unless the name may hold an accent.
std::string accent_hint(std::string_view listed);

/// Finds the file that a list means, though it gives more or less of the path, backslashes, another case or
/// another extension.
class FileIndex {
 public:
  explicit FileIndex(std::span<const std::string> paths);

  /// Refuses a name that fits several files.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view listed) const;

 private:
  using Files = std::map<std::string, std::vector<std::size_t>, std::less<>>;

  std::span<const std::string> paths_;
  Files exact_;
  Files whole_;  ///< This and the next are in lower case, with and without the extension.
  Files ends_;
};

}  // namespace topoprint
