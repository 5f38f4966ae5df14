#include <climits>

#include "base/limits.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "synthetic/iris_strip.hpp"
#include "terminal.hpp"
#include "topoprint/synthetic/print.hpp"

namespace topoprint::cli {
namespace {

struct Arguments {
  std::string folder;
  SyntheticPrintOptions print;
  std::optional<double> dpi;
  std::optional<double> quality;
  int identities = 10;
  int impressions = 8;
  int seed = 0;
  int threads = 0;
  bool iris = false;
};

Grid<std::uint8_t> synthesize(const Arguments& arguments, int identity, int impression) {
  if (arguments.iris) return synthesize_iris_strip(arguments.seed, identity, impression);
  SyntheticPrintOptions options = arguments.print;
  options.seed = arguments.seed;
  options.finger = identity;
  options.impression = impression;
  options.dpi = static_cast<float>(arguments.dpi.value_or(options.dpi));
  options.quality = arguments.quality;
  return synthesize_print(options);
}

int run(const Arguments& arguments) {
  const auto count = static_cast<std::size_t>(arguments.identities) * arguments.impressions;
  if (count > limits::kFolderImages)
    throw Error(ErrorCode::limit_exceeded,
                "synth makes at most " + std::to_string(limits::kFolderImages) + " images");
  check_output_folder(arguments.folder);
  std::vector<OutputFile> files(count);
  parallel_for(count, execution_with_progress(arguments.threads), "Drawing", [&](std::size_t i) {
    const int identity = static_cast<int>(i) / arguments.impressions + 1;
    const int impression = static_cast<int>(i) % arguments.impressions + 1;
    files[i] = png_file(std::to_string(identity) + "_" + std::to_string(impression) + ".png",
                        synthesize(arguments, identity, impression));
  });
  write_files(arguments.folder, files);
  print("Wrote " + std::to_string(count) + " synthetic images to " + arguments.folder + "\n");
  return kSuccess;
}

}  // namespace

void add_synth(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = tool.subcommand("synth", "Draw fingerprints or iris strips that belong to nobody",
                                    "topoprint synth prints --identities 10 --impressions 8");
  command.text("DIR,-o,--out", arguments->folder, "A folder for the files IDENTITY_IMPRESSION.png");
  command.whole("--identities,--fingers", arguments->identities, 1, limits::kFolderImages,
                "How many fingers or eyes (default: 10)");
  command.whole("--impressions", arguments->impressions, 1, 1000, "Images of each (default: 8)");
  command.whole("--seed", arguments->seed, 0, INT_MAX, "Chooses the population (default: 0)");
  command.flag("--iris", arguments->iris, "Iris strips of 432x48 instead of prints");
  command.choice("--pattern", arguments->print.pattern, kPrintPatterns,
                 "Of every print (default: drawn for each finger)");
  command.number("--quality", arguments->quality,
                 "Of every print, from 0 to 1 (default: drawn for each impression)");
  command.whole("--width", arguments->print.width, 1, 8192, "Of a print, in pixels (default: 300)");
  command.whole("--height", arguments->print.height, 1, 8192, "Of a print, in pixels (default: 300)");
  add_dpi_option(command, arguments->dpi);
  add_threads_option(command, arguments->threads);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
