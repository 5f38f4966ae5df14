#include "image/pieces.hpp"

#include "support/data.hpp"

namespace topoprint::test {
namespace {

TEST(Pieces, JoinSideBySideButNotCornerToCorner) {
  const auto pieces = find_pieces(grid_of<std::uint8_t>({{1, 0, 1}, {1, 1, 0}, {0, 0, 1}}));
  EXPECT_EQ(pieces, (std::vector<Piece>{{{0, 0}, {0, 1}, {1, 1}}, {{2, 0}}, {{2, 2}}}));
  EXPECT_TRUE(find_pieces(Mask(3, 2)).empty());
}

}  // namespace
}  // namespace topoprint::test
