#include "fingerprint/image_diagram.hpp"
#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/paper/lpot.hpp"
#include "shared.hpp"

namespace topoprint::js {
namespace {

constexpr std::array<Named<LpotChannels>, 3> kChannels{
    {{"both", LpotChannels::both}, {"ridge", LpotChannels::ridge}, {"valley", LpotChannels::valley}}};

constexpr auto kToJs = [](const auto& value) { return to_js(value); };

val enhance(const Argument& image, const Argument& options) {
  return to_js(enhance_print(image.as<Image>(), read_extract_options(options).dpi));
}

val describe_channel(const PaperChannel& channel) {
  return object({{"distance", to_js(channel.distance)},
                 {"levels", to_js(channel.levels)},
                 {"global", to_js(channel.global)},
                 {"local", array(channel.local, kToJs)}});
}

val stages(const Argument& image, const Argument& source) {
  const ExtractOptions options = read_extract_options(source);
  const Mask ridge_map = paper_ridge_map(read_gray(image), options.dpi.value_or(kUsualDpi));
  const PaperStages traced = trace_paper_stages(
      ridge_map, {.complex = options.complex.value_or(current_model().complex), .anchors = options.anchors});
  Features features;
  add_paper_features(traced, feature::kPaper, features);
  return object({{"features", to_js(features)},
                 {"ridgeMap", to_js(ridge_map)},
                 {"ridgeFraction", traced.ridge_fraction},
                 {"anchors", array(traced.anchors, kToJs)},
                 {"ridge", describe_channel(traced.ridge)},
                 {"valley", describe_channel(traced.valley)},
                 {"betti", typed_array(features.betti)},
                 {"persistenceImage", typed_array(features.persistence_image)},
                 {"topolr", typed_array(features.topolr)}});
}

val patch(const Argument& levels, const Argument& anchor) {
  const PaperPatch cut = paper_patch({.levels = levels.as<Grid<std::uint8_t>>()}, anchor.as<Pixel>());
  return object({{"corner", to_js(cut.corner)}, {"levels", to_js(cut.levels)}});
}

val match(const Argument& a, const Argument& b, const Argument& source) {
  LpotOptions options;
  source["geometryWeight"].read_if_given(options.geometry_weight);
  source["epsilon"].read_if_given(options.epsilon);
  source["dustbinMass"].read_if_given(options.dustbin_mass);
  source["dustbinCost"].read_if_given(options.dustbin_cost);
  source["rounds"].read_if_given(options.rounds);
  source["channels"].read_if_given(options.channels, kChannels);
  source["keepOrder"].read_if_given(options.keep_order);
  const LpotMatch result =
      match_lpot(read_features(a, feature::kLpot).lpot, read_features(b, feature::kLpot).lpot, options);
  return object({{"score", result.score},
                 {"costs", to_js(result.costs)},
                 {"plan", to_js(result.plan)},
                 {"dustbinShare", result.dustbin_share}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(paper) {
  expose<enhance>("enhance");
  expose<stages>("paperStages");
  expose<patch>("paperPatch");
  expose<match>("matchLpot");
}

}  // namespace topoprint::js
