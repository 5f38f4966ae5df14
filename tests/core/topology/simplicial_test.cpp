#include "topoprint/topology/simplicial.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "base/random.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

// The oracle knows no pivots or pairs. It finds how many classes live from one value to another, from ranks.
// A simplex on up to 8 vertices is the number with those bits, and a chain is a set of such numbers.
using Bits = std::bitset<256>;

unsigned code_of(const std::vector<int>& vertices) {
  unsigned code = 0;
  for (const int vertex : vertices) code |= 1U << vertex;
  return code;
}

Bits boundary_of(unsigned simplex) {
  Bits faces;
  for (unsigned bit = 1; bit < simplex; bit <<= 1) {
    if ((simplex & bit) != 0) faces.set(simplex ^ bit);
  }
  return faces;
}

int rank_of(std::vector<Bits> vectors) {
  int rank = 0;
  for (std::size_t bit = 0; bit < Bits().size(); ++bit) {
    const auto found = std::ranges::find_if(vectors, [&](const Bits& vector) { return vector[bit]; });
    if (found == vectors.end()) continue;
    ++rank;
    const Bits chosen = *found;
    for (Bits& vector : vectors) vector ^= vector[bit] ? chosen : Bits();
  }
  return rank;
}

std::vector<Bits> boundaries_by(const SimplicialComplex& complex, std::size_t dimension, double value) {
  std::vector<Bits> boundaries;
  for (const Simplex& simplex : complex) {
    if (simplex.vertices.size() == dimension + 1 && simplex.value <= value)
      boundaries.push_back(boundary_of(code_of(simplex.vertices)));
  }
  return boundaries;
}

/// The cycles at `from`, less the boundaries at `to` that lie within the complex at `from`.
int persistent_betti(const SimplicialComplex& complex, std::size_t dimension, double from, double to) {
  const std::vector<Bits> own = boundaries_by(complex, dimension, from);
  const std::vector<Bits> filled = boundaries_by(complex, dimension + 1, to);
  Bits later;
  for (const Simplex& simplex : complex) later[code_of(simplex.vertices)] = simplex.value > from;
  std::vector<Bits> outside = filled;
  for (Bits& boundary : outside) boundary &= later;
  return static_cast<int>(own.size()) - rank_of(own) - (rank_of(filled) - rank_of(outside));
}

void expect_cycle_lives_as_long(const SimplicialComplex& complex, const SimplicialPair& pair) {
  Bits cycle, boundary;
  for (const auto& simplex : pair.cycle) {
    cycle.set(code_of(simplex));
    boundary ^= boundary_of(code_of(simplex));
    EXPECT_LE(std::ranges::find(complex, simplex, &Simplex::vertices)->value, pair.birth);
  }
  EXPECT_TRUE(boundary.none() && cycle[code_of(pair.birth_simplex)]);
  const auto bounds_at = [&](double value) {
    std::vector<Bits> filled = boundaries_by(complex, pair.birth_simplex.size(), value);
    const int rank = rank_of(filled);
    filled.push_back(cycle);
    return rank_of(filled) == rank;
  };
  EXPECT_FALSE(bounds_at(std::nextafter(pair.death, -kNever)));
  EXPECT_EQ(bounds_at(pair.death), pair.death != kNever);
}

void expect_ranks_agree(const SimplicialComplex& complex, const SimplicialPersistence& found) {
  std::vector<double> values;
  for (const Simplex& simplex : complex) {
    if (values.empty() || values.back() != simplex.value) values.push_back(simplex.value);
  }
  for (std::size_t dimension = 0; dimension < found.size(); ++dimension) {
    for (const SimplicialPair& pair : found[dimension]) expect_cycle_lives_as_long(complex, pair);
    for (auto from = values.begin(); from != values.end(); ++from) {
      for (auto to = from; to != values.end(); ++to) {
        const auto spans = [&](const SimplicialPair& pair) {
          return pair.birth <= *from && *to < pair.death;
        };
        ASSERT_EQ(std::ranges::count_if(found[dimension], spans),
                  persistent_betti(complex, dimension, *from, *to));
      }
    }
  }
}

