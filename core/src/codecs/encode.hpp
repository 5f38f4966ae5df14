#pragma once

#include <cstdint>
#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// The bytes of an 8-bit grey PNG file.
std::vector<std::uint8_t> encode_png(const Grid<std::uint8_t>& grid);

}  // namespace topoprint
