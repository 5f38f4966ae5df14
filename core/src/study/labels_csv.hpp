#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "study/reading.hpp"

namespace topoprint {

struct Label {
  std::string file;
  std::string identity;
  std::optional<std::uint64_t> impression;
};

/// Reads columns headed "file", "identity" and, if it is there, "impression": see docs/inputs.md.
std::vector<Label> parse_labels(std::string_view csv);

Reading read_by_labels(std::span<const std::string> paths, std::span<const Label> labels);

}  // namespace topoprint
