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
PaperRecord paper_record_for(const ExtractionRequest& request, const FingerCapture* main) {
  const ExtractOptions& options = request.options;
  // A benchmark takes the resolution of a scan as stated, as the paper does.
  if (main == nullptr || (request.failures != nullptr && !main->flattened))
    return {paper_ridge_map(request.image, options.dpi.value_or(kUsualDpi)), options.anchors};
  return paper_record_of(main->flattened ? *main->flattened : request.image, main->found.print,
                         options.anchors);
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
    const FingerCapture* main = fingers.empty() ? nullptr : &fingers.front();
    request.attempt(kPaperExtractor,
                    [&] { paper = paper_part(paper_record_for(request, main), *request.options.complex); });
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
