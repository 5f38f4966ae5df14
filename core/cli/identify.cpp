#include "base/limits.hpp"
#include "input.hpp"
#include "matching/verdict_text.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"

namespace topoprint::cli {
namespace {

/// The features of this many images stay in memory. The rest are extracted again if they are shortlisted.
constexpr std::size_t kKeptFeatures = 1000;

struct Arguments : MatchArguments {
  std::string probe;
  std::string gallery;
  std::optional<double> fmr;
  bool exhaustive = false;
  int top = static_cast<int>(IdentifyOptions().top);
  int threads = 0;
};

int run(const Arguments& arguments) {
  const Method& method = find_method(arguments.method);
  validate({.dpi = arguments.dpi});
  const Model model = read_model(arguments.model);
  const auto names = list_images(arguments.gallery, limits::kGalleryImages);
  const Features probe =
      naming(arguments.probe, [&] { return arguments.extract_file(arguments.probe, model); });

  std::vector<std::shared_ptr<const Features>> kept(
      is_screened(method) && !arguments.exhaustive ? kKeptFeatures : 0);
  std::vector<Failure> failures(names.size());
  const GallerySource gallery = [&](std::size_t index) -> std::shared_ptr<const Features> {
    if (index < kept.size() && kept[index]) return kept[index];
    const std::string path = (std::filesystem::path(arguments.gallery) / names[index]).string();
    try {
      auto features = std::make_shared<const Features>(arguments.extract_file(path, model));
      if (index < kept.size()) kept[index] = features;
      return features;
    } catch (const Error& error) {
      failures[index] = {names[index], error.what()};
      return nullptr;
    }
  };
  const IdentifyOptions options{.top = static_cast<std::size_t>(arguments.top),
                                .fmr = arguments.fmr,
                                .exhaustive = arguments.exhaustive};
  const auto candidates = identify(probe, names.size(), gallery, method, model, options,
                                   execution_with_progress(arguments.threads));

  std::erase_if(failures, [](const Failure& failure) { return failure.file.empty(); });
  if (candidates.empty()) {
    throw Error(ErrorCode::unusable_dataset, arguments.gallery + ": no image is usable, the first being " +
                                                 failures[0].file + ": " + failures[0].cause);
  }
  for (const Failure& failure : failures) warn("skipped " + failure.file + ": " + failure.cause);
  print(arguments.json ? candidates_json(method, candidates, names, failures)
                       : candidates_text(method, candidates, names));
  return candidates.front().verdict.match ? kSuccess : kNoMatch;
}

}  // namespace

void add_identify(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = tool.subcommand(
      "identify", "Rank a folder of prints against a probe. Exits 0 for a match, 1 for no candidate",
      "topoprint identify probe.tif gallery --top 3");
  command.text("PROBE", arguments->probe, "An image");
  command.text("GALLERY_DIR", arguments->gallery, "A folder of images");
  command.whole("--top", arguments->top, 1, limits::kGalleryImages,
                "How many candidates to list (default: 5)");
  command.number("--fmr", arguments->fmr,
                 "The false match rate to accept for the whole search (default: at most 0.01)");
  command.flag("--exhaustive", arguments->exhaustive, "Compare every image in full, with no screening");
  arguments->add_to(command);
  add_threads_option(command, arguments->threads);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
