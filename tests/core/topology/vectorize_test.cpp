#include "topoprint/topology/vectorize.hpp"

#include <cmath>
#include <functional>
#include <numbers>

#include "support/data.hpp"
#include "topology/fields.hpp"

namespace topoprint::test {
namespace {

using Curve = std::vector<float>;

TEST(BettiCurve, CountsFromBirthUpToDeath) {
  EXPECT_EQ(betti_curve({{0, kNever}, {1, 2}}, {0, 3, 4}), (Curve{1, 2, 1, 1}));
  EXPECT_EQ(betti_curve({{3, -kNever}, {2, 1}}, {0, 4, 5}), (Curve{1, 1, 2, 1, 0}));
  EXPECT_EQ(betti_curve({}, {0, 1, 2}), (Curve{0, 0}));
}

TEST(BettiCurve, DecimalLevelsTieWithFloats) {
  for (int i = 0; i < 200; ++i) {
    Curve expected(201);
    expected[i] = 1;
    const PersistencePair pair{static_cast<float>(i) / 10, static_cast<float>(i + 1) / 10};
    EXPECT_EQ(betti_curve({pair}, {0, 20, 201}), expected);
  }
}

TEST(EulerCurve, IsVerticesMinusEdgesPlusSquares) {
  Random random(1);
  const auto grid = random_field<std::uint8_t>(random, 30, 20, 8);
  const auto curve = euler_curve(compute_persistence(grid, {Complex::vertex}), {0, 7, 8});
  for (int level = 0; level < 8; ++level) {
    const auto in = [&](int x, int y) { return grid.contains(x, y) && grid(x, y) <= level ? 1 : 0; };
    int euler = 0;
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        euler +=
            in(x, y) * (1 - in(x + 1, y) - in(x, y + 1) + in(x + 1, y) * in(x, y + 1) * in(x + 1, y + 1));
      }
    }
    EXPECT_EQ(curve[level], static_cast<float>(euler));
  }
}

TEST(Landscape, HoldsTheHighestTents) {
  Random random(2);
  for (const auto& options : every_filtration()) {
    const auto diagram = compute_persistence(random_field<float>(random, 20, 20, 40), options).h1;
    const auto layers = landscape(diagram, {0, 40, 81}, 5);
    for (int i = 0; i < layers.width; ++i) {
      const float level = static_cast<float>(i) / 2;
      Curve tents(layers.height);
      for (const auto& pair : diagram) {
        tents.push_back(static_cast<float>(std::abs(pair.death - pair.birth) / 2 -
                                           std::abs(level - (pair.birth + pair.death) / 2)));
      }
      std::ranges::sort(tents, std::greater());
      for (int k = 0; k < layers.height; ++k) ASSERT_EQ(layers(i, k), tents[k]);
    }
  }
}

TEST(Landscape, AnEndlessTentOnlyRises) {
  EXPECT_EQ(landscape({{0, kNever}, {1, 2}}, {1, 2, 3}, 2), grid_of<float>({{1, 1.5, 2}, {0, 0.5, 0}}));
  EXPECT_EQ(landscape({{2, -kNever}}, {0, 3, 4}, 1), grid_of<float>({{2, 1, 0, 0}}));
  EXPECT_EQ(landscape({}, {0, 1, 3}, 2), Grid<float>(3, 2));
}

TEST(PersistenceImage, SumsWeightedGaussianMass) {
  Random random(3);
  const PersistenceImageOptions options{
      .birth_low = 2, .birth_high = 26, .max_persistence = 12, .bins = 12, .sigma = 0.8};
  const auto mass = [&](double from, double to) {
    const double scale = options.sigma * std::numbers::sqrt2;
    return (std::erf(to / scale) - std::erf(from / scale)) / 2;
  };
  for (const bool superlevel : {false, true}) {
    const auto diagram =
        compute_persistence(random_field<float>(random, 30, 30, 30), {.superlevel = superlevel}).h1;
    const auto image = persistence_image(diagram, options);
    for (std::size_t i = 0; i < image.size(); ++i) {
      const auto [x, y] = image.pixel_at(i);
      double expected = 0;
      for (const auto& pair : diagram) {
        const double birth = pair.birth, life = std::abs(pair.death - birth);
        expected += std::min(life / 12, 1.0) * mass(2 + 2 * x - birth, 4 + 2 * x - birth) *
                    mass(y - life, y + 1 - life);
      }
      ASSERT_NEAR(image.values[i], expected, 1e-6);
    }
  }
}

