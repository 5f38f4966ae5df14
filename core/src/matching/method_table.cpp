#include <algorithm>
#include <cmath>

#include "base/dense.hpp"
#include "fingerprint/paper/lpot.hpp"
#include "matching/methods.hpp"
#include "matching/trained_methods.hpp"
#include "topoprint/fingerprint/vortex/compare.hpp"

namespace topoprint {
namespace {

using enum MethodGroup;
using Text = std::string_view;

/// Unlike negation, this scores equal images 0 and not "-0".
float likeness(float distance) { return 0 - distance; }

template <FeatureVector Vector>
Method euclidean(Text name, FeatureSet needs, Text description) {
  return {.name = name,
          .description = description,
          .group = paper,
          .needs = needs,
          .compare = [](const Features& a, const Features& b, float* score) {
            *score = likeness(std::sqrt(squared_distance(a.*Vector, b.*Vector)));
          }};
}

Method betti_l1(Text name, Text description) {
  return {.name = name,
          .description = description,
          .group = paper,
          .needs = feature::kBetti,
          .compare = [](const Features& a, const Features& b, float* score) {
            *score = likeness(l1_distance(a.betti, b.betti));
          }};
}

template <const LpotOptions& Options>
Method lpot(Text name, MethodGroup group, Text description) {
  return {.name = name,
          .description = description,
          .group = group,
          .needs = feature::kLpot,
          .compare = [](const Features& a, const Features& b, float* score) {
            *score = lpot_score(a.lpot, b.lpot, Options);
          }};
}

constexpr LpotOptions kPaperLpot;
constexpr LpotOptions kNoGeometry{.geometry_weight = 0};
constexpr LpotOptions kNoDustbin{.dustbin_mass = 0};
constexpr LpotOptions kRidgeOnly{.channels = LpotChannels::ridge};
constexpr LpotOptions kValleyOnly{.channels = LpotChannels::valley};

template <TopoLrVariant Variant>
Method topolr(Text name, MethodGroup group, Text description) {
  return {.name = name,
          .description = description,
          .group = group,
          .needs = feature::kTopoLr,
          .fit = [](const PairSet& training) { return fit_topolr(training, Variant); },
          .score = [](const Parameters& parameters,
                      const PairSet& pairs) { return score_topolr(parameters, pairs, Variant); }};
}

template <FeatureVector Vector>
Method projected(Text name, FeatureSet needs, Text description) {
  return {.name = name,
          .description = description,
          .group = control,
          .needs = needs,
          .fit = [](const PairSet& training) { return fit_projection(training, Vector); },
          .score = [](const Parameters& parameters,
                      const PairSet& pairs) { return score_projection(parameters, pairs, Vector); }};
}

/// TopoLR, weighed against a second method.
Method fused(Text name, MethodGroup group, Text second, FeatureSet needs, Parameters (*fit)(const PairSet&),
             Text description) {
  return {.name = name,
          .description = description,
          .group = group,
          .needs = feature::kTopoLr | needs,
          .inputs = {"topolr", second},
          .fit = fit,
          .score = score_fusion};
}

template <VortexCompareOptions Options>
Method vortex(Text name, MethodGroup group, Text description) {
  return {
      .name = name,
      .description = description,
      .group = group,
      .needs = feature::kVortex,
      .compare =
          [](const Features& a, const Features& b, float* evidence) {
            std::ranges::copy(compare_vortex_prints(a.vortex, b.vortex, Options), evidence);
          },
      .width = kVortexEvidenceCount,
      .fit = [](const PairSet& training) { return fit_evidence(training, kVortexEvidenceCount); },
      .score = [](const Parameters& parameters,
                  const PairSet& pairs) { return score_evidence(parameters, pairs, kVortexEvidenceCount); }};
}

Method iris_euler(Text name, Text description) {
  return {.name = name,
          .description = description,
          .group = iris,
          .needs = feature::kIris,
          .compare = [](const Features& a, const Features& b, float* score) {
            *score = compare_euler_codes(a.iris, b.iris);
          }};
}

}  // namespace

const std::vector<Method>& all_methods() {
  using namespace feature;
  using enum TopoLrVariant;
  static const std::vector<Method> table{
      vortex<VortexCompareOptions{}>("vortex", standard,
                                     "Aligns the vortices of the ridge wave, then checks its phase"),
      euclidean<&Features::distance_50>("dt-l2-50", kDistance50,
                                        "Distance transforms, 50x50, pixel by pixel"),
      euclidean<&Features::distance_150>("dt-l2-150", kDistance150,
                                         "Distance transforms, 150x150, pixel by pixel"),
      betti_l1("betti-l1", "Betti curves of the whole print"),
      euclidean<&Features::persistence_image>("pi-l2", kPersistenceImage,
                                              "Persistence images of the whole print"),
      topolr<full>("topolr", paper, "Logistic regression on global and pooled local Betti curves"),
      lpot<kPaperLpot>("lpot", paper, "Optimal transport between local persistence images"),
      fused("fusion", paper, "lpot", kLpot, fit_fusion, "TopoLR and LPOT, with a learned weight"),
      fused("fusion-equal", ablation, "lpot", kLpot, fit_equal_fusion, "TopoLR and LPOT, equally weighted"),
      topolr<no_top_ten>("topolr-no-top-ten", ablation, "TopoLR without the ten most active patches"),
      topolr<global_only>("topolr-global-only", ablation, "TopoLR on the global curves alone"),
      topolr<local_only>("topolr-local-only", ablation, "TopoLR on the local curves alone"),
      lpot<kNoGeometry>("lpot-no-geometry", ablation, "LPOT, ignoring where the patches lie"),
      lpot<kNoDustbin>("lpot-no-dustbin", ablation, "LPOT, with every patch forced to match"),
      lpot<kRidgeOnly>("lpot-ridge-only", ablation, "LPOT on the ridge channel alone"),
      lpot<kValleyOnly>("lpot-valley-only", ablation, "LPOT on the valley channel alone"),
      projected<&Features::betti>("betti-pca", kBetti, "Betti curves on 50 principal components"),
      projected<&Features::persistence_image>("pi-pca", kPersistenceImage,
                                              "Persistence images on 50 principal components"),
      vortex<VortexCompareOptions{.phase_check = false}>("vortex-no-phase", ablation,
                                                         "Vortices with no phase check"),
      vortex<VortexCompareOptions{.robustness_weights = false}>("vortex-no-robustness", ablation,
                                                                "Vortices that all count alike"),
      fused("vortex-topolr", ablation, "vortex", kVortex, fit_fusion,
            "TopoLR and vortices, with a learned weight"),
      iris_euler("iris-euler", "Local Euler characteristic curves of two iris strips"),
  };
  return table;
}

}  // namespace topoprint
