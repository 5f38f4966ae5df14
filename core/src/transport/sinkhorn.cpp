#include "topoprint/transport/sinkhorn.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/dense.hpp"
#include "base/text.hpp"
#include "image/transpose.hpp"
#include "topoprint/base/error.hpp"
#include "transport/scaling.hpp"

namespace topoprint {
namespace {

constexpr double kSmallestEpsilon = 1e-12;  // Below this, a double cannot resolve cost / epsilon.
constexpr float kLargestValue = 1e15F;      // Of a cost or a total mass, so that their product is finite.
constexpr double kMassTolerance = 1e-4;     // Relative, between the two totals.
constexpr int kMostRounds = 1'000'000;
constexpr double kSmallestTolerance = 1e-6;  // About ten roundings of a float.

// Without a number of rounds, epsilon starts where the costs span this many of it, and then falls by stages.
constexpr double kEasySpan = 30, kEpsilonShrink = 4;
constexpr int kRoundsPerStage = 2'000, kRoundsPerCheck = 10;
constexpr double kMostEntryVisits = 2e10;  // In the last stage: some seconds.

/// The rows of the problem, or its columns. A plan's entry is the kernel's, times a scaling from each side.
/// The kernel's is exp(−cost / epsilon), times exp(absorbed) from each side.
struct Side {
  Side(std::vector<float> node_masses, int other_count)
      : count(static_cast<int>(node_masses.size())),
        kernel(count, other_count),
        masses(std::move(node_masses)),
        absorbed(count) {
    masses.resize(kernel.stride());
    scalings.resize(kernel.stride());
    reset_scalings();
  }

  void reset_scalings() {
    std::ranges::transform(masses, scalings.begin(), [](float mass) { return mass > 0 ? 1.0F : 0.0F; });
  }

  int count;
  PaddedMatrix kernel;  ///< This side's nodes run along x. Each side has a copy, so that both sum whole rows.
  std::vector<float> masses;
  std::vector<float> scalings;
  std::vector<double> absorbed;
};

void copy_kernel(const Side& from, Side& to) {
  transpose(from.kernel.row(0), from.kernel.stride(), from.count, to.count, to.kernel.row(0),
            to.kernel.stride());
}

/// The same step as `fit_scalings`, on logarithms, where nothing underflows. It moves the scalings into a new
/// kernel, after which the fast step is safe again (Schmitzer's stabilisation).
void fit_logarithms(Side& side, Side& other, const auto& cost_between, double epsilon) {
  for (int k = 0; k < other.count; ++k) other.absorbed[k] += std::log(static_cast<double>(other.scalings[k]));
  std::vector<double> terms(other.count);
  for (int node = 0; node < side.count; ++node) {
    for (int k = 0; k < other.count; ++k) terms[k] = other.absorbed[k] - cost_between(node, k) / epsilon;
    const double largest = std::ranges::max(terms);
    for (double& term : terms) term = std::exp(term - largest);
    const double scale = side.masses[node] / std::accumulate(terms.begin(), terms.end(), 0.0);
    side.absorbed[node] = std::log(scale) - largest;
    for (int k = 0; k < other.count; ++k) other.kernel.row(node)[k] = static_cast<float>(scale * terms[k]);
  }
  copy_kernel(other, side);
  side.reset_scalings();
  other.reset_scalings();
}

void fit(Side& side, Side& other, const auto& cost_between, double epsilon) {
  if (fit_scalings(side.kernel, other.kernel, other.scalings.data(), side.masses.data(),
                   side.scalings.data()))
    return;
  fit_logarithms(side, other, cost_between, epsilon);
}

double total_of(std::span<const float> masses) { return std::accumulate(masses.begin(), masses.end(), 0.0); }

/// Σ |the plan's sum for a node − its mass| over one side.
double gap_of(const Side& side, const Side& other) {
  std::vector<float> sums(side.kernel.stride());
  multiply(other.scalings.data(), side.kernel.row(0), sums.data(), 1, other.count, sums.size());
  std::ranges::transform(sums, side.scalings, sums.begin(), std::multiplies());
  return l1_distance(sums, side.masses);
}

class Solver {
 public:
  Solver(PaddedMatrix costs, std::vector<float> row_masses, std::vector<float> column_masses, double epsilon)
      : costs_(std::move(costs)),
        rows_(std::move(row_masses), costs_.width()),
        columns_(std::move(column_masses), costs_.height()),
        epsilon_(epsilon) {
    exponentiate(costs_, static_cast<float>(-1 / epsilon), columns_.kernel);
    copy_kernel(columns_, rows_);
  }

