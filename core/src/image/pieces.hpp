#pragma once

#include <vector>

#include "topoprint/image/grid.hpp"

namespace topoprint {

using Piece = std::vector<Pixel>;

/// The four-connected pieces of a mask, in the order of their first pixels.
std::vector<Piece> find_pieces(const Mask& mask);

}  // namespace topoprint
