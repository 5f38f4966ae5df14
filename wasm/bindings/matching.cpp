#include "fingerprint/resolution.hpp"
#include "matching/judge.hpp"
#include "shared.hpp"

namespace topoprint::js {
namespace {

std::optional<Model> given_model;

val use_model(const Argument& text) {
  given_model = Model::from_json(text.as<std::string>());
  return val::undefined();
}

val describe(const Method& method) {
  val row = object({{"name", std::string(method.name)},
                    {"description", std::string(method.description)},
                    {"group", std::string(name_in(kMethodGroups, method.group))},
                    {"trained", method.fit != nullptr}});
  if (!current_model().data().methods.contains(method.name)) return row;
  const auto& [parameters, calibration, histogram, held_out] = current_model().data().fitted(method.name);
  row.set("histogram", object({{"low", histogram.low},
                               {"high", histogram.high},
                               {"genuine", array(histogram.genuine)},
                               {"impostor", array(histogram.impostor)}}));
  row.set("fmrFloor", calibration.floor());
  row.set("threshold", calibration.score_at(default_fmr(calibration)));
  if (held_out.empty()) return row;
  const auto mean = [&sets = held_out](double HeldOutResult::* figure) {
    double sum = 0;
    for (const HeldOutResult& set : sets) sum += set.*figure;
    return sum / static_cast<double>(sets.size());
  };
  row.set("heldOut", object({{"sets", held_out.size()},
                             {"eer", mean(&HeldOutResult::eer)},
                             {"fmr1000", mean(&HeldOutResult::fmr1000)}}));
  return row;
}

val methods() { return array(all_methods(), describe); }

val extract(const Argument& source, const Argument& options) {
  const Input input = read_input(source);
  if (const auto* stored = std::get_if<Template>(&input)) return to_js(*stored);
  std::vector<std::string> names;
  options["methods"].read_if_given(names);
  return to_js(extract_template(std::get<GrayImage>(input), select_methods(names, false),
                                current_model().data(), read_extract_options(options)));
}

val captures(const Argument& source, const Argument& options) {
  return array(template_of(read_input(source), read_matcher(options)).captures(), [](const Capture& capture) {
    return object({{"kind", std::string(name_in(kCaptureKinds, capture.kind))},
                   {"mirrored", capture.mirrored},
                   {"corner", to_js(capture.corner)},
                   {"width", capture.width},
                   {"height", capture.height}});
  });
}

val quality(const Argument& source, const Argument& options) {
  const Matcher matcher = read_matcher(options);
  const auto [kind, score, advice] = matcher.quality(template_of(read_input(source), matcher));
  return object({{"kind", std::string(name_in(kCaptureKinds, kind))},
                 {"quality", score},
                 {"advice", std::string(advice)}});
}

val method_for_input(const Argument& source) {
  return val(std::string(default_method(modality_of(read_input(source))).name));
}

val verify(const Argument& a, const Argument& b, const Argument& options) {
  const Matcher matcher = read_matcher(options);
  const Template first = template_of(read_input(a), matcher);
  return to_js(matcher.verify(first, template_of(read_input(b), matcher)));
}

}  // namespace

const Model& current_model() { return given_model ? *given_model : given_model.emplace(); }

val to_js(const Verdict& verdict) {
  return object({{"method", std::string(verdict.method)},
                 {"decision", std::string(name_in(kDecisions, verdict.decision))},
                 {"match", verdict.match},
                 {"reason", std::string(verdict.reason)},
                 {"score", verdict.score},
                 {"fmr", verdict.fmr},
                 {"atFloor", verdict.at_floor},
                 {"threshold", verdict.accepted_fmr},
                 {"simulated", verdict.simulated},
                 {"tries", verdict.tries},
                 {"captureA", verdict.capture_a},
                 {"captureB", verdict.capture_b},
                 {"checkResolution", verdict.check_resolution}});
}

Matcher read_matcher(const Argument& source) {
  MatcherOptions options{.model = current_model()};
  source["method"].read_if_given(options.method);
  source["fmr"].read_if_given(options.fmr);
  source["dpi"].read_if_given(options.dpi);
  return Matcher(std::move(options));
}

ExtractOptions read_extract_options(const Argument& options) {
  ExtractOptions extraction;
  options["dpi"].read_if_given(extraction.dpi);
  options["complex"].read_if_given(extraction.complex, kComplexes);
  options["anchors"].read_if_given(extraction.anchors);
  check_dpi(extraction.dpi);
  return extraction;
}

EMSCRIPTEN_BINDINGS(matching) {
  expose<use_model>("useModel");
  expose<methods>("methods");
  expose<extract>("extract");
  expose<captures>("captures");
  expose<quality>("quality");
  expose<method_for_input>("methodFor");
  expose<verify>("verify");
}

}  // namespace topoprint::js
