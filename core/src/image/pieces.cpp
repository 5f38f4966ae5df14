#include "image/pieces.hpp"

#include <utility>

#include "image/resample.hpp"

namespace topoprint {

std::vector<Piece> find_pieces(const Mask& mask) {
  Mask framed = crop(mask, {-1, -1}, mask.width + 2, mask.height + 2);
  std::uint8_t* const origin = &framed(1, 1);
  const auto take = [origin, stride = framed.width](Pixel cell) {
    return std::exchange(origin[cell.y * stride + cell.x], 0) != 0;
  };
  std::vector<Piece> pieces;
  for (Pixel start; start.y < mask.height; ++start.y) {
    for (start.x = 0; start.x < mask.width; ++start.x) {
      if (!take(start)) continue;
      Piece& piece = pieces.emplace_back(1, start);
      for (std::size_t i = 0; i < piece.size(); ++i) {
        const auto [x, y] = piece[i];
        for (const Pixel next : {Pixel{x - 1, y}, Pixel{x + 1, y}, Pixel{x, y - 1}, Pixel{x, y + 1}}) {
          if (take(next)) piece.push_back(next);
        }
      }
    }
  }
  return pieces;
}

}  // namespace topoprint
