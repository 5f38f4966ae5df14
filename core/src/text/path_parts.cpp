#include "text/path_parts.hpp"

#include "base/text.hpp"

namespace topoprint {

PathParts split_path(std::string_view path) {
  constexpr auto kNone = std::string_view::npos;
  const auto slash = path.rfind('/');
  const auto name = slash == kNone ? path : path.substr(slash + 1);
  const auto dot = name.rfind('.');
  std::string_view stem = name.substr(0, dot);
  if (stem.ends_with("_bin")) stem.remove_suffix(4);
  return {.folder = path.substr(0, slash == kNone ? 0 : slash),
          .stem = stem,
          .extension = dot == kNone ? "" : lower_case(name.substr(dot + 1))};
}

}  // namespace topoprint