SimplicialComplex random_complex(Random& random) {
  std::vector<Simplex> simplices(1 + random.below(24));
  for (Simplex& simplex : simplices) {
    for (const std::size_t vertex : random.sample(7, 1 + random.below(4))) simplex.vertices.push_back(vertex);
    simplex.value = static_cast<double>(random.below(3) + simplex.vertices.size());
  }
  return simplicial_complex(simplices);
}

/// On a small lattice, so that distances tie and points coincide.
Grid<double> random_points(Random& random) {
  Grid<double> points(2 + static_cast<int>(random.below(2)), 1 + static_cast<int>(random.below(8)));
  for (double& value : points.values) value = static_cast<double>(random.below(3));
  return points;
}

std::map<unsigned, double> rips_by_every_subset(const Grid<double>& points, const RipsOptions& options) {
  std::map<unsigned, double> simplices;
  for (unsigned code = 1; code < 1U << points.height; ++code) {
    double longest = 0;
    for (int pair = 0; pair < points.height * points.height; ++pair) {
      const int a = pair / points.height, b = pair % points.height;
      double sum = 0;
      for (int axis = 0; axis < points.width; ++axis) sum += std::pow(points(axis, a) - points(axis, b), 2);
      if ((code >> a & code >> b & 1) != 0) longest = std::max(longest, std::sqrt(sum));
    }
    if (std::popcount(code) <= options.max_dimension + 2 && longest <= options.max_distance)
      simplices[code] = longest;
  }
  return simplices;
}

TEST(Simplicial, ClosesAndOrdersAComplex) {
  const SimplicialComplex expected{{{0}, 1},    {{2}, 1},    {{0, 2}, 1},   {{1}, 3},
                                   {{0, 1}, 3}, {{1, 2}, 3}, {{0, 1, 2}, 3}};
  EXPECT_EQ(simplicial_complex({{{2, 1, 0}, 3}, {{0, 2}, 1}, {{0, 1}, 5}}), expected);
  EXPECT_EQ(boundary_matrix(expected), (std::vector<Chain>{{}, {}, {0, 1}, {}, {0, 3}, {1, 3}, {2, 4, 5}}));
}

TEST(Simplicial, PairsAndCyclesAgreeWithRanks) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const SimplicialComplex complex = random_complex(random);
    expect_ranks_agree(complex, simplicial_persistence(complex));
  }
}

TEST(Simplicial, TheProjectivePlaneHasALoopAndAVoidOverZ2) {
  std::vector<Simplex> triangles;
  for (int i = 0; i < 5; ++i) {
    triangles.push_back({{5, i, (i + 1) % 5}});
    triangles.push_back({{i, (i + 1) % 5, (i + 3) % 5}});
  }
  const SimplicialPersistence found = simplicial_persistence(simplicial_complex(triangles));
  ASSERT_EQ(found.size(), 3U);
  for (const auto& pairs : found) EXPECT_EQ(pairs.size(), 1U);
  EXPECT_EQ(found[2][0].cycle.size(), 10U);
}

TEST(Simplicial, TheStepsLeadToAReducedMatrixWithTheSamePairs) {
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const SimplicialComplex complex = random_complex(random);
    const std::vector<Chain> matrix = boundary_matrix(complex);
    const Reduction reduction = reduce_columns(matrix, true);
    const auto bits_of = [](const Chain& chain) {
      Bits bits;
      for (const int row : chain) bits.set(row);
      return bits;
    };
    std::vector<Chain> replayed = matrix;
    for (const auto& [column, added, result] : reduction.steps) {
      ASSERT_TRUE(added < column && replayed[added].back() == replayed[column].back());
      ASSERT_EQ(bits_of(result), bits_of(replayed[column]) ^ bits_of(replayed[added]));
      replayed[column] = result;
    }
    EXPECT_EQ(replayed, reduction.reduced);

    std::map<std::vector<int>, std::vector<int>> deaths, expected;
    for (std::size_t j = 0; j < matrix.size(); ++j) {
      Bits product;
      for (const int column : reduction.chains[j]) product ^= bits_of(matrix[column]);
      EXPECT_EQ(product, bits_of(replayed[j]));
      if (!replayed[j].empty() && complex[replayed[j].back()].value < complex[j].value)
        deaths[complex[replayed[j].back()].vertices] = complex[j].vertices;
    }
    for (const auto& pairs : simplicial_persistence(complex)) {
      for (const SimplicialPair& pair : pairs) {
        if (pair.death != kNever) expected[pair.birth_simplex] = pair.death_simplex;
      }
    }
    EXPECT_EQ(deaths, expected);
  }
}

