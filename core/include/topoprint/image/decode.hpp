#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "topoprint/image/array.hpp"
#include "topoprint/image/grid.hpp"

namespace topoprint {

/// Whether a file begins as one of the formats that `decode_image` reads.
bool has_image_signature(std::span<const std::uint8_t> bytes);

/// The grey values of an image file, recognised by its content. Transparency is composited on white.
/// A stack of several slices is refused, and samples that `Image` has no type for are rounded to floats.
Image decode_image(std::span<const std::uint8_t> bytes);

/// The same, but a NumPy array or a TIFF file keeps its own type of number, NaN and infinities included,
/// and the pages of a TIFF file are the slices of a volume.
Array decode_array(std::span<const std::uint8_t> bytes);

/// The bytes of an 8-bit grey PNG file.
std::vector<std::uint8_t> encode_png(const Grid<std::uint8_t>& grid);

/// The bytes of an uncompressed TIFF file of a grid, an image or an array, in its own type of number and
/// with a page for each slice. Not in WebAssembly.
std::vector<std::uint8_t> encode_tiff(const ArrayView& array);

}  // namespace topoprint
