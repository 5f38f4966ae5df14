// What is computed from diagrams, and the small complexes and transport plans that stand beside them.
#include <nanobind/stl/pair.h>

#include <cmath>

#include "base/parallel.hpp"
#include "diagram.hpp"
#include "topology/figures.hpp"
#include "topoprint/topology/distance.hpp"
#include "topoprint/topology/simplicial.hpp"
#include "topoprint/topology/vectorize.hpp"
#include "topoprint/transport/sinkhorn.hpp"

namespace topoprint::python {
namespace {

/// From anything that NumPy takes for two axes of real numbers.
template <class T>
Grid<T> table_of(nb::handle object, const char* name) {
  const auto table =
      nb::cast<nb::ndarray<const double, nb::ndim<2>, nb::c_contig>>(input_helper("table")(object, name));
  Grid<T> grid(static_cast<int>(table.shape(1)), static_cast<int>(table.shape(0)));
  std::copy_n(table.data(), grid.size(), grid.values.begin());
  return grid;
}

std::vector<AnyDiagram> diagrams_of(const nb::iterable& objects, int dimension = 0) {
  std::vector<AnyDiagram> all;
  for (const nb::handle object : objects) all.emplace_back(object, dimension);
  return all;
}

std::pair<double, double> covering_range(const nb::iterable& objects, std::optional<double> low,
                                         std::optional<double> high) {
  std::vector<Levels> each;
  for (const AnyDiagram& diagram : diagrams_of(objects)) {
    if (const auto range = finite_range(diagram.pairs())) each.push_back({range->low, range->high});
  }
  if (each.empty()) each.emplace_back();
  const Levels levels = covering_levels(each, low, high);
  return {levels.low, levels.high};
}

NumpyArray<float> vectors(const nb::iterable& objects, const Levels& levels, const VectorOptions& options,
                          unsigned threads) {
  const auto all = diagrams_of(objects);
  require(!all.empty(), "there must be at least one diagram");
  const int dimensions = all.front().pairs().dimensions;
  std::vector<float> rows = unlocked([&] { return feature_vector(all.front().pairs(), levels, options); });
  const std::size_t length = rows.size();
  if (all.size() == 1) return to_numpy(std::move(rows), {1, length});
  rows.resize(all.size() * length);
  run_interruptibly(threads, [&](const Execution& execution) {
    parallel_for(all.size(), execution, "", [&](std::size_t i) {
      require(all[i].pairs().dimensions == dimensions, "the diagrams must have the same dimensions");
      std::ranges::copy(feature_vector(all[i].pairs(), levels, options), rows.data() + i * length);
    });
  });
  return to_numpy(std::move(rows), {all.size(), length});
}

NumpyArray<double> distances(const nb::iterable& objects, std::optional<int> dimension,
                             const DistanceOptions& options, unsigned threads) {
  std::vector<Persistence> all;
  for (const AnyDiagram& diagram : diagrams_of(objects, dimension.value_or(0)))
    all.push_back(diagram.pairs());
  const auto is_single = [](const Persistence& pairs) { return pairs.dimensions == 1; };
  require(dimension || std::ranges::all_of(all, is_single) || std::ranges::none_of(all, is_single),
          "the pairs of one dimension stand beside a whole diagram; give dimension, or compare diagram[k]");
  return to_numpy(interruptibly(threads, [&](const Execution& execution) {
    return distance_matrix(all, dimension, options, execution);
  }));
}

Record matching(nb::handle a, nb::handle b, const DistanceOptions& options) {
  const AnyDiagram first(a), second(b);
  const auto found = interruptibly(1, [&](const Execution& execution) {
    return match_diagrams(first.single(), second.single(), options, execution);
  });
  std::vector<std::int64_t> steps;
  std::vector<double> lengths;
  for (const MatchedPairs& step : found.steps) {
    steps.insert(steps.end(), {step.a, step.b});
    lengths.push_back(step.length);
  }
  return record({{"distance", found.distance},
                 {"steps", to_numpy(std::move(steps), {found.steps.size(), 2})},
                 {"lengths", to_numpy(std::move(lengths))}});
}

Record transport(nb::handle costs, const std::vector<float>& rows, const std::vector<float>& columns,
                 double epsilon, std::optional<int> rounds, double tolerance,
                 std::optional<std::pair<double, double>> dustbin) {
  SinkhornOptions options{.epsilon = epsilon, .rounds = rounds, .tolerance = tolerance};
  if (dustbin) options.dustbin = {dustbin->first, dustbin->second};
  const auto table = table_of<float>(costs, "the costs");
  Transport found = unlocked([&] { return sinkhorn(table, rows, columns, options); });
  return record({{"plan", to_numpy(std::move(found.plan))},
                 {"cost", found.cost},
                 {"marginal_error", found.marginal_error}});
}

std::vector<NumpyArray<double>> bars_of(const SimplicialPersistence& found) {
  std::vector<NumpyArray<double>> by_dimension;
  for (const auto& pairs : found) {
    std::vector<double> values;
    for (const SimplicialPair& pair : pairs) values.insert(values.end(), {pair.birth, pair.death});
    by_dimension.push_back(to_numpy(std::move(values), {pairs.size(), 2}));
  }
  return by_dimension;
}

using Simplices = std::vector<std::pair<std::vector<int>, double>>;

SimplicialComplex closure_of(const Simplices& given) {
  std::vector<Simplex> simplices;
  for (const auto& [vertices, value] : given) simplices.push_back({vertices, value});
  return simplicial_complex(simplices);
}

Simplices listed(const SimplicialComplex& complex) {
  Simplices simplices;
  for (const auto& [vertices, value] : complex) simplices.emplace_back(vertices, value);
  return simplices;
}

void bind_simplicial(nb::module_& module) {
  const auto define_rips = [&](const char* name, auto function, const char* help) {
    module.def(name, function, "points"_a, nb::kw_only(), "max_dimension"_a = RipsOptions().max_dimension,
               "max_distance"_a = nb::none(), help);
  };
  define_rips(
      "rips_persistence",
      [](nb::handle given, int dimension, std::optional<double> distance) {
        const auto points = table_of<double>(given, "the points");
        return bars_of(
            unlocked([&] { return rips_persistence(points, {dimension, distance.value_or(INFINITY)}); }));
      },
      "The Vietoris-Rips pairs of a few points, one a row, by dimension. For many points, use Ripser.");
  define_rips(
      "rips_complex",
      [](nb::handle given, int dimension, std::optional<double> distance) {
        const auto points = table_of<double>(given, "the points");
        return listed(
            unlocked([&] { return rips_complex(points, {dimension, distance.value_or(INFINITY)}); }));
      },
      "The vertices and value of each simplex, in the order in which they enter.");
  module.def(
      "simplicial_complex", [](const Simplices& given) { return listed(closure_of(given)); }, "simplices"_a,
      "These (vertices, value) pairs and all their faces, in the order in which they enter.");
  module.def(
      "simplicial_persistence",
      [](const Simplices& given) {
        return bars_of(unlocked([&] { return simplicial_persistence(closure_of(given)); }));
      },
      "simplices"_a, "The pairs of `simplicial_complex(simplices)`, by dimension.");
  module.def(
      "boundary_matrix", [](const Simplices& given) { return boundary_matrix(closure_of(given)); },
      "simplices"_a, "For each simplex of `simplicial_complex(simplices)`, the places of its faces.");
  module.def(
      "reduce_columns",
      [](const std::vector<Chain>& columns) {
        const Reduction found = unlocked([&] { return reduce_columns(columns); });
        return std::pair(found.reduced, found.chains);
      },
      "columns"_a, "R and V of R = D V over Z/2. A column lists the rows that hold a 1.");
}

}  // namespace

void bind_summaries(nb::module_& module) {
  nb::class_<Levels>(module, "Levels").def(nb::init<double, double, int>());
  nb::class_<VectorOptions>(module, "VectorOptions")
      .def(
          "__init__",
          [](VectorOptions* place, std::string_view kind, int depth, int bins, std::optional<double> sigma,
             double power) {
            std::construct_at(place,
                              VectorOptions{named(kVectorKinds, kind, "kind"), depth, bins, sigma, power});
          },
          "kind"_a, "depth"_a = VectorOptions().depth, "bins"_a = VectorOptions().bins,
          "sigma"_a = nb::none(), "power"_a = VectorOptions().power);
  nb::class_<DistanceOptions>(module, "DistanceOptions")
      .def(
          "__init__",
          [](DistanceOptions* place, std::string_view metric, std::string_view ground, double order,
             double error, int directions) {
            std::construct_at(
                place, DistanceOptions{named(kDiagramMetrics, metric, "metric"),
                                       named(kGroundMetrics, ground, "ground"), order, error, directions});
          },
          "metric"_a, "ground"_a = "max", "order"_a = DistanceOptions().order,
          "relative_error"_a = DistanceOptions().relative_error,
          "directions"_a = DistanceOptions().directions);
  module.attr("SAMPLES") = Levels().count;
  module.attr("DEPTH") = VectorOptions().depth;
  module.attr("BINS") = VectorOptions().bins;
  module.def("covering_range", covering_range, "diagrams"_a, "low"_a.none(), "high"_a.none());
  module.def("dimensions_of", [](nb::handle pairs) { return AnyDiagram(pairs).pairs().dimensions; });
  module.def("vectors", vectors);
  module.def("vector_names", feature_names);
  module.def("distances", distances, "diagrams"_a, "dimension"_a.none(), "options"_a, "threads"_a);
  module.def("matching", matching);
  module.def(
      "sinkhorn", transport, "costs"_a, "row_masses"_a, "column_masses"_a, nb::kw_only(),
      "epsilon"_a = SinkhornOptions().epsilon, "rounds"_a = nb::none(),
      "tolerance"_a = SinkhornOptions().tolerance, "dustbin"_a = nb::none(),
      "Entropic optimal transport: its `plan`, `cost` and `marginal_error`. A dustbin is (mass, cost).");
  bind_simplicial(module);
}

}  // namespace topoprint::python
