#include "matching/vortex_methods.hpp"

#include <algorithm>
#include <numeric>

#include "fingerprint/vortex/screen.hpp"
#include "fingerprint/vortex/stored.hpp"
#include "learn/binary_logistic.hpp"
#include "matching/paper_methods.hpp"
#include "matching/print_quality.hpp"
#include "topoprint/fingerprint/vortex/compare.hpp"

namespace topoprint {
namespace {

constexpr double kEvidencePenalty = 2e-3;  // The evidence is strongly correlated: see `VortexEvidence`.
/// A model of format 1 weighs this much of the evidence. The rest gets weight zero there.
constexpr std::size_t kFirstEvidenceCount = 8;
/// In square ridge periods. A print with less clear area is a scrap, which another may simply not cover.
constexpr float kScrapArea = 200;

constexpr std::size_t evidence_index(std::string_view name) {
  return std::ranges::find(kVortexEvidenceNames, name) - kVortexEvidenceNames.begin();
}

Parameters fit_evidence(const PairSet& training) {
  Grid<float> evidence(kVortexEvidenceCount, static_cast<int>(training.pairs.size()));
  std::vector<std::uint8_t> genuine;
  for (int i = 0; i < evidence.height; ++i) {
    std::copy_n(training.pairs[i].measured + training.offset, kVortexEvidenceCount, evidence.row(i));
    genuine.push_back(training.genuine(training.pairs[i]) ? 1 : 0);
  }
  const auto logistic = fit_binary_logistic(evidence, genuine, kEvidencePenalty);
  return {{"weights", logistic.weights}, {"bias", {logistic.bias}}};
}

PairScore evidence_scorer(const Parameters& parameters) {
  const auto found = parameters.find("weights");
  const bool is_first_format = found != parameters.end() && found->second.size() == kFirstEvidenceCount;
  return [weights =
              parameter(parameters, "weights", is_first_format ? kFirstEvidenceCount : kVortexEvidenceCount),
          bias = double{parameter(parameters, "bias", 1)[0]}](const Evidence& evidence) {
    return std::inner_product(weights.begin(), weights.end(), evidence.measured, bias);
  };
}

/// The two pieces of evidence that tell a finger's own partner best from its neighbours.
float strength(const float* evidence) {
  return evidence[evidence_index("matched_vortices")] + evidence[evidence_index("phase_odds")];
}

bool overlap_is_too_small(const Evidence& evidence) {
  return std::min(clear_area(vortex_print(evidence.a)), clear_area(vortex_print(evidence.b))) < kScrapArea;
}

constexpr Screening kScreening{
    .revision = kVortexCodeRevision,
    .encode = [](const Features& entry) { return vortex_code(vortex_print(entry)); },
    .likeness_to = [](const Features& probe) -> std::function<float(std::span<const std::uint8_t>)> {
      return std::bind_front(&VortexProbe::likeness, VortexProbe(vortex_print(probe)));
    },
    .shortlist_size = vortex_shortlist_size};

Parameters fit_with_quality(const PairSet& training) {
  Parameters parameters = fit_evidence(training);
  fit_print_quality(training, evidence_scorer(parameters), parameters);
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
          .fit = group == MethodGroup::standard ? fit_with_quality : fit_evidence,
          .scorer = evidence_scorer,
          .overlap_is_too_small = overlap_is_too_small,
          .screening = &kScreening};
}

}  // namespace

const Extractor kVortexExtractor{.name = "vortex",
                                 .derive = [](const Part& part, const Parameters&) -> Derived {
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
