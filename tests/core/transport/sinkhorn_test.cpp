#include "topoprint/transport/sinkhorn.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

using Masses = std::vector<float>;

struct Problem {
  Grid<float> costs;
  Masses rows;
  Masses columns;
};

/// Uneven, with about one zero in eight.
Masses random_masses(int count, Random& random) {
  Masses masses(count);
  for (float& mass : masses) mass = random.below(8) == 0 ? 0 : static_cast<float>(random.uniform(0.01, 1));
  masses[random.below(count)] = 1;
  const float total = std::reduce(masses.begin(), masses.end());
  for (float& mass : masses) mass /= total;
  return masses;
}

Problem random_problem(Random& random, int largest_side, double low, double high) {
  const auto side = [&] { return 1 + static_cast<int>(random.below(largest_side)); };
  const int width = side();
  Grid<float> costs(width, side());
  for (float& cost : costs.values) cost = static_cast<float>(random.uniform(low, high));
  return {costs, random_masses(costs.height, random), random_masses(costs.width, random)};
}

/// The definition, on the logarithm of the whole plan: rescale each row to its mass, and then each column.
Grid<double> slow_plan(const Problem& problem, double epsilon, int rounds) {
  auto logs = map_pixels([&](float cost) { return -cost / epsilon; }, problem.costs);
  for (std::size_t i = 0; i < logs.size(); ++i) {
    const auto [x, y] = logs.pixel_at(i);
    if (problem.rows[y] == 0 || problem.columns[x] == 0) logs.values[i] = -HUGE_VAL;
  }
  const auto rescale = [&](double mass, std::size_t first, std::size_t step, std::size_t count) {
    if (mass == 0) return;
    double largest = -HUGE_VAL;
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) largest = std::max(largest, logs.values[first + i * step]);
    for (std::size_t i = 0; i < count; ++i) sum += std::exp(logs.values[first + i * step] - largest);
    for (std::size_t i = 0; i < count; ++i) logs.values[first + i * step] += std::log(mass / sum) - largest;
  };
  for (int round = 0; round < rounds; ++round) {
    for (int y = 0; y < logs.height; ++y) rescale(problem.rows[y], y * logs.width, 1, logs.width);
    for (int x = 0; x < logs.width; ++x) rescale(problem.columns[x], x, logs.width, logs.height);
  }
  return map_pixels([](double log) { return std::exp(log); }, logs);
}

void expect_near(const Grid<float>& plan, const auto& expected, double tolerance) {
  ASSERT_EQ(plan.width, expected.width);
  ASSERT_EQ(plan.height, expected.height);
  for (std::size_t i = 0; i < plan.size(); ++i)
    ASSERT_NEAR(plan.values[i], expected.values[i], tolerance) << i;
}

Transport solve(const Problem& problem, const SinkhornOptions& options = {}) {
  return sinkhorn(problem.costs, problem.rows, problem.columns, options);
}

TEST(Sinkhorn, FollowsTheDefinitionRoundByRound) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const auto problem = random_problem(random, 170, 0, 3);
    for (const int rounds : {0, 1, 2, 7}) {
      const auto expected = slow_plan(problem, 0.12, rounds);
      const auto [plan, cost] = solve(problem, {.rounds = rounds});
      expect_near(plan, expected, 1e-6);
      const double expected_cost = std::inner_product(expected.values.begin(), expected.values.end(),
                                                      problem.costs.values.begin(), 0.0);
      EXPECT_NEAR(cost, expected_cost, 1e-5 * expected_cost);
    }
  }
}

TEST(Sinkhorn, FollowsTheDefinitionWhereTheKernelUnderflowsOrOverflows) {
  Random random(2);
  for (const double epsilon : {0.3, 0.1, 0.03, 1e-2, 1e-3, 1e-5, 1e-8}) {
    for (int trial = 0; trial < 20; ++trial) {
      SCOPED_TRACE(testing::Message() << "epsilon " << epsilon << ", trial " << trial);
      const auto problem = random_problem(random, 12, trial % 2 == 0 ? 0 : -16, 16);
      const int rounds = 1 + static_cast<int>(random.below(200));
      expect_near(solve(problem, {.epsilon = epsilon, .rounds = rounds}).plan,
                  slow_plan(problem, epsilon, rounds), 1e-5);
    }
  }
}

TEST(Sinkhorn, MeetsBothMarginals) {
  Random random(3);
  for (int trial = 0; trial < 30; ++trial) {
    const auto problem = random_problem(random, 70, 0, 1);
    const auto plan = solve(problem, {.rounds = 500}).plan;
    Masses rows(plan.height);
    Masses columns(plan.width);
    for (std::size_t i = 0; i < plan.size(); ++i) {
      ASSERT_GE(plan.values[i], 0);
      rows[plan.pixel_at(i).y] += plan.values[i];
      columns[plan.pixel_at(i).x] += plan.values[i];
    }
    for (int y = 0; y < plan.height; ++y) EXPECT_NEAR(rows[y], problem.rows[y], 1e-5 * problem.rows[y]);
    for (int x = 0; x < plan.width; ++x)
      EXPECT_NEAR(columns[x], problem.columns[x], 1e-5 * problem.columns[x]);
  }
}