TEST(Rips, HoldsEverySmallEnoughSubsetAndAgreesWithRanks) {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const Grid<double> points = random_points(random);
    const RipsOptions options{trial % 3, trial % 2 == 0 ? kNever : 2};
    const SimplicialComplex complex = rips_complex(points, options);
    std::map<unsigned, double> found;
    for (const Simplex& simplex : complex) found[code_of(simplex.vertices)] = simplex.value;
    EXPECT_EQ(found, rips_by_every_subset(points, options));
    EXPECT_EQ(complex, simplicial_complex(complex));
    const SimplicialPersistence persistence = rips_persistence(points, options);
    ASSERT_EQ(std::ssize(persistence), options.max_dimension + 1);
    expect_ranks_agree(complex, persistence);
  }
}

TEST(Rips, TheTrianglesOfLunesGiveTheLoopsOfTheWholeComplex) {
  Random random(4);
  for (const int axes : {2, 3, 8}) {
    Grid<double> points(axes, 70);
    for (double& value : points.values)
      value = axes == 3 ? random.uniform() : static_cast<double>(random.below(9));
    const auto bars = [](const SimplicialPersistence& found) {
      std::multiset<std::pair<double, double>> loops;
      for (const SimplicialPair& pair : found[1]) loops.emplace(pair.birth, pair.death);
      return loops;
    };
    const auto expected = bars(simplicial_persistence(rips_complex(points)));
    EXPECT_GT(expected.size(), 5U);
    EXPECT_EQ(bars(rips_persistence(points)), expected);
  }
}

TEST(Rips, AHexagonHasALoopAndThenAVoid) {
  Grid<double> hexagon(2, 6);
  for (int i = 0; i < 6; ++i) {
    hexagon(0, i) = std::cos(i * std::numbers::pi / 3);
    hexagon(1, i) = std::sin(i * std::numbers::pi / 3);
  }
  const SimplicialPersistence found = rips_persistence(hexagon, {.max_dimension = 2});
  ASSERT_TRUE(found[0].size() == 6 && found[1].size() == 1 && found[2].size() == 1);
  EXPECT_NEAR(found[1][0].birth, 1, 1e-12);
  EXPECT_NEAR(found[1][0].death, std::sqrt(3), 1e-12);
  EXPECT_NEAR(found[2][0].death, 2, 1e-12);
}

TEST(Simplicial, RefusesWhatIsNoComplex) {
  const std::vector<SimplicialComplex> wrong{
      {{{0, 1}, 0}}, {{{0}, 1}, {{1}, 0}}, {{{0}, 0}, {{0}, 0}}, {{{0}, 0}, {{1}, 0}, {{1, 0}, 0}},
      {{{-1}, 0}},   {Simplex{}},          {{{0}, kNever}}};
  for (const auto& complex : wrong)
    EXPECT_EQ(error_code_of([&] { simplicial_persistence(complex); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { reduce_columns({{2, 1}}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { rips_complex({}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { rips_complex(Grid<double>(2, 2, NAN)); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { rips_complex(Grid<double>(2, 2), {-1}); }), ErrorCode::invalid_argument);
}

TEST(Rips, RefusesALargeCloudAndPointsToRipser) {
  for (const int count : {2'000, static_cast<int>(kRipsPoints) + 1}) {
    const auto error = error_of([&] { rips_persistence(Grid<double>(1, count)); });
    ASSERT_TRUE(error && error->code() == ErrorCode::limit_exceeded);
    EXPECT_NE(std::string(error->what()).find("Ripser"), std::string::npos);
  }
}

}  // namespace
}  // namespace topoprint::test
