#pragma once

#include <cstdint>
#include <span>

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// Whether a file begins as one of the formats that `decode_image` reads.
bool has_image_signature(std::span<const std::uint8_t> bytes);

/// The grey values of an image file, recognised by its content. Transparency is composited on white.
Image decode_image(std::span<const std::uint8_t> bytes);

}  // namespace topoprint
