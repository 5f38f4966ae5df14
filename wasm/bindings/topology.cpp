#include "arrays.hpp"
#include "fingerprint/image_diagram.hpp"
#include "shared.hpp"
#include "topology/diagram_text.hpp"
#include "topology/figures.hpp"
#include "topoprint/topology/distance.hpp"
#include "topoprint/topology/region.hpp"
#include "topoprint/topology/vectorize.hpp"

namespace topoprint::js {
namespace {

constexpr std::array kDimensionKeys{"h0", "h1", "h2"};

template <class T>
void fill_column(Diagram& diagram, T PersistencePair::* member, const std::vector<T>& values) {
  require(values.size() == diagram.size(), "a diagram's arrays must all be as long as birth");
  for (std::size_t i = 0; i < values.size(); ++i) diagram[i].*member = values[i];
}

Diagram read_bars(const Argument& bars) {
  const auto births = read_numbers(bars["birth"]);
  Diagram diagram(births.size());
  fill_column(diagram, &PersistencePair::birth, births);
  fill_column(diagram, &PersistencePair::death, read_numbers(bars["death"]));
  return diagram;
}

Diagram read_diagram(const Argument& source) {
  Diagram diagram = read_bars(source);
  fill_column(diagram, &PersistencePair::birth_pixel, source["birthPixel"].as<std::vector<std::uint32_t>>());
  fill_column(diagram, &PersistencePair::death_pixel, source["deathPixel"].as<std::vector<std::uint32_t>>());
  return diagram;
}

Diagram read_dimension(const Argument& persistence, const Argument& dimension) {
  return read_diagram(persistence[dimension.as<int>() == 0 ? "h0" : "h1"]);
}

/// From `h0`, `h1` and any `h2`; or else from the list `diagrams`.
Persistence read_pairs(const Argument& source, Diagram (*read)(const Argument&) = read_bars) {
  const Argument list = source["diagrams"];
  const auto listed = list.given() ? list.items() : std::vector<Argument>();
  Persistence pairs{.dimensions = list.given()           ? static_cast<int>(listed.size())
                                  : source["h2"].given() ? 3
                                                         : 2};
  require(pairs.dimensions >= 1 && pairs.dimensions <= 3, "diagrams must hold one, two or three dimensions");
  const bool named = source["h0"].given() || !list.given();
  for (int k = 0; k < pairs.dimensions; ++k) pairs[k] = read(named ? source[kDimensionKeys[k]] : listed[k]);
  return pairs;
}

FiltrationOptions read_filtration(const Argument& options) {
  FiltrationOptions filtration;
  options["filtration"].read_if_given(filtration.filtration, kFiltrations);
  options["threshold"].read_if_given(filtration.threshold);
  options["enhance"].read_if_given(filtration.enhance);
  return filtration;
}

/// The options, and the mask that they point into.
struct MaskedOptions : PersistenceOptions {
  explicit MaskedOptions(const Argument& source) {
    if (!source.given()) return;
    source["complex"].read_if_given(complex, kComplexes);
    source["superlevel"].read_if_given(superlevel);
    source["minPersistence"].read_if_given(min_persistence);
    if (const Argument given = source["mask"]; given.given()) mask = mask_values = read_array(given);
  }
  MaskedOptions(const MaskedOptions&) = delete;

