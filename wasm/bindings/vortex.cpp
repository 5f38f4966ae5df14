#include "fingerprint/vortex/comparison.hpp"
#include "matching/vortex_methods.hpp"
#include "shared.hpp"
#include "topoprint/fingerprint/vortex/compare.hpp"

namespace topoprint::js {
namespace {

val describe_placement(const GridPlacement& placement) {
  return object({{"origin", to_js(placement.origin)}, {"step", placement.step}});
}

val describe_vortex(const Vortex& vortex) {
  return object({{"x", vortex.x},
                 {"y", vortex.y},
                 {"direction", vortex.direction},
                 {"robustness", vortex.robustness},
                 {"weight", vortex.weight}});
}

val stages(const Argument& source, const Argument& options) {
  const GrayImage image = read_gray(source);
  const VortexStages traced =
      trace_vortex_stages(image, {.dpi = read_extract_options(options).dpi},
                          options["finger"].given() ? options["finger"].as<int>() : 0);
  return object({{"features", to_js(template_with(image, vortex_part(traced.print)))},
                 {"dpi", traced.print.dpi},
                 {"period", traced.print.period},
                 {"vortices", array(traced.print.vortices, describe_vortex)},
                 {"placement", describe_placement(traced.placement)},
                 {"contrast", to_js(traced.contrast)},
                 {"flow", to_js(traced.flow)},
                 {"phase", to_js(traced.phase)},
                 {"amplitude", to_js(traced.amplitude)},
                 {"quality", to_js(traced.quality)},
                 {"mask", to_js(traced.mask)}});
}

Features read_capture(const Argument& source, const Argument& index) {
  return read_features(source, kVortexExtractor, index.given() ? index.as<int>() : 0);
}

val stored_print(const Argument& source, const Argument& options) {
  const Features features = read_capture(source, options["capture"]);
  const VortexPrint& print = vortex_print(features);
  const vortex::DrawnWave wave = vortex::draw_wave(print);
  return object({{"dpi", print.dpi},
                 {"period", print.period},
                 {"vortices", array(print.vortices, describe_vortex)},
                 {"placement", describe_placement(wave.placement)},
                 {"phase", to_js(wave.phase)},
                 {"quality", to_js(wave.quality)}});
}

val match(const Argument& a, const Argument& b, const Argument& captures) {
  const VortexMatch result = match_vortex_prints(vortex_print(read_capture(a, captures["captureA"])),
                                                 vortex_print(read_capture(b, captures["captureB"])));
  val evidence = val::object();
  for (std::size_t i = 0; i < kVortexEvidenceCount; ++i)
    evidence.set(std::string(kVortexEvidenceNames[i]), result.evidence[i]);
  const auto describe_pair = [](const VortexPair& pair) {
    return object({{"a", pair.a}, {"b", pair.b}, {"strength", pair.strength}});
  };
  return object({{"aligned", result.aligned},
                 {"negative", result.negative},
                 {"pose", object({{"rotation", result.pose.rotation},
                                  {"scale", result.pose.scale},
                                  {"shift", to_js(result.pose.shift)}})},
                 {"pairs", array(result.pairs, describe_pair)},
                 {"placement", describe_placement(result.placement)},
                 {"warpX", to_js(map_pixels([](Point place) { return place.x; }, result.warp))},
                 {"warpY", to_js(map_pixels([](Point place) { return place.y; }, result.warp))},
                 {"overlap", to_js(result.overlap)},
                 {"coherence", to_js(result.coherence)},
                 {"evidence", evidence}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(vortex) {
  expose<stages>("vortexStages");
  expose<stored_print>("vortexPrint");
  expose<match>("matchVortices");
}

}  // namespace topoprint::js
