#include "diagrams.hpp"
#include "fingerprint/image_diagram.hpp"
#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/paper/lpot.hpp"
#include "fingerprint/resolution.hpp"
#include "matching/paper_methods.hpp"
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
                 {"global", columns<float>(channel.global)},
                 {"local", array(channel.local, columns<float>)}});
}

val stages(const Argument& image, const Argument& source) {
  const ExtractOptions options = read_extract_options(source);
  const GrayImage gray = read_gray(image);
  const PaperRecord record{paper_ridge_map(gray, options.dpi.value_or(kUsualDpi)), options.anchors};
  PaperStages traced;
  const Part part = paper_part(record, options.complex.value_or(current_model().data().complex), &traced);
  return object({{"features", to_js(template_with(gray, part))},
                 {"ridgeMap", to_js(record.ridge_map)},
                 {"ridgeFraction", traced.ridge_fraction},
                 {"anchors", array(traced.anchors, kToJs)},
                 {"ridge", describe_channel(traced.ridge)},
                 {"valley", describe_channel(traced.valley)},
                 {"betti", typed_array(betti_vector(traced))},
                 {"persistenceImage", typed_array(persistence_image_vector(traced))},
                 {"topolr", typed_array(topolr_vector(traced))}});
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
  const LpotMatch result = match_lpot(paper_features(read_features(a, kPaperExtractor)).lpot,
                                      paper_features(read_features(b, kPaperExtractor)).lpot, options);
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
