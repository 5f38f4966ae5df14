#pragma once

#include <span>
#include <string>
#include <vector>

#include "study/reading.hpp"

namespace topoprint {

Reading read_by_pattern(std::span<const std::string> paths, const std::string& pattern);

/// The readings that names and folders allow, the likeliest first. There is at least one, and no two group
/// the files alike. With `needs_pairs`, a reading counts only if some identity has two images.
std::vector<Reading> guess_readings(std::span<const std::string> paths, bool needs_pairs);

}  // namespace topoprint
