#include "matching/explanation.hpp"

#include "fingerprint/photo/photo.hpp"
#include "matching/verdict_text.hpp"
#include "matching/vortex_methods.hpp"

namespace topoprint {
namespace {

ComparedPrint compared_print(const Explanation::Side& side, std::size_t capture, const Model& model) {
  const Features features = prepare(side.found, {&kVortexExtractor}, model.data()).captures.at(capture);
  ComparedPrint compared{side.name, vortex_print(features)};
  if (side.image == nullptr) return compared;
  const auto finger =
      features.capture.kind == CaptureKind::photo ? flatten_finger_photo(*side.image) : std::nullopt;
  if (finger)
    compared.picture = features.capture.mirrored ? mirror_image(finger->print) : finger->print;
  else
    compared.picture = *side.image;
  return compared;
}

}  // namespace

bool Explanation::can_explain(const Verdict& verdict) { return verdict.method == vortex_method().name; }

Explanation::Explanation(const Verdict& verdict, const Side& a, const Side& b, const Model& model)
    : a_(compared_print(a, verdict.capture_a, model)),
      b_(compared_print(b, verdict.capture_b, model)),
      match_(match_vortex_prints(a_.print, b_.print)),
      caption_(verdict_text(verdict, a.found.captures(), b.found.captures())) {}

}  // namespace topoprint
