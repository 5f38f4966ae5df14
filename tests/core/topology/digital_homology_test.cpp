#include "topoprint/topology/digital_homology.hpp"

#include "base/random.hpp"
#include "image/resample.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

Mask random_mask(Random& random, int width, int height) {
  Mask mask(width, height);
  const double density = random.uniform(0.1, 0.9);
  for (auto& pixel : mask.values) pixel = random.uniform() < density;
  return mask;
}

/// The two routes agree, the Euler identity holds, and there is no homology above dimension 1.
testing::AssertionResult routes_agree(const Mask& mask) {
  const auto [homology, ranks] = homology_by_boundary_matrices(mask);
  if (homology == digital_homology(mask) && homology.euler == homology.betti0 - homology.betti1 &&
      homology.simplices[2] == ranks[1] + ranks[2] && homology.simplices[3] == ranks[2]) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "width " << mask.width << ": " << testing::PrintToString(mask.values);
}

TEST(DigitalHomology, KnownShapes) {
  EXPECT_EQ(digital_homology(Mask()), DigitalHomology{});
  EXPECT_EQ(digital_homology(Mask(3, 2)), DigitalHomology{});
  EXPECT_EQ(digital_homology(Mask(2, 2, 255)), (DigitalHomology{{4, 6, 4, 1}, 1, 0, 1}));
  const auto diamond = grid_of<std::uint8_t>({{0, 1, 0}, {1, 0, 1}, {0, 1, 0}});
  EXPECT_EQ(digital_homology(diamond), (DigitalHomology{{4, 4, 0, 0}, 1, 1, 0}));
  // The paper's misprint, rank B1 − rank B2, would give this ring three holes.
  const auto ring = homology_by_boundary_matrices(grid_of<std::uint8_t>({{1, 1, 1}, {1, 0, 1}, {1, 1, 1}}));
  EXPECT_EQ(ring.homology, (DigitalHomology{{8, 12, 4, 0}, 1, 1, 0}));
  EXPECT_EQ(ring.ranks, (std::array{7, 4, 0}));
}

TEST(DigitalHomology, RoutesAgreeOnEvery4x4Image) {
  Mask mask(4, 4);
  for (int bits = 0; bits < 1 << 16; ++bits) {
    for (int i = 0; i < 16; ++i) mask.values[i] = bits >> i & 1;
    ASSERT_TRUE(routes_agree(mask));
  }
}

TEST(DigitalHomology, RoutesAgreeOnRandomImages) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const int width = 1 + static_cast<int>(random.below(14));
    ASSERT_TRUE(routes_agree(random_mask(random, width, 1 + static_cast<int>(random.below(14)))));
  }
}

TEST(DigitalHomology, AWindowSeesNothingOutsideIt) {
  Random random(2);
  for (int trial = 0; trial < 50; ++trial) {
    const Mask mask = random_mask(random, 20, 12);
    EXPECT_EQ(digital_homology(mask, {3, 2, 9, 7}), digital_homology(crop(mask, {3, 2}, 9, 7)));
  }
  EXPECT_EQ(error_code_of([] { digital_homology(Mask(4, 4), {2, 0, 3, 4}); }), ErrorCode::invalid_argument);
}

TEST(DigitalHomology, ABoundaryHasNoBoundary) {
  const DigitalComplex complex = digital_complex(Mask(3, 3, 1));
  for (const int dimension : {1, 2}) {
    const auto outer = boundary_matrix(complex, dimension);
    const auto inner = boundary_matrix(complex, dimension + 1);
    for (int y = 0; y < outer.height; ++y) {
      for (int x = 0; x < inner.width; ++x) {
        int sum = 0;
        for (int k = 0; k < outer.width; ++k) sum += outer(k, y) * inner(x, k);
        ASSERT_EQ(sum, 0);
      }
    }
  }
}

TEST(DigitalHomology, BoundaryMatricesRefuseALargeForeground) {
  EXPECT_EQ(error_code_of([] { homology_by_boundary_matrices(Mask(33, 32, 1)); }), ErrorCode::limit_exceeded);
}

TEST(SmithNormalForm, FindsInvariantFactors) {
  EXPECT_EQ(smith_diagonal(grid_of<int>({{2, 4, 4}, {-6, 6, 12}, {10, 4, 16}})), (std::vector{2, 2, 156}));
  EXPECT_EQ(smith_diagonal(grid_of<int>({{6, 0}, {0, 4}, {0, 0}})), (std::vector{2, 12}));
  EXPECT_EQ(smith_diagonal(grid_of<int>({{6, 10, 15}, {12, 20, 30}})), (std::vector{1}));
  EXPECT_TRUE(smith_diagonal(Grid<int>(3, 2)).empty());
  EXPECT_EQ(error_code_of([] { smith_diagonal(grid_of<int>({{99'991, 0}, {0, 99'989}})); }),
            ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace topoprint::test
