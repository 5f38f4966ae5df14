#include "diagrams.hpp"
#include "fingerprint/image_diagram.hpp"
#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/paper/lpot.hpp"
#include "fingerprint/photo/photo.hpp"
#include "fingerprint/resolution.hpp"
#include "matching/paper_methods.hpp"
#include "matching/vortex_methods.hpp"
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

/// What `extract` would record, without searching the image for its fingers again.
PaperRecord record_for(const Template& found, const GrayImage& image, const ExtractOptions& options) {
  require(found.data().checksum == blank_template_of(image).checksum, "the template is of another image");
  require(!options.dpi, "a template's resolution is settled; give dpi to extract");
  const Features main = prepare(found, {&kVortexExtractor}, current_model().data()).captures.front();
  require(main.has({&kVortexExtractor}), "the template was extracted for another method");
  const auto flat = main.capture.kind == CaptureKind::photo ? flatten_finger_photo(image) : std::nullopt;
  return paper_record_of(flat ? flat->print : image, vortex_print(main), options.anchors);
}

Template with_part(const Template& found, Part part) {
  TemplateData data = found.data();
  std::vector<Part>& parts = data.captures.front().parts;
  std::erase_if(parts, [&](const Part& old) { return old.extractor == part.extractor; });
  parts.push_back(std::move(part));
  return Template(std::move(data));
}

val stages(const Argument& image, const Argument& source) {
  const ExtractOptions options = read_extract_options(source);
  const GrayImage gray = read_gray(image);
  const auto found =
      source["template"].given() ? std::optional(read_template(source["template"])) : std::nullopt;
  const PaperRecord record =
      found ? record_for(*found, gray, options)
            : PaperRecord{paper_ridge_map(gray, options.dpi.value_or(kUsualDpi)), options.anchors};
  PaperStages traced;
  const Part part = paper_part(record, options.complex.value_or(current_model().data().complex), &traced);
  return object({{"features", to_js(found ? remembered(with_part(*found, part)) : template_with(gray, part))},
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
