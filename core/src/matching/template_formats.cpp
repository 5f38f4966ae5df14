#include "matching/template_formats.hpp"

#include "fingerprint/vortex/minutiae.hpp"
#include "matching/vortex_methods.hpp"

namespace topoprint {

Bytes format_template(const Template& found, TemplateFormat format, const Matcher& matcher) {
  if (format == TemplateFormat::tpt) return found.to_bytes();
  const Specimen specimen = prepare(found, {&kVortexExtractor}, matcher.options().model.data());
  require(specimen.has({&kVortexExtractor}), "only a finger has minutiae; write a .tpt file instead");
  const Features& main = specimen.captures.front();
  const VortexPrint& print = vortex_print(main);
  MinutiaeSource source{print, found.data().width, found.data().height, matcher.quality(found).score};
  if (main.capture.kind == CaptureKind::photo) {  // Its places are on the flattened print.
    const Point far = print.wave_placement.to_image(
        {static_cast<float>(print.wave.width), static_cast<float>(print.wave.height)});
    source.width = std::max(1, static_cast<int>(far.x));
    source.height = std::max(1, static_cast<int>(far.y));
  }
  return format == TemplateFormat::iso ? iso_minutiae(source) : xyt_minutiae(source);
}

}  // namespace topoprint
