#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "matching/features.hpp"

namespace topoprint {

/// Features as bytes, to pass between workers. This is not a storage format: only the same version reads it.
std::vector<std::uint8_t> feature_bytes(const Features& features);

/// Throws `invalid_argument` for bytes that are damaged or from another version.
Features parse_feature_bytes(std::span<const std::uint8_t> bytes);

}  // namespace topoprint
