#include "arrays.hpp"
#include "input.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "topology/figures.hpp"

namespace topoprint::cli {
namespace {

constexpr int kUnset = -1;

struct Arguments : DiagramArguments {
  std::string image;
  std::string output;
  std::optional<DiagramFormat> format;
  std::optional<Figure> figure;
  std::string title = "\n";  ///< Stands for none given, since an empty one may be.
  std::string unit;
  int width = kUnset, height = kUnset, dimension = kUnset;
  int threads = 0;
};

std::optional<int> if_set(int value) { return value == kUnset ? std::nullopt : std::optional(value); }

int run(const Arguments& arguments) {
  FigureOptions figure{.figure = arguments.figure.value_or(Figure::diagram),
                       .width = if_set(arguments.width),
                       .height = if_set(arguments.height),
                       .dimension = if_set(arguments.dimension),
                       .superlevel = arguments.persistence.superlevel,
                       .unit = arguments.unit};
  if (arguments.title != Arguments().title) figure.title = arguments.title;
  const bool draws =
      arguments.figure || figure.title || figure.width || figure.height || !figure.unit.empty();
  const auto format = arguments.format ? *arguments.format
                      : draws && arguments.output.empty()
                          ? DiagramFormat::svg
                          : format_by_extension(arguments.output, kDiagramFormats);
  require(!draws || format == DiagramFormat::svg,
          "--figure, --title, --unit, --width and --height are for an svg file");
  require(figure.figure != Figure::euler || !figure.dimension,
          "the Euler curve is of all dimensions; leave out --dim");
  if (!arguments.output.empty()) check_output_file(arguments.output);

  LoadedOptions options(arguments);
  if (figure.dimension) {
    options.components = *figure.dimension == 0;
    options.loops = *figure.dimension == 1;
    options.voids = *figure.dimension == 2;
  }
  const ImageDiagram diagram = naming(arguments.image, [&] {
    return diagram_of(read_array(arguments.image), arguments.filtration, options,
                      {.threads = static_cast<unsigned>(arguments.threads)});
  });
  figure.range = diagram.range;
  write_output(arguments.output, [&](const Sink& sink) {
    format == DiagramFormat::svg ? sink(draw_figure(diagram.pairs, figure))
                                 : write_diagram(diagram, format, sink);
  });
  return kSuccess;
}

}  // namespace

void add_diagram(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      tool.subcommand("diagram", "The persistence diagram of any image or volume",
                      "topoprint diagram print.tif --filtration ridge --enhance -o diagram.svg");
  command.text("IMAGE", arguments->image, "An image, a TIFF stack or an .npy array");
  arguments->add_to(command);
  command.whole("--dim", arguments->dimension, 0, 2, "Only this dimension");
  command.choice("--format", arguments->format, kDiagramFormats,
                 "By default, as the output's extension says, or else csv");
  command.choice("--figure", arguments->figure, kFigures, "What an svg file shows (default: diagram)");
  command.text("--title", arguments->title, "Of the figure; may be empty");
  command.text("--unit", arguments->unit, "Of the values, for the figure's axes");
  command.whole("--width", arguments->width, kLeastFigureSide, kMostFigureSide, "Of the figure, in pixels");
  command.whole("--height", arguments->height, kLeastFigureSide, kMostFigureSide, "Of the figure, in pixels");
  command.text("-o,--out", arguments->output, "A file (default: standard output)");
  add_threads_option(command, arguments->threads);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
