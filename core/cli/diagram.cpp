#include "input.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "topology/diagram_text.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : DiagramArguments {
  std::string image;
  std::string output;
  std::optional<DiagramFormat> format;
};

int run(const Arguments& arguments) {
  const auto format = arguments.format.value_or(format_by_extension(arguments.output, kDiagramFormats));
  const ImageDiagram diagram = naming(arguments.image, [&] {
    return diagram_of(read_image(arguments.image), arguments.filtration, arguments.persistence);
  });
  write_output(arguments.output, [&](const Sink& sink) { write_diagram(diagram, format, sink); });
  return kSuccess;
}

}  // namespace

void add_diagram(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      tool.subcommand("diagram", "The persistence diagram of any image",
                      "topoprint diagram print.tif --filtration ridge --enhance -o diagram.svg");
  command.text("IMAGE", arguments->image, "An image");
  arguments->add_to(command);
  command.choice("--format", arguments->format, kDiagramFormats,
                 "By default, as the output's extension says, or else csv");
  command.text("-o,--out", arguments->output, "A file (default: standard output)");
  command.action(arguments, run);
}

}  // namespace topoprint::cli
