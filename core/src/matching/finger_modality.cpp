#include "fingerprint/capture.hpp"
#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/resolution.hpp"
#include "matching/paper_methods.hpp"
#include "matching/print_quality.hpp"
#include "matching/vortex_methods.hpp"

namespace topoprint {
namespace {

MeasuredCapture describe(FingerCapture& finger) {
  auto& [print, corner, width, height] = finger.found;
  const CaptureKind kind = finger.flattened ? CaptureKind::photo : CaptureKind::scan;
  return {.capture = {kind, finger.mirrored, corner, width, height},
          .parts = {vortex_part(std::move(print))}};
}

/// The paper knows of one finger to an image, so it describes the main one.
Part paper_part_of(const ExtractionRequest& request, const FingerCapture* main) {
  const bool flattened = main != nullptr && main->flattened;
  // A benchmark takes the resolution as stated, as the paper does.
  const bool measured = main != nullptr && (request.failures == nullptr || flattened);
  const double dpi = measured ? main->found.print.dpi : request.options.dpi.value_or(kUsualDpi);
  return paper_part({.ridge_map = paper_ridge_map(flattened ? *main->flattened : request.image, dpi),
                     .anchors = request.options.anchors,
                     .ridge_spacing = measured ? main->found.print.period / main->found.print.dpi : 0},
                    *request.options.complex);
}

std::vector<MeasuredCapture> extract(const ExtractionRequest& request) {
  std::vector<FingerCapture> fingers;
  // The vortex field is what tells a finger from other pictures, so only a benchmark goes without.
  if (request.wants(kVortexExtractor) || request.failures == nullptr) {
    request.attempt(kVortexExtractor,
                    [&] { fingers = find_fingers(request.image, {.dpi = request.options.dpi}); });
  }
  std::optional<Part> paper;
  if (request.wants(kPaperExtractor)) {
    request.attempt(kPaperExtractor,
                    [&] { paper = paper_part_of(request, fingers.empty() ? nullptr : &fingers.front()); });
  }
  std::vector<MeasuredCapture> captures(fingers.size());
  std::ranges::transform(fingers, captures.begin(), describe);
  if (!paper) return captures;
  if (captures.empty())
    captures.push_back({.capture = {.width = request.image.width, .height = request.image.height}});
  captures.front().parts.push_back(std::move(*paper));
  return captures;
}

}  // namespace

const Modality& finger_modality() {
  static const Modality modality{.name = "finger",
                                 .noun = "a finger",
                                 .kinds = {CaptureKind::scan, CaptureKind::photo},
                                 .default_methods = {"vortex", "paper"},
                                 .extract = extract,
                                 .assess = assess_print};
  return modality;
}

}  // namespace topoprint
