#include "matching/feature_bytes.hpp"
#include "matching/model_json.hpp"
#include "matching/verify.hpp"
#include "shared.hpp"

namespace topoprint::js {
namespace {

std::optional<Model> given_model;

val use_model(const Argument& text) {
  given_model = parse_model(text.as<std::string>());
  return val::undefined();
}

val describe(const Method& method) {
  val row = object({{"name", std::string(method.name)},
                    {"description", std::string(method.description)},
                    {"group", std::string(name_in(kMethodGroups, method.group))},
                    {"trained", method.fit != nullptr}});
  if (!current_model().methods.contains(method.name)) return row;
  const auto& [parameters, calibration, histogram, held_out] = current_model().fitted(method.name);
  row.set("histogram", object({{"low", histogram.low},
                               {"high", histogram.high},
                               {"genuine", array(histogram.genuine)},
                               {"impostor", array(histogram.impostor)}}));
  row.set("fmrFloor", calibration.floor());
  row.set("threshold", calibration.threshold_for(default_fmr(calibration)));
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

val extract_features(const Argument& image, const Argument& options) {
  const FeatureSet needs = needs_of(select_methods(options["methods"].as<std::vector<std::string>>(), false));
  return to_js(extract(read_gray(image), needs, current_model(), read_extract_options(options)));
}

const Method& read_method(const Argument& options) {
  return options["method"].given() ? find_method(options["method"].as<std::string>()) : all_methods().front();
}

val describe_verdict(const Verdict& verdict) {
  return object({{"score", verdict.score},
                 {"fmr", verdict.fmr},
                 {"atFloor", verdict.at_floor},
                 {"threshold", verdict.threshold},
                 {"match", verdict.match}});
}

val verify_pair(const Argument& a, const Argument& b, const Argument& options) {
  const Method& method = read_method(options);
  std::optional<double> fmr;
  options["fmr"].read_if_given(fmr);
  const Verdict verdict = verify(read_features(a), read_features(b), method, current_model(), fmr);
  val result = describe_verdict(verdict);
  result.set("checkResolution", verdict.check_resolution);
  result.set("method", std::string(method.name));
  return result;
}

val search(const Argument& probe, const Argument& gallery, const Argument& source) {
  IdentifyOptions options;
  if (source["top"].given()) options.top = std::max(0, source["top"].as<int>());
  source["fmr"].read_if_given(options.fmr);
  source["exhaustive"].read_if_given(options.exhaustive);
  const auto entries = gallery.items();
  const auto load = [&](std::size_t index) {
    return std::make_shared<const Features>(read_features(entries[index]));
  };
  return array(
      identify(read_features(probe), entries.size(), load, read_method(source), current_model(), options),
      [](const Candidate& candidate) {
        val result = describe_verdict(candidate.verdict);
        result.set("index", candidate.index);
        return result;
      });
}

}  // namespace

const Model& current_model() { return given_model ? *given_model : builtin_model(); }

val to_js(const Features& features) {
  return object({{"featureBytes", typed_array(feature_bytes(features))}});
}

Features read_features(const Argument& features, FeatureSet needs) {
  Features parsed = parse_feature_bytes(features["featureBytes"].as<std::vector<std::uint8_t>>());
  require(parsed.has(needs), "these features were extracted for another method");
  return parsed;
}

ExtractOptions read_extract_options(const Argument& options) {
  ExtractOptions extraction;
  options["dpi"].read_if_given(extraction.dpi);
  options["complex"].read_if_given(extraction.complex, kComplexes);
  options["anchors"].read_if_given(extraction.anchors);
  validate(extraction);
  return extraction;
}

EMSCRIPTEN_BINDINGS(matching) {
  expose<use_model>("useModel");
  expose<methods>("methods");
  expose<extract_features>("extract");
  expose<verify_pair>("verify");
  expose<search>("identify");
}

}  // namespace topoprint::js
