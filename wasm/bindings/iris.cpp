#include "iris/capture.hpp"
#include "iris/euler_matcher.hpp"
#include "iris/grid_features.hpp"
#include "matching/iris_methods.hpp"
#include "readings.hpp"
#include "shared.hpp"
#include "study/iris/report.hpp"
#include "synthetic/eye.hpp"
#include "topoprint/topology/digital_homology.hpp"

namespace topoprint::js {
namespace {

/// Any value but 0 is inside.
Mask read_mask(const Argument& mask) {
  return map_pixels([](std::uint8_t value) -> std::uint8_t { return value != 0 ? 1 : 0; }, mask.as<Mask>());
}

IrisGrid read_grid(const Argument& options) {
  return options["grid"].given() ? parse_iris_grid(options["grid"].as<std::string>()) : IrisGrid();
}

val describe(const DigitalHomology& homology) {
  return object({{"simplices", array(homology.simplices)},
                 {"betti0", homology.betti0},
                 {"betti1", homology.betti1},
                 {"euler", homology.euler}});
}

val by_blocks(const Argument& mask) { return describe(digital_homology(read_mask(mask))); }

val by_matrices(const Argument& source) {
  const Mask mask = read_mask(source);
  const auto [homology, ranks] = homology_by_boundary_matrices(mask);
  const DigitalComplex complex = digital_complex(mask);
  val result = describe(homology);
  result.set("ranks", array(ranks));
  result.set("pixels", array(complex.pixels, [](Pixel pixel) { return to_js(pixel); }));
  result.set("complex", array(complex.simplices, [](const auto& simplices) {
               return array(simplices, [](const auto& simplex) { return array(simplex); });
             }));
  return result;
}

val features(const Argument& strip, const Argument& options) {
  const IrisGridFeatures cells = iris_grid_features(strip_of(read_gray(strip)), read_grid(options));
  return object({{"foreground", to_js(cells.foreground)},
                 {"betti0", to_js(cells.betti0)},
                 {"betti1", to_js(cells.betti1)},
                 {"ratio", to_js(cells.ratio)}});
}

val cell(const Argument& foreground, const Argument& row, const Argument& column, const Argument& options) {
  const auto [bounds, mask] =
      iris_cell(read_mask(foreground), read_grid(options), row.as<int>(), column.as<int>());
  return object({{"corner", to_js(Pixel{bounds.x, bounds.y})}, {"mask", to_js(mask)}});
}

val benchmark(const Argument& names, const Argument& images, const Argument& source) {
  IrisExperiment experiment{.grid = read_grid(source)};
  source["classifier"].read_if_given(experiment.classifier, kIrisClassifiers);
  source["runs"].read_if_given(experiment.runs);
  IrisBenchmarkOptions options{.experiments = {experiment}, .model = current_model().data()};
  source["seed"].read_if_given(options.seed);
  const auto strips = images.items();
  const Reading reading =
      read_identities(names.as<std::vector<std::string>>(), read_identity_options(source));
  const Dataset dataset{.files = reading.files, .images = [&](std::size_t file) {
                          return read_gray(strips.at(reading.sources[file]));
                        }};
  const Report report{.summary_json = summary_json(benchmark_iris(dataset, options), {})};
  return parse_json(with_reading(report, reading).summary_json);
}

val describe(const EyeOutlines& outlines) {
  const auto line = [](const std::vector<Point>& points) {
    return array(points, [](Point point) { return to_js(point); });
  };
  return object({{"pupil", line(outlines.pupil)},
                 {"limbus", line(outlines.limbus)},
                 {"upperLid", line(outlines.upper_lid)},
                 {"lowerLid", line(outlines.lower_lid)}});
}

val unwrap(const Argument& photo) {
  const UnwrappedEye eye = find_eye(read_gray(photo));
  return object({{"strip", to_js(masked_strip(eye))},
                 {"mask", to_js(eye.visible)},
                 {"outlines", describe(eye.outlines)}});
}

val stages(const Argument& image) {
  const IrisCapture capture = capture_iris(read_gray(image));
  const EulerMaps maps = euler_maps(capture.texture);
  return object({{"outlines", capture.eye ? describe(capture.eye->outlines) : val::null()},
                 {"strip", to_js(capture.texture.strip)},
                 {"weight", to_js(capture.texture.weight)},
                 {"texture", to_js(capture.texture.texture)},
                 {"levels", array(kEulerLevels)},
                 {"maps", array(maps.levels, [](const Grid<float>& map) { return to_js(map); })},
                 {"mapWeight", to_js(maps.weight)}});
}

val explain(const Argument& a, const Argument& b) {
  const Features first = read_features(a, kIrisExtractor), second = read_features(b, kIrisExtractor);
  const auto [match, sectors, agreement] = explain_euler_match(euler_code_of(first), euler_code_of(second));
  const auto sector_to_js = [](const EulerSector& sector) {
    return object({{"angle", sector.angle},
                   {"turn", sector.turn},
                   {"rise", sector.rise},
                   {"similarity", sector.similarity}});
  };
  return object({{"score", match.score},
                 {"overlap", match.overlap},
                 {"sectors", array(sectors, sector_to_js)},
                 {"agreement", to_js(agreement)}});
}

val draw_eye(const Argument& source) {
  SyntheticEyeOptions options;
  source["seed"].read_if_given(options.seed);
  source["identity"].read_if_given(options.subject);
  source["impression"].read_if_given(options.impression);
  source["openness"].read_if_given(options.openness);
  return to_js(synthesize_eye(options));
}

}  // namespace

EMSCRIPTEN_BINDINGS(iris) {
  expose<by_blocks>("digitalHomology");
  expose<by_matrices>("boundaryHomology");
  expose<features>("irisFeatures");
  expose<cell>("irisCell");
  expose<benchmark>("irisBenchmark");
  expose<unwrap>("unwrapEye");
  expose<stages>("irisStages");
  expose<explain>("matchIrises");
  expose<draw_eye>("synthesizeEye");
}

}  // namespace topoprint::js
