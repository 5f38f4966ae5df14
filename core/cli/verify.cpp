#include "matching/verify.hpp"

#include "input.hpp"
#include "matching/verdict_text.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : MatchArguments {
  std::array<std::string, 2> files;
  std::optional<double> fmr;
};

int run(const Arguments& arguments) {
  const Method& method = find_method(arguments.method);
  validate({.dpi = arguments.dpi});
  const Model model = read_model(arguments.model);
  std::array<Features, 2> features;
  parallel_for(features.size(), {}, "", [&](std::size_t i) {
    features[i] =
        naming(arguments.files[i], [&] { return arguments.extract_file(arguments.files[i], model); });
  });
  const Verdict verdict = verify(features[0], features[1], method, model, arguments.fmr);
  print(arguments.json ? verdict_json(method, verdict) : verdict_text(method, verdict));
  return verdict.match ? kSuccess : kNoMatch;
}

}  // namespace

void add_verify(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = tool.subcommand(
      "verify", "Are two prints of one finger? Exits 0 for a match, 1 for none, 2 on an error",
      "topoprint verify a.tif b.tif --fmr 0.001");
  command.text("A", arguments->files[0], "An image");
  command.text("B", arguments->files[1], "Another");
  command.number("--fmr", arguments->fmr, "The false match rate to accept, as a fraction (default: 0.0001)");
  arguments->add_to(command);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
