#include "matching/vortex_methods.hpp"

#include <algorithm>

#include "base/portable_math.hpp"
#include "fingerprint/vortex/patch.hpp"
#include "fingerprint/vortex/screen.hpp"
#include "fingerprint/vortex/stored.hpp"
#include "matching/paper_methods.hpp"
#include "matching/print_quality.hpp"
#include "matching/vortex_score.hpp"
#include "topoprint/base/error.hpp"
#include "topoprint/fingerprint/vortex/compare.hpp"

namespace topoprint {
namespace {

/// Two prints with fewer square periods than this between them may well show different parts of a finger.
constexpr float kTwoScrapsArea = 600;
/// Nor does an overlap below this, about seven ridges each way, tell much.
constexpr float kSmallOverlap = 50;
/// The side of a patch for training is drawn from this many ridge periods up to twice as many: about 90 to
/// 190 pixels.
constexpr float kSmallestPatch = 10;

/// The two pieces of evidence that tell a finger's own partner best from its neighbours.
float strength(const float* evidence) {
  return evidence[vortex_evidence_index("matched_vortices")] + evidence[vortex_evidence_index("phase_odds")];
}

bool overlap_is_too_small(const Evidence& evidence) {
  VortexEvidence measured;
  std::copy_n(evidence.measured, measured.size(), measured.begin());
  const float a = clear_area(vortex_print(evidence.a));
  const float b = clear_area(vortex_print(evidence.b));
  return overlap_area(measured) < kSmallOverlap || std::min(a, b) < kScrapArea || a + b < kTwoScrapsArea;
}

std::optional<GrayImage> cut_training_patch(const GrayImage& image, Random& random) {
  try {
    const VortexPrint print = extract_vortex_print(image);
    const double periods = kSmallestPatch * portable::exp2(random.uniform());
    return cut_patch(image, print, static_cast<int>(periods * print.period), random);
  } catch (const Error&) {
    return std::nullopt;  // A photo, say, which no small sensor takes.
  }
}

constexpr Screening kScreening{
    .revision = kVortexCodeRevision,
    .encode = [](const Features& entry) { return vortex_code(vortex_print(entry)); },
    .likeness_to = [](const Features& probe) -> std::function<float(std::span<const std::uint8_t>)> {
      return std::bind_front(&VortexProbe::likeness, VortexProbe(vortex_print(probe)));
    },
    .shortlist_size = vortex_shortlist_size};

Parameters fit_with_quality(const PairSet& training) {
  Parameters parameters = fit_vortex_score(training);
  std::vector<Pair> wholes;
  std::ranges::copy_if(training.pairs, std::back_inserter(wholes),
                       [&](const Pair& pair) { return !training.examples[pair.a].is_patch; });
  fit_print_quality({.examples = training.examples, .pairs = wholes, .offset = training.offset},
                    vortex_scorer(parameters), parameters);
  return parameters;
}

template <VortexCompareOptions Options>
Method vortex(std::string_view name, MethodGroup group, std::string_view description) {
  return {.name = name,
          .description = description,
          .group = group,
          .modality = &finger_modality(),
          .needs = {&kVortexExtractor},
          .compare =
              [](const Features& a, const Features& b, float* evidence) {
                std::ranges::copy(compare_vortex_prints(vortex_print(a), vortex_print(b), Options), evidence);
              },
          .width = kVortexEvidenceCount,
          .strength = strength,
          .fit = group == MethodGroup::standard ? fit_with_quality : fit_vortex_score,
          .cut_patch = cut_training_patch,
          .scorer = vortex_scorer,
          .overlap_is_too_small = overlap_is_too_small,
          .screening = &kScreening};
}

}  // namespace

const Extractor kVortexExtractor{
    .name = "vortex", .revision = 2, .derive = [](const Part& part, const Parameters&) -> Derived {
      return std::make_shared<const VortexPrint>(read_vortex_print(part.bytes));
    }};

Part vortex_part(VortexPrint print) {
  Bytes bytes = vortex_print_bytes(print);
  return kVortexExtractor.part(std::move(bytes), std::make_shared<const VortexPrint>(std::move(print)));
}

Method vortex_method() {
  return vortex<VortexCompareOptions{}>("vortex", MethodGroup::standard,
                                        "Aligns the vortices of the ridge wave, then checks its phase");
}

std::vector<Method> vortex_ablations() {
  using enum MethodGroup;
  return {vortex<VortexCompareOptions{.phase_check = false}>("vortex-no-phase", ablation,
                                                             "Vortices with no phase check"),
          vortex<VortexCompareOptions{.robustness_weights = false}>("vortex-no-robustness", ablation,
                                                                    "Vortices that all count alike"),
          fused_with_topolr("vortex-topolr", ablation, vortex_method(),
                            "TopoLR and vortices, with a learned weight")};
}

}  // namespace topoprint
