#include "topoprint/topology/simplicial.hpp"

#include "topology/simplicial/points.hpp"
#include "values.hpp"

namespace topoprint::js {
namespace {

val list(const std::vector<int>& numbers) { return array(numbers); }
val lists(const std::vector<std::vector<int>>& chains) { return array(chains, list); }

std::vector<int> read_list(const Argument& source) {
  std::vector<int> numbers;
  for (const Argument& item : source.items()) numbers.push_back(item.as<int>());
  return numbers;
}

std::vector<Simplex> read_simplices(const Argument& source) {
  std::vector<Simplex> simplices;
  for (const Argument& item : source.items()) {
    simplices.push_back({read_list(item["vertices"])});
    item["value"].read_if_given(simplices.back().value);
  }
  return simplices;
}

Grid<double> read_cloud(const Argument& source) {
  Grid<double> points;
  for (const Argument& point : source.items()) {
    const std::vector<Argument> coordinates = point.items();
    if (points.height++ == 0) points.width = static_cast<int>(coordinates.size());
    require(std::ssize(coordinates) == points.width, "every point must have the same number of coordinates");
    for (const Argument& coordinate : coordinates) points.values.push_back(coordinate.as<double>());
  }
  return points;
}

RipsOptions read_options(const Argument& source) {
  RipsOptions options;
  source["maxDimension"].read_if_given(options.max_dimension);
  source["maxDistance"].read_if_given(options.max_distance);
  source["minPersistence"].read_if_given(options.min_persistence);
  return options;
}

val complex_to_js(const SimplicialComplex& complex) {
  return array(complex, [](const Simplex& simplex) {
    return object({{"vertices", list(simplex.vertices)}, {"value", simplex.value}});
  });
}

val persistence_to_js(const SimplicialPersistence& persistence) {
  using Pair = SimplicialPair;
  return array(persistence, [](const std::vector<Pair>& pairs) {
    return object({{"birth", array(pairs, [](const Pair& pair) { return pair.birth; })},
                   {"death", array(pairs, [](const Pair& pair) { return pair.death; })},
                   {"birthSimplex", array(pairs, [](const Pair& pair) { return list(pair.birth_simplex); })},
                   {"deathSimplex", array(pairs, [](const Pair& pair) { return list(pair.death_simplex); })},
                   {"cycle", array(pairs, [](const Pair& pair) { return lists(pair.cycle); })}});
  });
}

val closure(const Argument& simplices) {
  return complex_to_js(simplicial_complex(read_simplices(simplices)));
}

val rips(const Argument& points, const Argument& options) {
  return complex_to_js(rips_complex(read_cloud(points), read_options(options)));
}

val boundaries(const Argument& complex) { return lists(boundary_matrix(read_simplices(complex))); }

val reduction(const Argument& source, const Argument& options) {
  std::vector<Chain> columns;
  for (const Argument& column : source.items()) columns.push_back(read_list(column));
  bool with_steps = false;
  options["steps"].read_if_given(with_steps);
  const Reduction result = reduce_columns(std::move(columns), with_steps);
  const val steps = array(result.steps, [](const ReductionStep& step) {
    return object({{"column", step.column}, {"added", step.added}, {"result", list(step.result)}});
  });
  return object({{"reduced", lists(result.reduced)}, {"chains", lists(result.chains)}, {"steps", steps}});
}

val persistence_of_complex(const Argument& complex) {
  return persistence_to_js(simplicial_persistence(read_simplices(complex)));
}

val persistence_of_points(const Argument& points, const Argument& options) {
  return persistence_to_js(rips_persistence(read_cloud(points), read_options(options)));
}

val points_in(const Argument& text) {
  const PointTable table = read_points(text.as<std::string>());
  val points = val::array();
  for (int row = 0; row < table.points.height; ++row)
    points.call<void>("push", array(std::span(table.points.row(row), table.points.width)));
  return object({{"points", points}, {"columns", array(table.columns)}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(simplicial) {
  expose<closure>("simplicialComplex");
  expose<rips>("ripsComplex");
  expose<boundaries>("boundaryMatrix");
  expose<reduction>("reduceColumns");
  expose<persistence_of_complex>("simplicialPersistence");
  expose<persistence_of_points>("ripsPersistence");
  expose<points_in>("readPoints");
}

}  // namespace topoprint::js
