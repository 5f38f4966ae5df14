#include "base/parallel.hpp"

#include "input.hpp"
#include "matching/explanation.hpp"
#include "matching/verdict_text.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : MatchArguments {
  std::array<std::string, 2> files;
  std::optional<double> fmr;
  std::string drawing;
  bool details = false;
};

/// A file, and what was extracted from it.
struct Side {
  std::string file;
  Input input;
  Template found;
};

Side read_side(const std::string& file, const Matcher& matcher) {
  return naming(file, [&] {
    Input input = read_input(file);
    Template found = template_of(input, matcher);
    return Side{file, std::move(input), std::move(found)};
  });
}

Explanation::Side explained(const Side& side) {
  return {std::filesystem::path(side.file).filename().string(), side.found,
          std::get_if<GrayImage>(&side.input)};
}

int run(const Arguments& arguments) {
  const bool draws = !arguments.drawing.empty();
  require(!draws || extension_of(arguments.drawing) == "svg", "the name of the drawing must end in .svg");
  const Matcher matcher = arguments.matcher(arguments.fmr);
  std::vector<std::optional<Side>> sides(2);
  parallel_for(sides.size(), {}, "",
               [&](std::size_t i) { sides[i] = read_side(arguments.files[i], matcher); });
  const Side& a = sides[0].value();
  const Side& b = sides[1].value();
  const Verdict verdict = matcher.verify(a.found, b.found);
  Json json = verdict_json(verdict, a.found.captures(), b.found.captures());
  if (draws || arguments.details) {
    require(Explanation::can_explain(verdict),
            "-o and --details show vortices, so they need fingers and the method vortex");
    const Explanation why(verdict, explained(a), explained(b), matcher.options().model);
    if (draws) write_output(arguments.drawing, output_file("", why.svg()).write);
    if (arguments.details) json.update(why.json());
  }
  print(arguments.json || arguments.details ? to_line(json)
                                            : verdict_text(verdict, a.found.captures(), b.found.captures()));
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
  command.text("-o,--out", arguments->drawing,
               "An SVG file to draw the two prints, their paired vortices and their overlay in");
  command.flag("--details", arguments->details,
               "As --json, with the pose, the paired vortices and the evidence");
  arguments->add_to(command);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
