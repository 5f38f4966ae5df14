#include "topoprint/topology/distance.hpp"

#include <algorithm>
#include <cmath>

#include "arrays.hpp"
#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "input.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"
#include "topology/array_values.hpp"
#include "topology/checks.hpp"
#include "topology/diagram_reader.hpp"
#include "topology/distance/distance_text.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::cli {
namespace {

constexpr int kAllDimensions = -1;

struct Arguments : DiagramArguments {
  std::vector<std::string> inputs;
  DistanceOptions distance;
  std::optional<double> order, relative_error;
  int dimension = kAllDimensions;
  bool matching = false, json = false;
  std::string output;
  std::optional<DistanceFormat> format;
  int threads = 0;
};

struct Source : DiagramFile {
  bool is_text = false;
  bool is_single_precision = false;
};

Source read_source(const std::string& file, const Arguments& arguments, const PersistenceOptions& options) {
  const auto bytes = read_bytes(file);
  if (!has_image_signature(bytes)) {
    Source source{read_diagram(store::text_of(bytes)), true};
    if (options.min_persistence > 0) keep_longer_than(options.min_persistence, source.pairs);
    return source;
  }
  const Array array = decode_array(bytes);
  require(array.shape.width != 2 || array.shape.height <= 2 || array.shape.axes != 2 || bytes[1] != 'N',
          "an array of two columns may be an image or a diagram; save a diagram as text, with numpy.savetxt");
  const bool single = fits_floats(array) || arguments.filtration.filtration != Filtration::gray;
  return {{persistence_of(array, arguments.filtration, options)}, false, single};
}

std::vector<Persistence> read_all(const std::vector<std::string>& files, const Arguments& arguments,
                                  const Execution& execution) {
  const LoadedOptions options(arguments);
  std::vector<Source> sources(files.size());
  parallel_for(files.size(), execution, "Reading", [&](std::size_t i) {
    sources[i] = naming(files[i], [&] { return read_source(files[i], arguments, options); });
  });
  const bool beside_floats = std::ranges::any_of(sources, &Source::is_single_precision);
  const bool any_dimensions = std::ranges::any_of(sources, &Source::has_dimensions);
  std::vector<Persistence> all;
  for (Source& source : sources) {
    if (!source.has_dimensions && arguments.dimension != kAllDimensions) {
      std::swap(source.pairs.h0, source.pairs[arguments.dimension]);
    } else if (!source.has_dimensions && any_dimensions) {
      throw Error(ErrorCode::invalid_argument,
                  files[all.size()] + ": the file does not say of which dimension its pairs are; give --dim");
    }
    if (source.is_text && beside_floats) restore_floats(source.pairs);
    all.push_back(std::move(source.pairs));
  }
  return all;
}

DistanceOptions distance_options(const Arguments& arguments) {
  DistanceOptions options = arguments.distance;
  require(options.metric == DiagramMetric::wasserstein || (!arguments.order && !arguments.relative_error),
          "--order and --relative-error are for --metric wasserstein");
  options.order = arguments.order.value_or(options.order);
  options.relative_error = arguments.relative_error.value_or(options.relative_error);
  return options;
}

int run(const Arguments& arguments) {
  const DistanceOptions options = distance_options(arguments);
  const auto format = arguments.json     ? DistanceFormat::json
                      : arguments.format ? *arguments.format
                                         : format_by_extension(arguments.output, kDistanceFormats);
  if (!arguments.output.empty()) check_output_file(arguments.output);
  const std::vector<std::string> files = expand_folders(arguments.inputs);
  require(files.size() >= 2, "give at least two images or diagram files");
  require(files.size() == 2 || !arguments.matching, "--matching is for two inputs");
  require_at_most(files.size(), limits::kBenchmarkImages, "inputs");
  const Execution execution = execution_with_progress(arguments.threads);
  const std::vector<Persistence> all = read_all(files, arguments, execution);
  const auto dimension =
      arguments.dimension == kAllDimensions ? std::nullopt : std::optional(arguments.dimension);

  bool infinite = false;
  if (files.size() == 2) {
    const Comparison comparison =
        compare_pairs(all[0], all[1], dimension, options, arguments.matching, execution);
    infinite = std::isinf(comparison.distance);
    write_output(arguments.output,
                 [&](const Sink& sink) { write_comparison(comparison, all[0], all[1], format, sink); });
  } else {
    const Grid<double> matrix = distance_matrix(all, dimension, options, execution);
    infinite = std::isinf(std::ranges::max(matrix.values));
    write_output(arguments.output,
                 [&](const Sink& sink) { write_distances(matrix, files, options, format, sink); });
  }
  if (infinite)
    warn(
        "a distance is infinite because the diagrams differ in their pairs that never die; check --dim, "
        "--superlevel and the masks");
  return kSuccess;
}

}  // namespace

void add_distance(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  DistanceOptions& distance = arguments->distance;
  Command command = tool.subcommand("distance", "The distance between two diagrams, or a matrix for more",
                                    "topoprint distance a.png b.png --metric wasserstein --dim 1");
  command.list("INPUT", arguments->inputs, "Images, arrays or diagram files; or folders of images");
  command.choice("--metric", distance.metric, kDiagramMetrics, "The distance (default: bottleneck)");
  command.whole("--dim", arguments->dimension, 0, 2, "Only this dimension (default: all together)");
  command.choice("--ground", distance.ground, kGroundMetrics, "The length of a step (default: max)");
  command.number("--order", arguments->order, "Of the Wasserstein distance (default: 1)");
  command.number("--relative-error", arguments->relative_error,
                 "Lets it be too high by this share, such as 0.01, to save time");
  command.whole("--directions", distance.directions, 1, 10'000,
                "Of the sliced distance (default: " + std::to_string(distance.directions) + ")");
  command.flag("--matching", arguments->matching, "Give the matching itself, one step a line");
  arguments->add_to(command);
  command.choice("--format", arguments->format, kDistanceFormats,
                 "By default, as the output's extension says, or else csv");
  command.flag("--json", arguments->json, "The same as --format json");
  command.text("-o,--out", arguments->output, "A file (default: standard output)");
  add_threads_option(command, arguments->threads);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
