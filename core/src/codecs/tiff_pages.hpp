#pragma once

#include <cstdint>
#include <vector>

#include "codecs/tiff_file.hpp"

namespace topoprint::codecs {

/// Where the file's pictures are, for `TiffFile::turn_to`. There is at least one, and all are of one size.
/// Thumbnails, the levels of a pyramid and transparency masks are left out.
std::vector<std::uint64_t> find_slices(TiffFile& file);

/// For pages that cannot be the slices of one volume.
Error unlike_pages();

}  // namespace topoprint::codecs
