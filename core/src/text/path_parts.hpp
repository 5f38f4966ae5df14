#pragma once

#include <string>
#include <string_view>

namespace topoprint {

struct PathParts {
  std::string_view folder;
  std::string_view stem;  ///< Less a `_bin` suffix, which the fingerprint paper's ridge maps have.
  std::string extension;  ///< In lower case.
};

/// The path has "/" between folders.
PathParts split_path(std::string_view path);

}  // namespace topoprint