TEST(Sinkhorn, RunsUntilTheMarginalsHold) {
  const Problem far{
      grid_of<float>({{0, 50, 200}, {50, 0, 50}, {200, 50, 0}}), {0.6F, 0.2F, 0.2F}, {0.2F, 0.2F, 0.6F}};
  EXPECT_NEAR(solve(far).cost, 60, 0.01);
  EXPECT_NEAR(solve(far, {.rounds = 60}).marginal_error, 0.8, 1e-5);
  Random random(5);
  for (const double epsilon : {1.0, 0.12, 0.01, 1e-3, 1e-6, 1e-12}) {
    for (int trial = 0; trial < 4; ++trial) {
      const auto problem = random_problem(random, 30, 0, 10);
      const Transport result = solve(problem, {.epsilon = epsilon});
      double gap = 0, total = 0;
      for (int y = 0; y < result.plan.height; ++y) {
        gap += std::abs(std::accumulate(result.plan.row(y), result.plan.row(y) + result.plan.width, 0.0) -
                        problem.rows[y]);
        total += problem.rows[y];
      }
      EXPECT_LE(gap / total, 1.1e-5) << epsilon;
      EXPECT_NEAR(result.marginal_error, gap / total, 1e-6);
    }
  }
}

TEST(Sinkhorn, ACommonOffsetChangesTheCostAndNotThePlan) {
  const Masses halves{0.5, 0.5};
  const auto near = sinkhorn(grid_of<float>({{0, 1}, {1, 0}}), halves, halves);
  const auto far = sinkhorn(grid_of<float>({{16, 17}, {17, 16}}), halves, halves);
  EXPECT_NEAR(near.plan(1, 0), 0.5 / (1 + std::exp(1 / 0.12)), 1e-9);
  expect_near(far.plan, near.plan, 1e-7);
  EXPECT_NEAR(far.cost, near.cost + 16, 1e-5);
}

TEST(Sinkhorn, AZeroMassLeavesAnEmptyRow) {
  for (const double epsilon : {0.12, 1e-12}) {
    const auto [plan, cost] =
        sinkhorn(grid_of<float>({{0, 1}, {2, 3}}), Masses{0, 1}, Masses{0.5, 0.5}, {.epsilon = epsilon});
    expect_near(plan, grid_of<float>({{0, 0}, {0.5, 0.5}}), 1e-7);
    EXPECT_NEAR(cost, 2.5, 1e-6);
  }
}

TEST(Sinkhorn, ThePlanScalesWithTheMasses) {
  Random random(4);
  const auto problem = random_problem(random, 20, 0, 4);
  for (const float scale : {1e-14F, 1e14F}) {
    auto scaled = problem;
    for (float& mass : scaled.rows) mass *= scale;
    for (float& mass : scaled.columns) mass *= scale;
    expect_near(map_pixels([&](float mass) { return mass / scale; }, solve(scaled).plan), solve(problem).plan,
                1e-6);
  }
}

TEST(Sinkhorn, ADustbinIsOneMoreRowAndColumn) {
  const Problem problem{grid_of<float>({{0, 2, 1}, {3, 2, 4}}), {1, 1}, {0.5, 0.5, 1}};
  const Problem extended{grid_of<float>({{0, 2, 1, 0.5}, {3, 2, 4, 0.5}, {0.5, 0.5, 0.5, 0}}),
                         {0.75, 0.75, 0.5},
                         {0.375, 0.375, 0.75, 0.5}};
  const auto with_dustbin = solve(problem, {.dustbin = Dustbin{.mass = 0.25, .cost = 0.5}});
  EXPECT_EQ(with_dustbin.plan, solve(extended).plan);
  EXPECT_EQ(with_dustbin.cost, solve(extended).cost);
  EXPECT_NEAR(solve(problem, {.dustbin = Dustbin{.mass = 0}}).cost, solve(problem).cost, 1e-6);
  EXPECT_EQ(solve(problem, {.dustbin = Dustbin{.mass = 1}}).cost, 0);
}

TEST(Sinkhorn, RefusesWhatIsNotATransportProblem) {
  const auto refused = [](const Problem& problem, const SinkhornOptions& options = {}) {
    return error_code_of([&] { solve(problem, options); }) == ErrorCode::invalid_argument;
  };
  const Grid<float> costs(2, 1);
  const Problem valid{costs, {2}, {1, 1}};
  EXPECT_FALSE(refused(valid));
  EXPECT_TRUE(refused({}));
  EXPECT_TRUE(refused({costs, {1, 1}, {2}}));
  EXPECT_TRUE(refused({costs, {1}, {1, 1}}));
  EXPECT_TRUE(refused({costs, {0}, {0, 0}}));
  EXPECT_TRUE(refused({costs, {1}, {2, -1}}));
  EXPECT_TRUE(refused({costs, {NAN}, {1, 1}}));
  EXPECT_TRUE(refused({grid_of<float>({{0, NAN}}), {2}, {1, 1}}));
  EXPECT_TRUE(refused({grid_of<float>({{0, INFINITY}}), {2}, {1, 1}}));
  EXPECT_TRUE(refused(valid, {.epsilon = 0}));
  EXPECT_TRUE(refused(valid, {.epsilon = NAN}));
  EXPECT_TRUE(refused(valid, {.rounds = -1}));
  EXPECT_TRUE(refused(valid, {.dustbin = Dustbin{.mass = 1.5}}));
  EXPECT_TRUE(refused(valid, {.dustbin = Dustbin{.cost = NAN}}));
}

}  // namespace
}  // namespace topoprint::test