  void run(int rounds) {
    for (int round = 0; round < rounds; ++round) {
      fit(rows_, columns_, [&](int row, int column) { return costs_.row(row)[column]; }, epsilon_);
      fit(columns_, rows_, [&](int column, int row) { return costs_.row(row)[column]; }, epsilon_);
    }
  }

  /// Returns whether the marginals came to hold. They cannot be closer than the two totals are.
  bool converge(double tolerance, int most_rounds) {
    const double total = total_of(rows_.masses);
    const double allowed = tolerance * total + std::abs(total - total_of(columns_.masses));
    for (int round = 0; round < most_rounds; round += kRoundsPerCheck) {
      run(kRoundsPerCheck);
      if (gap_of(rows_, columns_) <= allowed) return true;
    }
    return false;
  }

  /// Keeps the columns' potentials, which change little with epsilon, and fits the rows to them.
  void lower_epsilon(double epsilon) {
    for (int k = 0; k < columns_.count; ++k) {
      if (columns_.masses[k] == 0) continue;
      const double own = std::log(static_cast<double>(columns_.masses[k]));
      const double potential =
          columns_.absorbed[k] + std::log(static_cast<double>(columns_.scalings[k])) - own;
      columns_.absorbed[k] = own + potential * (epsilon_ / epsilon);
    }
    columns_.reset_scalings();
    epsilon_ = epsilon;
    fit_logarithms(rows_, columns_, [&](int row, int column) { return costs_.row(row)[column]; }, epsilon_);
  }

  [[nodiscard]] double cost() const {
    return plan_cost(columns_.kernel, rows_.scalings.data(), columns_.scalings.data(), costs_);
  }

  [[nodiscard]] double marginal_error() const {
    return std::max(gap_of(rows_, columns_), gap_of(columns_, rows_)) / total_of(rows_.masses);
  }

  [[nodiscard]] Grid<float> plan() const {
    Grid<float> plan(costs_.width(), costs_.height());
    for (int y = 0; y < plan.height; ++y) {
      std::transform(columns_.kernel.row(y), columns_.kernel.row(y) + plan.width, columns_.scalings.begin(),
                     plan.row(y),
                     [row = rows_.scalings[y]](float entry, float column) { return entry * row * column; });
    }
    return plan;
  }

