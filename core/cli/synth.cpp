#include <climits>
#include <set>

#include "base/limits.hpp"
#include "base/random.hpp"
#include "input.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "synthetic/eye.hpp"
#include "synthetic/iris_strip.hpp"
#include "synthetic/photo.hpp"
#include "terminal.hpp"
#include "topoprint/synthetic/print.hpp"

namespace topoprint::cli {
namespace {

struct Arguments {
  std::string folder;
  std::string source;
  SyntheticPrintOptions print;
  std::optional<PhotoBackground> background;
  std::optional<double> skin;
  std::optional<double> dpi;
  int width = 0;
  int height = 0;
  std::optional<double> quality;
  int identities = 10;
  int impressions = 8;
  int seed = 0;
  int threads = 0;
  bool iris = false;
  bool eyes = false;
  bool photos = false;
};

/// Prints and photos each have their own default size.
auto sized(auto options, const Arguments& arguments) {
  if (arguments.width > 0) options.width = arguments.width;
  if (arguments.height > 0) options.height = arguments.height;
  return options;
}

SyntheticPhotoOptions photo_options(const Arguments& arguments) {
  return sized(
      SyntheticPhotoOptions{
          .skin = arguments.skin, .background = arguments.background, .quality = arguments.quality},
      arguments);
}

Grid<std::uint8_t> synthesize(const Arguments& arguments, int identity, int impression) {
  if (arguments.iris) return synthesize_iris_strip(arguments.seed, identity, impression);
  if (arguments.eyes)
    return synthesize_eye({static_cast<std::uint64_t>(arguments.seed), identity, impression});
  SyntheticPrintOptions options = arguments.print;
  options.seed = arguments.seed;
  options.finger = identity;
  options.impression = impression;
  if (arguments.photos) return synthesize_photo(options, photo_options(arguments));
  options.dpi = static_cast<float>(arguments.dpi.value_or(options.dpi));
  options.quality = arguments.quality;
  return synthesize_print(sized(options, arguments));
}

/// A photo of each print in a folder, under its own name.
std::vector<OutputFile> photograph(const Arguments& arguments) {
  const auto names = list_images(arguments.source, limits::kFolderImages);
  std::vector<OutputFile> files(names.size());
  parallel_for(names.size(), execution_with_progress(arguments.threads), "Drawing", [&](std::size_t i) {
    const auto path = std::filesystem::path(arguments.source) / names[i];
    const GrayImage print = naming(path, [&] { return to_gray(read_image(path)); });
    SyntheticPhotoOptions options = photo_options(arguments);
    options.seed = hash_values(print.values, arguments.seed);
    std::string name = std::filesystem::path(names[i]).replace_extension("png").generic_string();
    std::ranges::replace(name, '/', '_');
    files[i] = image_file(name, render_photo(print, options));
  });
  std::set<std::string_view> taken;
  for (const OutputFile& file : files) {
    if (taken.insert(file.name).second) continue;
    throw Error(ErrorCode::invalid_argument,
                "two of the prints would give a photo named " + file.name + "; rename one");
  }
  return files;
}

std::vector<OutputFile> invent(const Arguments& arguments) {
  const auto count = static_cast<std::size_t>(arguments.identities) * arguments.impressions;
  if (count > limits::kFolderImages)
    throw Error(ErrorCode::limit_exceeded,
                "synth makes at most " + std::to_string(limits::kFolderImages) + " images");

  std::vector<OutputFile> files(count);
  parallel_for(count, execution_with_progress(arguments.threads), "Drawing", [&](std::size_t i) {
    const int identity = static_cast<int>(i) / arguments.impressions + 1;
    const int impression = static_cast<int>(i) % arguments.impressions + 1;
    files[i] = image_file(std::to_string(identity) + "_" + std::to_string(impression) + ".png",
                          synthesize(arguments, identity, impression));
  });
  return files;
}

int run(const Arguments& arguments) {
  require(int{arguments.photos} + int{arguments.iris} + int{arguments.eyes} <= 1,
          "choose one of --photos, --eyes and --iris");
  require(arguments.photos || (!arguments.skin && !arguments.background && arguments.source.empty()),
          "--skin, --background and --from need --photos");
  const bool shapes_a_finger =
      arguments.width > 0 || arguments.height > 0 || arguments.quality || arguments.print.pattern;
  require(!shapes_a_finger || !(arguments.eyes || arguments.iris),
          "--width, --height, --quality and --pattern are for prints and photos");
  require(!arguments.dpi || !(arguments.eyes || arguments.iris || arguments.photos), "--dpi is for prints");
  check_output_folder(arguments.folder);
  const auto files = arguments.source.empty() ? invent(arguments) : photograph(arguments);
  check_holds_no_other_images(arguments.folder, files);
  write_files(arguments.folder, files);
  print("Wrote " + counted(files.size(), "synthetic image") + " to " + arguments.folder + "\n");
  return kSuccess;
}

}  // namespace

void add_synth(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      tool.subcommand("synth", "Draw fingerprints, finger photos, eyes or iris strips that belong to nobody",
                      "topoprint synth prints --identities 10 --impressions 8");
  command.text("DIR,-o,--out", arguments->folder, "A folder for the files IDENTITY_IMPRESSION.png");
  command.whole("--identities,--fingers", arguments->identities, 1, limits::kFolderImages,
                "How many fingers or eyes (default: 10)");
  command.whole("--impressions", arguments->impressions, 1, 1000, "Images of each (default: 8)");
  command.whole("--seed", arguments->seed, 0, INT_MAX, "Chooses the population (default: 0)");
  command.flag("--eyes", arguments->eyes, "Photos of eyes, 320x240, instead of prints");
  command.flag("--iris", arguments->iris, "Iris strips of 432x48 instead of prints");
  command.flag("--photos", arguments->photos,
               "Simulated phone photos of the same fingers, instead of prints");
  command.text("--from", arguments->source, "A folder of 500 dpi prints to make the photos from");
  command.choice("--background", arguments->background, kPhotoBackgrounds,
                 "Of every photo (default: drawn for each)");
  command.number("--skin", arguments->skin, "Of every photo, from 0 (palest) to 1 (default: drawn)");
  command.choice("--pattern", arguments->print.pattern, kPrintPatterns,
                 "Of every print (default: drawn for each finger)");
  command.number("--quality", arguments->quality,
                 "Of every print or photo, from 0 to 1 (default: drawn for each impression)");
  command.whole("--width", arguments->width, 1, 8192, "In pixels (default: 300, or 720 for a photo)");
  command.whole("--height", arguments->height, 1, 8192, "In pixels (default: 300, or 960 for a photo)");
  add_dpi_option(command, arguments->dpi);
  add_threads_option(command, arguments->threads);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