  Array mask_values;
};

Levels read_levels(const Argument& source) {
  Levels levels{.low = source["low"].as<double>(), .high = source["high"].as<double>()};
  source["count"].read_if_given(levels.count);
  return levels;
}

VectorOptions read_vector_options(const Argument& source) {
  VectorOptions options;
  source["kind"].read_if_given(options.kind, kVectorKinds);
  source["depth"].read_if_given(options.depth);
  source["bins"].read_if_given(options.bins);
  source["sigma"].read_if_given(options.sigma);
  source["power"].read_if_given(options.power);
  return options;
}

DistanceOptions read_distance_options(const Argument& source) {
  DistanceOptions options;
  source["metric"].read_if_given(options.metric, kDiagramMetrics);
  source["ground"].read_if_given(options.ground, kGroundMetrics);
  source["order"].read_if_given(options.order);
  source["relativeError"].read_if_given(options.relative_error);
  source["directions"].read_if_given(options.directions);
  return options;
}

val decode(const Argument& source) {
  Array array = read_array(source);
  array.shape.axes = 3;
  return to_js(array);
}

val filtration(const Argument& source, const Argument& options) {
  const Array array = read_array(source);
  const auto filtered = filtration_of(array, read_filtration(options), MaskedOptions(options).mask);
  return to_js(filtered ? *filtered : array);
}

/// Lends each dimension's pairs to `collect`, as three doubles a pair, the last of which holds both pixels.
/// For a small image, building the result from here would take longer than finding it.
val diagram(const Argument& source, const Argument& given, const Argument& collect) {
  static_assert(sizeof(PersistencePair) == 3 * sizeof(double));
  const MaskedOptions options(given);
  const ImageDiagram result =
      diagram_of(read_array(source), given.given() ? read_filtration(given) : FiltrationOptions(), options);
  const auto lend = [](const Diagram& pairs) {
    return emscripten::typed_memory_view(3 * pairs.size(), reinterpret_cast<const double*>(pairs.data()));
  };
  return collect.value()(lend(result.pairs.h0), lend(result.pairs.h1), lend(result.pairs.h2),
                         result.single_precision, result.shape.width, result.shape.height, result.shape.depth,
                         std::string(name_in(kComplexes, options.complex)), options.superlevel,
                         result.range.low, result.range.high);
}

val format_diagram(const Argument& source, const Argument& format, const Argument& single_precision) {
  int depth = 1;
  source["depth"].read_if_given(depth);
  ImageDiagram diagram{.pairs = read_pairs(source, read_diagram),
                       .shape = {source["width"].as<int>(), source["height"].as<int>(), depth},
                       .range = {source["low"].as<double>(), source["high"].as<double>()},
                       .single_precision = single_precision.as<bool>()};
  source["superlevel"].read_if_given(diagram.superlevel);
  diagram.shape.check();
  std::string text;
  write_diagram(diagram, find_named(kDiagramFormats, format.as<std::string>(), "format").value,
                [&](std::string_view piece) { text += piece; });
  return val(text);
}

val figure(const Argument& source, const Argument& given) {
  FigureOptions options{.vectors = read_vector_options(given)};
  given["figure"].read_if_given(options.figure, kFigures);
  given["title"].read_if_given(options.title);
  given["width"].read_if_given(options.width);
  given["height"].read_if_given(options.height);
  given["dimension"].read_if_given(options.dimension);
  given["unit"].read_if_given(options.unit);
  given["names"].read_if_given(options.names);
  source["superlevel"].read_if_given(options.superlevel);
  if (source["low"].given()) options.range = {source["low"].as<double>(), source["high"].as<double>()};
  return val(draw_figure(read_pairs(source), options));
}

val region(const Argument& values, const Argument& persistence, const Argument& dimension,
           const Argument& index, const Argument& at) {
  const Diagram pairs = read_dimension(persistence, dimension);
  require(index.as<std::uint64_t>() < pairs.size(), "the diagram has no pair of that index");
  std::optional<double> level;
  at.read_if_given(level);
  return to_js(pair_region(read_array(values), MaskedOptions(persistence), dimension.as<int>(),
                           pairs[index.as<int>()], level));
}

val pair_under(const Argument& values, const Argument& persistence, const Argument& dimension,
               const Argument& level, const Argument& pixel) {
  const auto index = pair_at(read_array(values), MaskedOptions(persistence), dimension.as<int>(),
                             read_dimension(persistence, dimension), pixel.as<Pixel>(), level.as<double>());
  return index ? val(*index) : val::undefined();
}

val betti(const Argument& bars, const Argument& levels) {
  return typed_array(betti_curve(read_bars(bars), read_levels(levels)));
}

val euler(const Argument& persistence, const Argument& levels) {
  return typed_array(euler_curve(read_pairs(persistence), read_levels(levels)));
}

val tents(const Argument& bars, const Argument& levels, const Argument& depth) {
  return to_js(landscape(read_bars(bars), read_levels(levels), depth.as<int>()));
}

val density(const Argument& bars, const Argument& source) {
  PersistenceImageOptions options{.birth_low = source["birthLow"].as<double>(),
                                  .birth_high = source["birthHigh"].as<double>(),
                                  .max_persistence = source["maxPersistence"].as<double>(),
                                  .sigma = source["sigma"].as<double>()};
  source["bins"].read_if_given(options.bins);
  return to_js(persistence_image(read_bars(bars), options));
}

val mean_tent(const Argument& bars, const Argument& levels, const Argument& options) {
  return typed_array(silhouette(read_bars(bars), read_levels(levels), read_vector_options(options).power));
}

val entropy(const Argument& bars) { return val(persistence_entropy(read_bars(bars))); }

val levels_for(const Argument& source, const Argument& options) {
  const Levels own = default_levels(read_array(source), MaskedOptions(options).mask),
               levels = covering_levels({&own, 1});
  return object({{"low", levels.low}, {"high", levels.high}, {"count", levels.count}});
}

val features(const Argument& persistence, const Argument& levels, const Argument& options) {
  return typed_array(
      feature_vector(read_pairs(persistence), read_levels(levels), read_vector_options(options)));
}

val names(const Argument& dimensions, const Argument& levels, const Argument& options) {
  return array(feature_names(dimensions.as<int>(), read_levels(levels), read_vector_options(options)));
}

val distance(const Argument& a, const Argument& b, const Argument& options) {
  return val(diagram_distance(read_bars(a), read_bars(b), read_distance_options(options)));
}

val matching(const Argument& a, const Argument& b, const Argument& options) {
  const auto [distance, steps] = match_diagrams(read_bars(a), read_bars(b), read_distance_options(options));
  const auto column_of = [&steps]<class T>(T MatchedPairs::* member) {
    std::vector<T> values(steps.size());
    std::ranges::transform(steps, values.begin(), member);
    return typed_array(values);
  };
  return object({{"distance", distance},
                 {"a", column_of(&MatchedPairs::a)},
                 {"b", column_of(&MatchedPairs::b)},
                 {"length", column_of(&MatchedPairs::length)}});
}

val matrix(const Argument& list, const Argument& options) {
  std::vector<Persistence> all;
  for (const Argument& item : list.items()) all.push_back(read_pairs(item));
  std::optional<int> dimension;
  options["dimension"].read_if_given(dimension);
  return to_js(distance_matrix(all, dimension, read_distance_options(options)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(topology) {
  expose<decode>("decodeArray");
  expose<filtration>("filtration");
  expose<diagram>("diagram");
  expose<format_diagram>("formatDiagram");
  expose<figure>("drawFigure");
  expose<region>("pairRegion");
  expose<pair_under>("pairAt");
  expose<betti>("bettiCurve");
  expose<euler>("eulerCurve");
  expose<tents>("landscape");
  expose<density>("persistenceImage");
  expose<mean_tent>("silhouette");
  expose<entropy>("persistenceEntropy");
  expose<levels_for>("defaultLevels");
  expose<features>("featureVector");
  expose<names>("featureNames");
  expose<distance>("diagramDistance");
  expose<matching>("matchDiagrams");
  expose<matrix>("distanceMatrix");
}

}  // namespace topoprint::js
