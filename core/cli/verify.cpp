#include "base/parallel.hpp"

#include "fingerprint/match_report.hpp"
#include "fingerprint/photo/photo.hpp"
#include "input.hpp"
#include "matching/verdict_text.hpp"
#include "matching/vortex_methods.hpp"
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

ComparedPrint compared_print(const Side& side, std::size_t index, const Matcher& matcher) {
  const Features features =
      prepare(side.found, {&kVortexExtractor}, matcher.options().model.data()).captures.at(index);
  ComparedPrint compared{std::filesystem::path(side.file).filename().string(), vortex_print(features)};
  const auto* image = std::get_if<GrayImage>(&side.input);
  if (image == nullptr) return compared;
  const auto finger =
      features.capture.kind == CaptureKind::photo ? flatten_finger_photo(*image) : std::nullopt;
  if (finger)
    compared.picture = features.capture.mirrored ? mirror_image(finger->print) : finger->print;
  else
    compared.picture = *image;
  return compared;
}

/// Writes the drawing if one was asked for, and returns the details.
Json explain(const Arguments& arguments, const Matcher& matcher, const Side& first, const Side& second,
             const Verdict& verdict, const std::string& caption) {
  require(verdict.method == "vortex",
          "-o and --details show vortices, so they need fingers and the method vortex");
  const ComparedPrint a = compared_print(first, verdict.capture_a, matcher);
  const ComparedPrint b = compared_print(second, verdict.capture_b, matcher);
  const VortexMatch match = match_vortex_prints(a.print, b.print);
  if (!arguments.drawing.empty())
    write_output(arguments.drawing, [&](const Sink& sink) { sink(match_svg(a, b, match, caption)); });
  return match_json(a.print, b.print, match);
}

int run(const Arguments& arguments) {
  const bool draws = !arguments.drawing.empty();
  require(!draws || lower_case(arguments.drawing).ends_with(".svg"),
          "the name of the drawing must end in .svg");
  const Matcher matcher = arguments.matcher(arguments.fmr);
  std::vector<std::optional<Side>> sides(2);
  parallel_for(sides.size(), {}, "",
               [&](std::size_t i) { sides[i] = read_side(arguments.files[i], matcher); });
  const Side& a = sides[0].value();
  const Side& b = sides[1].value();
  const Verdict verdict = matcher.verify(a.found, b.found);
  const std::string text = verdict_text(verdict, a.found.captures(), b.found.captures());
  Json json = verdict_json(verdict, a.found.captures(), b.found.captures());
  if (draws || arguments.details) {
    const Json details = explain(arguments, matcher, a, b, verdict, text);
    if (arguments.details) json.update(details);
  }
  print(arguments.json || arguments.details ? to_line(json) : text);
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
