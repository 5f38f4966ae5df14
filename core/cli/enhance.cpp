#include "fingerprint/image_diagram.hpp"
#include "fingerprint/resolution.hpp"
#include "input.hpp"
#include "output.hpp"
#include "shared_options.hpp"

namespace topoprint::cli {
namespace {

struct Arguments {
  std::string image;
  std::string output;
  std::optional<double> dpi;
};

int run(const Arguments& arguments) {
  check_dpi(arguments.dpi);
  const Mask ridges =
      naming(arguments.image, [&] { return enhance_print(read_image(arguments.image), arguments.dpi); });
  write_output(arguments.output, mask_file(arguments.output, ridges).write);
  return kSuccess;
}

}  // namespace

void add_enhance(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      tool.subcommand("enhance", "A print's ridge map at 500 dpi, as the fingerprint paper makes it",
                      "topoprint enhance print.tif -o ridges.png");
  command.text("IMAGE", arguments->image, "A fingerprint");
  command.text("-o,--out", arguments->output, "A PNG or TIFF file, with white ridges on black",
               /*required=*/true);
  add_dpi_option(command, arguments->dpi);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