TEST(PersistenceImage, LeavesOutEndlessPairs) {
  const PersistenceImageOptions options{.birth_high = 2, .max_persistence = 2};
  EXPECT_EQ(persistence_image({{0, kNever}, {1, 2}}, options), persistence_image({{1, 2}}, options));
  EXPECT_EQ(persistence_image({}, options), Grid<float>(options.bins, options.bins));
}

TEST(BettiCurve, DoublesKeepTheirOwnLevels) {
  EXPECT_EQ(betti_curve({{1e6 + 0.001, 1e6 + 0.003}}, {1e6, 1e6 + 0.004, 3}), (Curve{0, 1, 0}));
  EXPECT_EQ(betti_curve({{0.7, 0.9}}, {0.7, 0.9, 2}), (Curve{1, 0}));
}

TEST(EulerCurve, AddsTheVoids) {
  EXPECT_EQ(euler_curve({{{0, kNever}}, {{0, 1}}, {{1, 2}}, 3}, {0, 2, 3}), (Curve{0, 2, 1}));
}

TEST(Silhouette, IsTheWeightedMeanOfTheFiniteTents) {
  const Diagram diagram{{0, 4}, {1, 3}, {0, kNever}};
  EXPECT_EQ(silhouette(diagram, {0, 4, 5}, 0), (Curve{0, 0.5, 1.5, 0.5, 0}));
  EXPECT_FLOAT_EQ(silhouette(diagram, {2, 2, 1})[0], (4 * 2 + 2 * 1) / 6.0F);
  EXPECT_FLOAT_EQ(silhouette(diagram, {2, 2, 1}, 2)[0], (16 * 2 + 4 * 1) / 20.0F);
  EXPECT_EQ(silhouette({}, {0, 1, 2}), (Curve{0, 0}));
}

TEST(Entropy, IsThatOfTheSharesOfPersistence) {
  EXPECT_NEAR(persistence_entropy({{0, 1}, {5, 4}, {2, 4}, {0, kNever}}), 1.5 * std::numbers::ln2, 1e-12);
  EXPECT_EQ(persistence_entropy({{0, kNever}}), 0);
}

TEST(Features, DefaultLevelsFollowTheBitsInUse) {
  const auto range = [](const ArrayView& array) {
    return std::pair(default_levels(array).low, default_levels(array).high);
  };
  EXPECT_EQ(range(grid_of<std::uint8_t>({{3, 9}})), std::pair(0.0, 255.0));
  EXPECT_EQ(range(grid_of<std::uint16_t>({{3, 3000}})), std::pair(0.0, 4095.0));
  EXPECT_EQ(range(grid_of<std::int16_t>({{-1024, 900}})), std::pair(-1024.0, 1023.0));
  EXPECT_EQ(range(grid_of<std::int32_t>({{70'000, 70'009}})), std::pair(70'000.0, 70'009.0));
  EXPECT_EQ(range(grid_of<float>({{0.5, kNever, 2}})), std::pair(0.5, 2.0));
}

TEST(Features, EachEntryHasAName) {
  Random random(4);
  for (const ArrayShape& shape : {ArrayShape{9, 1, 1, 1}, ArrayShape{6, 6}, ArrayShape{5, 5, 5}}) {
    const auto pairs = compute_persistence(random_array(random, shape, 10));
    for (const auto& [name, kind] : kVectorKinds) {
      EXPECT_EQ(feature_vector(pairs, {0, 9, 4}, {kind}).size(),
                feature_names(shape.axes, {0, 9, 4}, {kind}).size())
          << name;
    }
  }
  EXPECT_EQ(feature_names(3, {0, 0.2, 3}).back(), "betti2_at_0.2");
}

TEST(Vectorize, RefusesBadArguments) {
  for (const Levels& levels :
       {Levels{1, 0, 5}, Levels{0, kNever, 5}, Levels{std::nan(""), 1, 5}, Levels{0, 1, 0}}) {
    EXPECT_EQ(error_code_of([&] { betti_curve({}, levels); }), ErrorCode::invalid_argument);
  }
  EXPECT_EQ(error_code_of([] { betti_curve({{std::nanf(""), 1}}, {}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { landscape({}, {}, 0); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { persistence_image({}, {.sigma = 0}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { landscape({}, {}, 1 << 30); }), ErrorCode::limit_exceeded);
  EXPECT_EQ(error_code_of([] { persistence_image({}, {.bins = 1 << 16}); }), ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace topoprint::test
