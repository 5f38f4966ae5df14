#include "fingerprint/paper/features.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "base/dense.hpp"
#include "fingerprint/paper/prints.hpp"

namespace topoprint::test {
namespace {

std::size_t distinct(const std::vector<Pixel>& anchors) {
  std::set<std::pair<int, int>> places;
  for (const auto [x, y] : anchors) places.emplace(x, y);
  return places.size();
}

/// A square outline from (100, 100), with this many pixels to a side.
Mask square_ring(int side) {
  Mask map(300, 300);
  for (int i = 100; i < 100 + side; ++i)
    map(i, 100) = map(100, i) = map(i, 99 + side) = map(99 + side, i) = 1;
  return map;
}

TEST(PaperFeatures, ARingIsOneLoopThatDiesAtItsInnerRadius) {
  const auto stages = trace_paper_stages(square_ring(13));
  EXPECT_DOUBLE_EQ(stages.ridge_fraction, 48 / 90'000.0);
  ASSERT_EQ(stages.ridge.global.size(), 1U);
  EXPECT_EQ(stages.ridge.global[0].birth, 0);
  EXPECT_EQ(stages.ridge.global[0].death, 6);
  EXPECT_EQ(stages.ridge.levels.pixel_at(stages.ridge.global[0].death_pixel), (Pixel{53, 53}));
  const auto curves = topolr_vector(stages);
  for (std::size_t i = 0; i < kPaperCurveLength; ++i) {
    const float alive = 20 * i < 6 * 49 ? 100 : 0;  // The ridge fraction is held at 0.01.
    EXPECT_EQ(curves[i], alive);
    EXPECT_EQ(curves[100 + i], alive);  // Every patch holds the whole ring.
    EXPECT_EQ(curves[200 + i], 0);
  }
}

TEST(PaperFeatures, TheResolutionControlMeasuresWhatTheGridMisses) {
  EXPECT_EQ(resolution_control(square_ring(13)).ridge, 0);
  // The centre of this ring, 7 from its sides, is not on the grid, where the loop dies at 6.
  EXPECT_EQ(resolution_control(square_ring(15)).ridge, 1);
  EXPECT_EQ(
      resolution_control(map_pixels([](auto ridge) -> std::uint8_t { return 1 - ridge; }, square_ring(15)),
                         Complex::cubical)
          .valley,
      1);
}

TEST(PaperFeatures, AnchorsAreRidgePixelsDrawnByContent) {
  const auto map = speckled_ridge_map(1);
  const auto anchors = trace_paper_stages(map).anchors;
  EXPECT_EQ(distinct(anchors), 64U);
  for (const auto [x, y] : anchors) EXPECT_EQ(map(2 * x, 2 * y), 1);
  EXPECT_EQ(
      trace_paper_stages(map_pixels([](std::uint8_t v) -> std::uint8_t { return 255 * v; }, map)).anchors,
      anchors);
  EXPECT_NE(trace_paper_stages(map, {.seed = 1}).anchors, anchors);

  const auto repeated = trace_paper_stages(square_ring(13)).anchors;
  EXPECT_EQ(repeated.size(), 64U);
  EXPECT_LE(distinct(repeated), 24U);
}

TEST(PaperFeatures, APatchIsADiscCroppedToTheGrid) {
  const auto channel = trace_paper_stages(speckled_ridge_map(2)).ridge;
  for (const auto& [anchor, corner, size] : {std::tuple(Pixel{70, 80}, Pixel{58, 68}, Pixel{25, 25}),
                                             {Pixel{0, 3}, Pixel{0, 0}, Pixel{13, 16}},
                                             {Pixel{149, 140}, Pixel{137, 128}, Pixel{13, 22}}}) {
    Grid<std::uint8_t> expected(size.x, size.y, 200);
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const int x = corner.x + expected.pixel_at(i).x;
      const int y = corner.y + expected.pixel_at(i).y;
      if (std::hypot(x - anchor.x, y - anchor.y) <= 12) expected.values[i] = channel.levels(x, y);
    }
    EXPECT_EQ(paper_patch(channel, anchor).corner, corner);
    EXPECT_EQ(paper_patch(channel, anchor).levels, expected);
  }
}

TEST(PaperFeatures, VectorsHaveTheirLengthsAndNorms) {
  const auto stages = trace_paper_stages(speckled_ridge_map(3));
  for (const auto& [vector, size, squares] : {std::tuple(distance_vector_50(stages), 5'000U, 5e3),
                                              {distance_vector_150(stages), 45'000U, 45e3},
                                              {persistence_image_vector(stages), 800U, 1.0}}) {
    EXPECT_EQ(vector.size(), size);
    EXPECT_NEAR(dot(vector, vector), squares, 1e-4 * squares);
  }
  EXPECT_EQ(topolr_subset(topolr_vector(stages), TopoLrVariant::global_only), betti_vector(stages));
}

TEST(PaperFeatures, NoLoopsAndOneAnchorGiveZeros) {
  Mask half(300, 300);
  std::fill_n(half.values.begin(), 300 * 100, 1);
  const auto stages = trace_paper_stages(half, {.anchor_count = 1});
  EXPECT_EQ(persistence_image_vector(stages), std::vector<float>(800));
  EXPECT_EQ(topolr_vector(stages), std::vector<float>(400));
  EXPECT_EQ(lpot_features(stages).ridge.squared_lengths, std::vector<float>{0});
}

TEST(PaperFeatures, VariantsKeepTheirCurves) {
  std::vector<float> vector(400);
  std::iota(vector.begin(), vector.end(), 0.0F);
  const auto starts = [&](TopoLrVariant variant) {
    auto subset = topolr_subset(vector, variant);
    std::erase_if(subset, [](float entry) { return std::fmod(entry, 50.0F) != 0; });
    return subset;
  };
  EXPECT_EQ(topolr_subset(vector, TopoLrVariant::full), vector);
  EXPECT_EQ(starts(TopoLrVariant::no_top_ten), (std::vector<float>{0, 50, 100, 200, 250, 350}));
  EXPECT_EQ(starts(TopoLrVariant::local_only), (std::vector<float>{100, 150, 200, 250, 300, 350}));
}

TEST(PaperFeatures, RefusesBadMapsAndAnchors) {
  const auto code = [](const Mask& map, const PaperOptions& options = {}) {
    return error_code_of([&] { trace_paper_stages(map, options); });
  };
  Mask off_grid(300, 300);
  off_grid(1, 1) = 1;
  EXPECT_EQ(code(Mask(300, 300)), ErrorCode::no_fingerprint);
  EXPECT_EQ(code(Mask(300, 300, 1)), ErrorCode::no_fingerprint);
  EXPECT_EQ(code(off_grid), ErrorCode::no_fingerprint);
  EXPECT_EQ(code(Mask(300, 299)), ErrorCode::invalid_argument);
  EXPECT_EQ(code(square_ring(9), {.anchors = {{150, 0}}}), ErrorCode::invalid_argument);
  EXPECT_EQ(code(square_ring(9), {.anchor_count = 0}), ErrorCode::invalid_argument);
  EXPECT_EQ(code(square_ring(9), {.anchor_count = 1025}), ErrorCode::limit_exceeded);
  EXPECT_EQ(error_code_of([] { topolr_subset({}, TopoLrVariant::full); }), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
