#include "synthetic/iris_strip.hpp"
#include "topoprint/synthetic/print.hpp"
#include "values.hpp"

namespace topoprint::js {
namespace {

SyntheticPrintOptions read_subject(const Argument& source) {
  SyntheticPrintOptions options;
  source["seed"].read_if_given(options.seed);
  source["identity"].read_if_given(options.finger);
  source["impression"].read_if_given(options.impression);
  return options;
}

val print(const Argument& source) {
  SyntheticPrintOptions options = read_subject(source);
  source["pattern"].read_if_given(options.pattern, kPrintPatterns);
  source["width"].read_if_given(options.width);
  source["height"].read_if_given(options.height);
  source["dpi"].read_if_given(options.dpi);
  source["quality"].read_if_given(options.quality);
  if (const Argument pose = source["pose"]; pose.given())
    options.pose = {pose["x"].as<float>(), pose["y"].as<float>(), pose["degrees"].as<float>()};
  return to_js(synthesize_print(options));
}

val strip(const Argument& source) {
  const SyntheticPrintOptions subject = read_subject(source);
  return to_js(synthesize_iris_strip(subject.seed, subject.finger, subject.impression));
}

}  // namespace

EMSCRIPTEN_BINDINGS(synthetic) {
  expose<print>("synthesizePrint");
  expose<strip>("synthesizeIris");
}

}  // namespace topoprint::js
