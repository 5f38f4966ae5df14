#include "topoprint/topology/distance.hpp"

#include <cmath>
#include <numbers>

#include "base/limits.hpp"
#include "support/data.hpp"
#include "topology/fields.hpp"

namespace topoprint::test {
namespace {

constexpr double kInfinite = std::numeric_limits<double>::infinity();

/// The square matrix of step lengths, with each diagram padded by the diagonal.
Grid<double> step_lengths(const Diagram& a, const Diagram& b, GroundMetric ground) {
  const bool euclidean = ground == GroundMetric::euclidean;
  const int rows = static_cast<int>(a.size()), columns = static_cast<int>(b.size());
  const auto gap = [](double from, double to) { return std::abs(from - to); };
  Grid<double> lengths(rows + columns, rows + columns);
  for (int i = 0; i < lengths.height; ++i) {
    for (int j = 0; j < lengths.width; ++j) {
      if (i < rows && j < columns) {
        const double x = gap(a[i].birth, b[j].birth), y = gap(a[i].death, b[j].death);
        lengths(j, i) = euclidean ? std::sqrt(x * x + y * y) : std::max(x, y);
      } else if (i < rows || j < columns) {
        const auto& pair = i < rows ? a[i] : b[j];
        lengths(j, i) = gap(pair.birth, pair.death) * (euclidean ? std::sqrt(0.5) : 0.5);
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

/// Each pair is in one step, of the right length, and the steps add up to the distance.
void expect_matching_attains(const Diagram& a, const Diagram& b, const DistanceOptions& options) {
  const auto [distance, steps] = match_diagrams(a, b, options);
  EXPECT_EQ(distance, diagram_distance(a, b, options));
  const bool summed = options.metric == DiagramMetric::wasserstein;
  std::vector<int> uses(a.size() + b.size());
  double total = 0;
  for (const auto [i, j, length] : steps) {
    Diagram from, to;
    if (i != kDiagonal) from = {a.at(i)};
    if (j != kDiagonal) to = {b.at(j)};
    if (i != kDiagonal) ++uses[i];
    if (j != kDiagonal) ++uses[a.size() + j];
    ASSERT_EQ(length, step_lengths(from, to, options.ground)(0, 0));
    total = summed ? total + std::pow(length, options.order) : std::max(total, length);
  }
  EXPECT_EQ(uses, std::vector(uses.size(), 1));
  EXPECT_NEAR(summed ? std::pow(total, 1 / options.order) : total, distance, 1e-9 * distance);
}

void expect_optimal(const Diagram& a, const Diagram& b, GroundMetric ground) {
  const auto lengths = step_lengths(a, b, ground);
  for (const double order : {1.0, 2.0, 2.5, 3.0}) {
    const DistanceOptions options{DiagramMetric::wasserstein, ground, order};
    const double least =
        cheapest_assignment(map_pixels([&](double length) { return std::pow(length, order); }, lengths));
    const double found = diagram_distance(a, b, options);
    EXPECT_NEAR(found, std::pow(least, 1 / order), 1e-7) << order;
    EXPECT_EQ(found, diagram_distance(b, a, options));
    expect_matching_attains(a, b, options);
  }
  const double bottleneck = diagram_distance(a, b, {.ground = ground});
  expect_matching_attains(a, b, {.ground = ground});
  const auto steps_over = [&](double limit) {
    return cheapest_assignment(
        map_pixels([&](double length) { return length > limit ? 1.0 : 0.0; }, lengths));
  };
  EXPECT_EQ(steps_over(bottleneck), 0);
  EXPECT_TRUE(bottleneck == 0 || steps_over(std::nextafter(bottleneck, 0)) > 0);
  EXPECT_EQ(bottleneck, diagram_distance(b, a, {.ground = ground}));
}

TEST(DiagramDistance, AgreesWithADenseAssignment) {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    SCOPED_TRACE(trial);
    const std::size_t most = trial < 144 ? 14 : 110, levels = std::array{4, 12, 100'000}[trial % 3];
    const float direction = trial % 2 == 0 ? 1 : -1;
    const auto a = random_diagram(random, most - random.below(15), levels, direction);
    expect_optimal(a, random_diagram(random, most - random.below(15), levels, direction),
                   kGroundMetrics[trial / 2 % 2].value);
  }
}

TEST(DiagramDistance, StaysWithinTheRelativeError) {
  Random random(2);
  for (int trial = 0; trial < 4; ++trial) {
    const std::size_t levels = trial == 0 ? 64 : 100'000;
    const auto a = random_diagram(random, 1300, levels, 1),
               b = random_diagram(random, trial == 1 ? 400 : 1250, levels, 1);
    DistanceOptions options{DiagramMetric::wasserstein, kGroundMetrics[trial % 2].value,
                            trial < 2 ? 1.0 + trial : trial - 1.0};
    const double exact = diagram_distance(a, b, options);
    options.relative_error = trial == 2 ? 1e-6 : 0.01;
    const double found = diagram_distance(a, b, options);
    EXPECT_GE(found, exact * (1 - 1e-12));
    EXPECT_LE(found, exact * (1 + options.relative_error));
    expect_matching_attains(a, b, options);
  }
}

void expect_mean_cost_of_sorted_shadows(const Diagram& a, const Diagram& b) {
  double total = 0;
  for (int i = 0; i < 7; ++i) {
    const double angle = std::numbers::pi * (i / 7.0 - 0.5), x = std::cos(angle), y = std::sin(angle);
    std::array<std::vector<double>, 2> shadows;
    for (const int side : {0, 1}) {
      for (const auto& pair : side == 0 ? a : b) {
        shadows[side].push_back(x * pair.birth + y * pair.death);
        shadows[1 - side].push_back((x + y) * (pair.birth + pair.death) / 2);
      }
    }
    for (auto& shadow : shadows) std::ranges::sort(shadow);
    for (std::size_t k = 0; k < shadows[0].size(); ++k) total += std::abs(shadows[0][k] - shadows[1][k]);
  }
  EXPECT_NEAR(diagram_distance(a, b, {.metric = DiagramMetric::sliced, .directions = 7}), total / 7,
              1e-12 * total);
}

TEST(DiagramDistance, SlicedIsTheMeanCostOfSortedShadows) {
  Random random(3);
  expect_mean_cost_of_sorted_shadows(random_diagram(random, 40, 8, 1), random_diagram(random, 25, 8, 1));
  expect_mean_cost_of_sorted_shadows({}, {});
  expect_mean_cost_of_sorted_shadows({}, {{1, 3}});
  Diagram a(700), b(500);
  for (Diagram* diagram : {&a, &b}) {
    for (auto& pair : *diagram) pair = {random.normal(), 5 + random.normal()};
  }
  expect_mean_cost_of_sorted_shadows(a, b);
  a.push_back({0, 1e6});  // The rest now crowd into a few steps of the radix sort.
  expect_mean_cost_of_sorted_shadows(a, b);
}

TEST(DiagramDistance, AMatrixTakesOneDimensionOrAllTogether) {
  const std::vector<Persistence> all{{{{0, kNever}}, {{0, 8}}}, {{{3, kNever}}}, {{{0, kNever}}}};
  EXPECT_EQ(distance_matrix(all), grid_of<double>({{0, 4, 4}, {4, 0, 3}, {4, 3, 0}}));
  EXPECT_EQ(distance_matrix(all, 0)(1, 0), 3);
  EXPECT_DOUBLE_EQ(distance_matrix(all, {}, {.metric = DiagramMetric::wasserstein, .order = 2})(1, 0), 5);
}

TEST(DiagramDistance, OnlyTheExactWassersteinDistanceHasTheLowerLimit) {
  Diagram many(limits::kExactWassersteinPoints + 1);
  for (int i = 0; i < std::ssize(many); ++i) many[i] = {1.0 * i, i + 2.0};
  EXPECT_EQ(bottleneck_distance(many, {}), 1);
  const auto error = error_of([&] { wasserstein_distance(many, {}); });
  ASSERT_TRUE(error);
  EXPECT_NE(std::string(error->what()).find("relative error"), std::string::npos);
  EXPECT_EQ(diagram_distance(many, {}, {.metric = DiagramMetric::wasserstein, .relative_error = 0.01}),
            static_cast<double>(many.size()));
}

TEST(DiagramDistance, CanBeCancelled) {
  const std::atomic<bool> cancelled = true;
  for (const auto& [name, metric] : kDiagramMetrics) {
    EXPECT_EQ(
        error_code_of([&] { diagram_distance({{0, 9}}, {{1, 9}}, {metric}, {.cancelled = &cancelled}); }),
        ErrorCode::cancelled)
        << name;
  }
}

TEST(DiagramDistance, EndlessPairsMatchOnlyEachOther) {
  const Diagram diagram{{0, kNever}, {1, 2}};
  EXPECT_EQ(bottleneck_distance(diagram, diagram), 0);
  EXPECT_EQ(bottleneck_distance(diagram, {{3, kNever}}), 3);
  EXPECT_EQ(wasserstein_distance(diagram, {{3, kNever}}), 3.5);
  EXPECT_EQ(wasserstein_distance({{9, -kNever}, {1, -kNever}}, {{2, -kNever}, {7, -kNever}}), 3);
  EXPECT_EQ(bottleneck_distance({{-kNever, 2}, {-kNever, kNever}}, {{-kNever, kNever}, {-kNever, 7}}), 5);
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
  EXPECT_EQ(error_code_of([] { bottleneck_distance({}, Diagram(limits::kDistancePoints + 1)); }),
            ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace topoprint::test
