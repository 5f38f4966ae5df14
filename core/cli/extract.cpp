#include <tuple>

#include "input.hpp"
#include "matching/judge.hpp"
#include "matching/template_formats.hpp"
#include "output.hpp"
#include "shared_options.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : MatchArguments {
  std::string image;
  std::string output;
};

int run(const Arguments& arguments) {
  const TemplateFormat format = format_by_extension(arguments.output, kTemplateFormats);
  const Matcher matcher = arguments.matcher();
  const Template found = read_template(arguments.image, matcher);
  const Bytes bytes = naming(arguments.image, [&] {
    // A stored template cannot gain the parts of another method.
    if (!arguments.method.empty())
      std::ignore = Judge(method_for(found, matcher), matcher.options().model.data()).prepare(found);
    return format_template(found, format, matcher);
  });
  write_output(arguments.output, [&](const Sink& sink) { sink(std::string(bytes.begin(), bytes.end())); });
  return kSuccess;
}

}  // namespace

void add_extract(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      tool.subcommand("extract", "Store what is measured of a finger or an eye, to match it later",
                      "topoprint extract print.tif -o print.tpt");
  command.text("IMAGE", arguments->image,
               "A print, a photo of a finger or an eye, an iris strip, or a template");
  command.text("-o,--out", arguments->output,
               "A .tpt template; or minutiae for other systems, as .iso or .xyt",
               /*required=*/true);
  arguments->add_to(command, /*with_json=*/false);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
