#pragma once

#include "study/reading.hpp"
#include "values.hpp"

namespace topoprint::python {

/// A folder's images, and whose they are.
struct Folder : Dataset {
  Folder(const std::filesystem::path& folder, const std::optional<std::string>& pattern,
         const std::optional<std::filesystem::path>& labels, const std::optional<std::string>& range,
         bool needs_pairs);

  std::filesystem::path path;
  Reading reading;
  std::vector<std::string> warnings;  ///< Of what could not be read, or was left out.
};

void bind_folder(nb::module_& module);

}  // namespace topoprint::python