 private:
  PaddedMatrix costs_;
  Side rows_, columns_;
  double epsilon_;
};

std::vector<float> with_dustbin(std::span<const float> masses, const std::optional<Dustbin>& dustbin) {
  if (!dustbin) return {masses.begin(), masses.end()};
  std::vector<float> extended(masses.size() + 1, static_cast<float>(dustbin->mass * total_of(masses)));
  std::ranges::transform(masses, extended.begin(),
                         [&](float mass) { return static_cast<float>(mass * (1 - dustbin->mass)); });
  return extended;
}

PaddedMatrix with_dustbin(const Grid<float>& costs, const std::optional<Dustbin>& dustbin) {
  const int extra = dustbin ? 1 : 0;
  PaddedMatrix extended(costs.width + extra, costs.height + extra);
  for (int y = 0; y < costs.height; ++y) std::copy_n(costs.row(y), costs.width, extended.row(y));
  if (!dustbin) return extended;
  for (int y = 0; y < costs.height; ++y) extended.row(y)[costs.width] = static_cast<float>(dustbin->cost);
  std::fill_n(extended.row(costs.height), costs.width, static_cast<float>(dustbin->cost));
  return extended;
}

double first_epsilon(const Grid<float>& costs, const SinkhornOptions& options) {
  if (options.rounds) return options.epsilon;
  auto [lowest, highest] = std::ranges::minmax(costs.values);
  if (const auto& dustbin = options.dustbin) {
    lowest = std::min({lowest, static_cast<float>(dustbin->cost), 0.0F});
    highest = std::max({highest, static_cast<float>(dustbin->cost), 0.0F});
  }
  return std::max(options.epsilon, (highest - lowest) / kEasySpan);
}

/// False for a NaN. There is no early exit, so that the loop is vectorised.
bool all_within(std::span<const float> values, float low, float high) {
  unsigned within = 1;
  for (const float value : values) within &= (value >= low ? 1U : 0U) & (value <= high ? 1U : 0U);
  return within != 0;
}

void check_problem(const Grid<float>& costs, std::span<const float> row_masses,
                   std::span<const float> column_masses) {
  require(costs.height == std::ssize(row_masses) && costs.width == std::ssize(column_masses) &&
              costs.size() == row_masses.size() * column_masses.size(),
          "there must be one mass for each row and for each column of the costs");
  require(all_within(costs.values, -kLargestValue, kLargestValue),
          "costs must be numbers from -1e15 to 1e15");
  require(all_within(row_masses, 0, kLargestValue) && all_within(column_masses, 0, kLargestValue),
          "masses must be numbers from 0 to 1e15");
  const double total = total_of(row_masses);
  require(total >= 1 / kLargestValue && std::abs(total - total_of(column_masses)) <= kMassTolerance * total,
          "the row masses and the column masses must have the same total, above 0");
}

void check_options(const SinkhornOptions& options) {
  require(options.epsilon >= kSmallestEpsilon && std::isfinite(options.epsilon),
          "epsilon must be a number of at least 1e-12");
  require(!options.rounds || (*options.rounds >= 0 && *options.rounds <= kMostRounds),
          "rounds must be from 0 to 1000000");
  require(options.tolerance >= kSmallestTolerance, "the tolerance must be at least 1e-6");
  if (!options.dustbin) return;
  require(options.dustbin->mass >= 0 && options.dustbin->mass <= 1, "the dustbin's mass must be from 0 to 1");
  require(std::abs(options.dustbin->cost) <= kLargestValue,
          "the dustbin's cost must be a number from -1e15 to 1e15");
}

Solver solve(const Grid<float>& costs, std::span<const float> row_masses,
             std::span<const float> column_masses, const SinkhornOptions& options) {
  check_problem(costs, row_masses, column_masses);
  check_options(options);
  double epsilon = first_epsilon(costs, options);
  Solver solver(with_dustbin(costs, options.dustbin), with_dustbin(row_masses, options.dustbin),
                with_dustbin(column_masses, options.dustbin), epsilon);
  if (options.rounds) {
    solver.run(*options.rounds);
    return solver;
  }
  while (epsilon > options.epsilon) {
    solver.converge(options.tolerance, kRoundsPerStage);
    epsilon = std::max(options.epsilon, epsilon / kEpsilonShrink);
    solver.lower_epsilon(epsilon);
  }
  const auto rounds = static_cast<int>(
      std::clamp<double>(kMostEntryVisits / static_cast<double>(costs.size()), kRoundsPerStage, kMostRounds));
  if (solver.converge(options.tolerance, rounds)) return solver;
  throw Error(ErrorCode::limit_exceeded,
              "after " + std::to_string(rounds) + " rounds the plan's marginals are still off by " +
                  significant(solver.marginal_error(), 2) +
                  " of the mass; raise epsilon or the tolerance, or set the rounds");
}

}  // namespace

Transport sinkhorn(const Grid<float>& costs, std::span<const float> row_masses,
                   std::span<const float> column_masses, const SinkhornOptions& options) {
  const Solver solver = solve(costs, row_masses, column_masses, options);
  return {solver.plan(), solver.cost(), solver.marginal_error()};
}

double sinkhorn_cost(const Grid<float>& costs, std::span<const float> row_masses,
                     std::span<const float> column_masses, const SinkhornOptions& options) {
  return solve(costs, row_masses, column_masses, options).cost();
}

}  // namespace topoprint
