#include "synthetic/iris_strip.hpp"
#include "synthetic/photo.hpp"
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

std::optional<PrintPose> read_pose(const Argument& pose) {
  if (!pose.given()) return std::nullopt;
  return PrintPose{pose["x"].as<float>(), pose["y"].as<float>(), pose["degrees"].as<float>()};
}

val print(const Argument& source) {
  SyntheticPrintOptions options = read_subject(source);
  source["pattern"].read_if_given(options.pattern, kPrintPatterns);
  source["width"].read_if_given(options.width);
  source["height"].read_if_given(options.height);
  source["dpi"].read_if_given(options.dpi);
  source["quality"].read_if_given(options.quality);
  options.pose = read_pose(source["pose"]);
  return to_js(synthesize_print(options));
}

val photo(const Argument& source) {
  SyntheticPrintOptions finger = read_subject(source);
  source["pattern"].read_if_given(finger.pattern, kPrintPatterns);
  SyntheticPhotoOptions options{.pose = read_pose(source["pose"])};
  source["width"].read_if_given(options.width);
  source["height"].read_if_given(options.height);
  source["skin"].read_if_given(options.skin);
  source["background"].read_if_given(options.background, kPhotoBackgrounds);
  source["size"].read_if_given(options.size);
  source["quality"].read_if_given(options.quality);
  source["frontCamera"].read_if_given(options.front_camera);
  return to_js(synthesize_photo(finger, options));
}

val strip(const Argument& source) {
  const SyntheticPrintOptions subject = read_subject(source);
  return to_js(synthesize_iris_strip(subject.seed, subject.finger, subject.impression));
}

}  // namespace

EMSCRIPTEN_BINDINGS(synthetic) {
  expose<print>("synthesizePrint");
  expose<photo>("synthesizePhoto");
  expose<strip>("synthesizeIris");
}

}  // namespace topoprint::js
