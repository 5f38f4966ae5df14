#include "base/parallel.hpp"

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
  const Matcher matcher = arguments.matcher(arguments.fmr);
  std::array<std::optional<Template>, 2> found;
  parallel_for(found.size(), {}, "",
               [&](std::size_t i) { found[i] = read_template(arguments.files[i], matcher); });
  const Verdict verdict = matcher.verify(*found[0], *found[1]);
  const auto a = found[0]->captures();
  const auto b = found[1]->captures();
  print(arguments.json ? to_line(verdict_json(verdict, a, b)) : verdict_text(verdict, a, b));
  return verdict.match ? kSuccess : kNoMatch;
}

}  // namespace

void add_verify(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = tool.subcommand(
      "verify", "Do two images show one finger, or one eye? Exits 0 for a match, 1 for none, 2 on an error",
      "topoprint verify a.tif b.tif --fmr 0.001");
  command.text("A", arguments->files[0],
               "A print, a photo of a finger or an eye, an iris strip, or a template");
  command.text("B", arguments->files[1], "Another");
  command.number("--fmr", arguments->fmr, "The false match rate to accept, as a fraction (default: 0.0001)");
  arguments->add_to(command);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
