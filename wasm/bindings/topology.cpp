#include "fingerprint/image_diagram.hpp"
#include "shared.hpp"
#include "topology/diagram_text.hpp"
#include "topoprint/topology/distance.hpp"
#include "topoprint/topology/region.hpp"
#include "topoprint/topology/vectorize.hpp"

namespace topoprint::js {
namespace {

template <class T>
val column(const Diagram& diagram, T PersistencePair::* member) {
  std::vector<T> values(diagram.size());
  std::ranges::transform(diagram, values.begin(), std::mem_fn(member));
  return typed_array(values);
}

template <class T>
void read_column(const Argument& source, Diagram& diagram, T PersistencePair::* member) {
  const auto values = source.as<std::vector<T>>();
  source.expect(values.size() == diagram.size(), "as long as birth");
  for (std::size_t i = 0; i < values.size(); ++i) diagram[i].*member = values[i];
}

Diagram read_bars(const Argument& bars) {
  const auto births = bars["birth"].as<std::vector<float>>();
  Diagram diagram(births.size());
  for (std::size_t i = 0; i < births.size(); ++i) diagram[i].birth = births[i];
  read_column(bars["death"], diagram, &PersistencePair::death);
  return diagram;
}

Diagram read_diagram(const Argument& source) {
  Diagram diagram = read_bars(source);
  read_column(source["birthPixel"], diagram, &PersistencePair::birth_pixel);
  read_column(source["deathPixel"], diagram, &PersistencePair::death_pixel);
  return diagram;
}

Diagram read_dimension(const Argument& persistence, const Argument& dimension) {
  return read_diagram(persistence[dimension.as<int>() == 0 ? "h0" : "h1"]);
}

FiltrationOptions read_filtration(const Argument& options) {
  FiltrationOptions filtration;
  options["filtration"].read_if_given(filtration.filtration, kFiltrations);
  options["threshold"].read_if_given(filtration.threshold);
  options["enhance"].read_if_given(filtration.enhance);
  return filtration;
}

PersistenceOptions read_persistence_options(const Argument& source) {
  PersistenceOptions options;
  source["complex"].read_if_given(options.complex, kComplexes);
  source["superlevel"].read_if_given(options.superlevel);
  return options;
}

Levels read_levels(const Argument& source) {
  Levels levels{.low = source["low"].as<double>(), .high = source["high"].as<double>()};
  source["count"].read_if_given(levels.count);
  return levels;
}

val filtration(const Argument& image, const Argument& options) {
  return to_js(filtration_of(image.as<Image>(), read_filtration(options)));
}

val diagram(const Argument& image, const Argument& options) {
  const PersistenceOptions persistence = read_persistence_options(options);
  const ImageDiagram result = diagram_of(image.as<Image>(), read_filtration(options), persistence);
  return object({{"h0", to_js(result.pairs.h0)},
                 {"h1", to_js(result.pairs.h1)},
                 {"width", result.width},
                 {"height", result.height},
                 {"complex", std::string(name_in(kComplexes, persistence.complex))},
                 {"superlevel", persistence.superlevel},
                 {"low", result.range.low},
                 {"high", result.range.high}});
}

val format_diagram(const Argument& persistence, const Argument& format) {
  const ImageDiagram diagram{.pairs = {read_diagram(persistence["h0"]), read_diagram(persistence["h1"])},
                             .width = persistence["width"].as<int>(),
                             .height = persistence["height"].as<int>(),
                             .range = {persistence["low"].as<double>(), persistence["high"].as<double>()}};
  check_image_size(diagram.width, diagram.height);
  std::string text;
  write_diagram(diagram, find_named(kDiagramFormats, format.as<std::string>(), "format").value,
                [&](std::string_view piece) { text += piece; });
  return val(text);
}

val region(const Argument& values, const Argument& persistence, const Argument& dimension,
           const Argument& index) {
  const Diagram pairs = read_dimension(persistence, dimension);
  require(index.as<std::uint64_t>() < pairs.size(), "the diagram has no pair of that index");
  return to_js(pair_region(values.as<Image>(), read_persistence_options(persistence), dimension.as<int>(),
                           pairs[index.as<int>()]));
}

val pair_under(const Argument& values, const Argument& persistence, const Argument& dimension,
               const Argument& level, const Argument& pixel) {
  const auto index = pair_at(values.as<Image>(), read_persistence_options(persistence), dimension.as<int>(),
                             read_dimension(persistence, dimension), pixel.as<Pixel>(), level.as<double>());
  return index ? val(*index) : val::undefined();
}

val betti(const Argument& bars, const Argument& levels) {
  return typed_array(betti_curve(read_bars(bars), read_levels(levels)));
}

val euler(const Argument& persistence, const Argument& levels) {
  return typed_array(
      euler_curve({read_bars(persistence["h0"]), read_bars(persistence["h1"])}, read_levels(levels)));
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

val bottleneck(const Argument& a, const Argument& b) {
  return val(bottleneck_distance(read_bars(a), read_bars(b)));
}

val wasserstein(const Argument& a, const Argument& b, const Argument& order) {
  return val(wasserstein_distance(read_bars(a), read_bars(b), order.as<double>()));
}

}  // namespace

val to_js(const Diagram& diagram) {
  return object({{"birth", column(diagram, &PersistencePair::birth)},
                 {"death", column(diagram, &PersistencePair::death)},
                 {"birthPixel", column(diagram, &PersistencePair::birth_pixel)},
                 {"deathPixel", column(diagram, &PersistencePair::death_pixel)}});
}

EMSCRIPTEN_BINDINGS(topology) {
  expose<filtration>("filtration");
  expose<diagram>("diagram");
  expose<format_diagram>("formatDiagram");
  expose<region>("pairRegion");
  expose<pair_under>("pairAt");
  expose<betti>("bettiCurve");
  expose<euler>("eulerCurve");
  expose<tents>("landscape");
  expose<density>("persistenceImage");
  expose<bottleneck>("bottleneckDistance");
  expose<wasserstein>("wassersteinDistance");
}

}  // namespace topoprint::js
