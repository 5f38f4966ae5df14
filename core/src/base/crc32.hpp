#pragma once

#include <cstdint>
#include <span>

namespace topoprint {

/// The checksum of PNG and ZIP files.
std::uint32_t crc32(std::span<const std::uint8_t> bytes);

}  // namespace topoprint
