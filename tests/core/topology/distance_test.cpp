#include "topoprint/topology/distance.hpp"

#include <cmath>

#include "base/limits.hpp"
#include "support/data.hpp"
#include "topology/fields.hpp"

namespace topoprint::test {
namespace {

constexpr double kInfinite = std::numeric_limits<double>::infinity();

/// The square matrix of step lengths, with each diagram padded by the diagonal.
Grid<double> step_lengths(const Diagram& a, const Diagram& b) {
  const int rows = static_cast<int>(a.size()), columns = static_cast<int>(b.size());
  const auto gap = [](double from, double to) { return std::abs(from - to); };
  Grid<double> lengths(rows + columns, rows + columns);
  for (int i = 0; i < lengths.height; ++i) {
    for (int j = 0; j < lengths.width; ++j) {
      if (i < rows && j < columns) {
        lengths(j, i) = std::max(gap(a[i].birth, b[j].birth), gap(a[i].death, b[j].death));
      } else if (i < rows || j < columns) {
        const auto& pair = i < rows ? a[i] : b[j];
        lengths(j, i) = gap(pair.birth, pair.death) / 2;
      }
    }
  }
  return lengths;
}

/// The cheapest assignment: rotates columns around cycles that lower the cost until Bellman and Ford's
/// method finds none.
double cheapest_assignment(const Grid<double>& costs) {
  const int size = costs.width;
  std::vector<int> column(size);
  for (int i = 0; i < size; ++i) column[i] = i;
  std::vector<double> distance(size);
  std::vector<int> taker(size, -1);
  for (bool changed = true; changed;) {
    changed = false;
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j < size; ++j) {
        const double offer = distance[i] + costs(column[j], i) - costs(column[j], j);
        if (offer > distance[j] - 1e-9) continue;
        distance[j] = offer;
        taker[j] = i;
        changed = true;
      }
    }
    for (int row = 0; row < size; ++row) {
      int on_cycle = row;
      for (int step = 0; step < size && on_cycle >= 0; ++step) on_cycle = taker[on_cycle];
      if (on_cycle < 0) continue;
      for (int i = taker[on_cycle]; i != on_cycle; i = taker[i]) std::swap(column[i], column[on_cycle]);
      std::ranges::fill(taker, -1);
      std::ranges::fill(distance, 0);
    }
  }
  double total = 0;
  for (int i = 0; i < size; ++i) total += costs(column[i], i);
  return total;
}

Diagram random_diagram(Random& random, std::size_t points, std::size_t levels, float direction) {
  Diagram diagram(points);
  const auto draw = [&] {
    return static_cast<float>(random.below(levels)) * 16 / static_cast<float>(levels);
  };
  for (auto& pair : diagram) {
    pair.birth = draw();
    pair.death = pair.birth + direction * draw();
  }
  return diagram;
}

void expect_optimal(const Diagram& a, const Diagram& b) {
  const auto lengths = step_lengths(a, b);
  for (const double order : {1.0, 2.0, 2.5, 3.0}) {
    const double least =
        cheapest_assignment(map_pixels([&](double length) { return std::pow(length, order); }, lengths));
    const double found = wasserstein_distance(a, b, order);
    EXPECT_NEAR(found, std::pow(least, 1 / order), 1e-7) << order;
    EXPECT_EQ(found, wasserstein_distance(b, a, order));
  }
  const double bottleneck = bottleneck_distance(a, b);
  const auto steps_over = [&](double limit) {
    return cheapest_assignment(
        map_pixels([&](double length) { return length > limit ? 1.0 : 0.0; }, lengths));
  };
  EXPECT_EQ(steps_over(bottleneck), 0);
  EXPECT_TRUE(bottleneck == 0 || steps_over(std::nextafter(bottleneck, 0)) > 0);
  EXPECT_EQ(bottleneck, bottleneck_distance(b, a));
}

TEST(DiagramDistance, AgreesWithADenseAssignment) {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    SCOPED_TRACE(trial);
    const std::size_t most = trial < 144 ? 14 : 110, levels = std::array{4, 12, 100'000}[trial % 3];
    const float direction = trial % 2 == 0 ? 1 : -1;
    const auto a = random_diagram(random, most - random.below(15), levels, direction);
    expect_optimal(a, random_diagram(random, most - random.below(15), levels, direction));
  }
}

TEST(DiagramDistance, EndlessPairsMatchOnlyEachOther) {
  const Diagram diagram{{0, kNever}, {1, 2}};
  EXPECT_EQ(bottleneck_distance(diagram, diagram), 0);
  EXPECT_EQ(bottleneck_distance(diagram, {{3, kNever}}), 3);
  EXPECT_EQ(wasserstein_distance(diagram, {{3, kNever}}), 3.5);
  EXPECT_EQ(wasserstein_distance({{9, -kNever}, {1, -kNever}}, {{2, -kNever}, {7, -kNever}}), 3);
  for (const Diagram& other : {Diagram{}, Diagram{{0, -kNever}}}) {
    EXPECT_EQ(bottleneck_distance(diagram, other), kInfinite);
    EXPECT_EQ(wasserstein_distance(diagram, other), kInfinite);
    EXPECT_EQ(wasserstein_distance(diagram, other, 2), kInfinite);
  }
}

TEST(DiagramDistance, EmptyDiagramsAreTheDiagonal) {
  EXPECT_EQ(bottleneck_distance({}, {}), 0);
  EXPECT_EQ(wasserstein_distance({}, {}), 0);
  EXPECT_EQ(bottleneck_distance({}, {{0, 6}, {0, 8}}), 4);
  EXPECT_DOUBLE_EQ(wasserstein_distance({}, {{0, 6}, {0, 8}}, 2), 5);
}

TEST(DiagramDistance, HighOrdersApproachTheBottleneck) {
  const Diagram a{{0, 1e6}, {1, 1e6}, {5, 9}}, b{{1.25, 1e6}, {0.125, 1e6}, {5, 9.125}};
  EXPECT_NEAR(wasserstein_distance(a, b, 500), 0.25, 1e-12);
  EXPECT_EQ(wasserstein_distance(a, b, kInfinite), 0.25);
}

TEST(DiagramDistance, VeryLongBarsDoNotSwampShortSteps) {
  const Diagram a{{0, 1e30F}, {10, 1e30F}, {20, 1e30F}, {21, 2e30F}},
      b{{1, 1e30F}, {11, 1e30F}, {19, 1e30F}, {22, 2e30F}};
  EXPECT_EQ(wasserstein_distance(a, b), 4);
  EXPECT_EQ(wasserstein_distance(a, b, 2), 2);
}

TEST(DiagramDistance, CountsRepeatedPoints) {
  const Diagram a(limits::kExactWassersteinPoints, {0, 10}), b(limits::kExactWassersteinPoints - 1, {1, 10});
  EXPECT_EQ(bottleneck_distance(a, b), 5);
  EXPECT_EQ(wasserstein_distance(a, b), limits::kExactWassersteinPoints - 1 + 5);
}

TEST(DiagramDistance, RefusesBadArguments) {
  EXPECT_EQ(error_code_of([] { wasserstein_distance({}, {}, 0.5); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { wasserstein_distance({}, {}, std::nan("")); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { bottleneck_distance({{0, std::nanf("")}}, {}); }),
            ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { bottleneck_distance({}, Diagram(limits::kExactWassersteinPoints + 1)); }),
            ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace topoprint::test
