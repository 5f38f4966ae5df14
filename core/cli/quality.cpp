#include "input.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"
#include "text/json.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : MatchArguments {
  std::vector<std::string> images;
  int threads = 0;
};

int run(const Arguments& arguments) {
  const Matcher matcher = arguments.matcher();
  const auto files = expand_folders(arguments.images);
  std::vector<Quality> qualities(files.size());
  const auto errors = load_each(
      files.size(), [&](std::size_t file) { return read_input(files[file]); },
      execution_with_progress(arguments.threads),
      [&](std::size_t file, const Input& input) {
        qualities[file] = matcher.quality(template_of(input, matcher));
      });

  Json json{{"images", Json::array()}, {"failures", Json::array()}};
  std::string text;
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (errors[file]) {
      json["failures"].push_back({{"file", files[file]}, {"cause", errors[file]->what()}});
      warn(files[file] + ": " + errors[file]->what());
      continue;
    }
    const auto& [kind, score, advice] = qualities[file];
    const std::string kind_name(name_in(kCaptureKinds, kind));
    json["images"].push_back(
        {{"file", files[file]}, {"kind", kind_name}, {"quality", score}, {"advice", advice}});
    text += files[file] + ": " + kind_name + ", quality " + std::to_string(score) + ". " +
            std::string(advice) + "\n";
  }
  print(arguments.json ? to_line(json) : text);
  return json["images"].empty() ? kFailure : kSuccess;
}

}  // namespace

void add_quality(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      tool.subcommand("quality", "Rate fingers and eyes from 0 to 100, with one piece of advice",
                      "topoprint quality prints --json");
  command.list("IMAGE", arguments->images, "Images or templates, or folders of them");
  arguments->add_to(command);
  add_threads_option(command, arguments->threads);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
