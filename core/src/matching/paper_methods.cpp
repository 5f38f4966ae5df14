#include "matching/paper_methods.hpp"

#include <algorithm>
#include <cmath>

#include "base/dense.hpp"
#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/paper/lpot.hpp"
#include "fingerprint/topolr/pair_logistic.hpp"
#include "learn/pca.hpp"
#include "matching/fusion.hpp"

namespace topoprint {
namespace {

using enum MethodGroup;
using Text = std::string_view;
using VectorOf = const std::vector<float>& (*)(const Features&);

constexpr int kControlComponents = 50;    // The paper's.
constexpr double kBeyondPressure = 1.15;  // The ridge spacings of one finger seldom differ by this factor.

constexpr std::array<Named<Complex>, 3> kSettings{{{"cubical complex", Complex::cubical},
                                                   {"vertex complex", Complex::vertex},
                                                   {"triangulated complex", Complex::triangulated}}};

Derived derive(const PaperRecord& record, const Bytes& bytes, Complex complex, PaperStages* kept) {
  PaperStages stages = trace_paper_stages(record.ridge_map, {.complex = complex, .anchors = record.anchors});
  auto features = std::make_shared<const PaperFeatures>(stages, bytes, record.ridge_spacing);
  if (kept != nullptr) *kept = std::move(stages);
  return features;
}

template <auto Member>
const std::vector<float>& vector_of(const Features& features) {
  return std::invoke(Member, paper_features(features));
}

template <TopoLrVariant Variant>
const std::vector<float>& topolr_of(const Features& features) {
  return paper_features(features).topolr[static_cast<std::size_t>(Variant)];
}

bool spacings_differ(const Evidence& evidence) {
  const auto [closer, wider] =
      std::minmax(paper_features(evidence.a).ridge_spacing, paper_features(evidence.b).ridge_spacing);
  return closer > 0 && wider > kBeyondPressure * closer;
}

Method row(Text name, MethodGroup group, Text description) {
  return {.name = name,
          .description = description,
          .group = group,
          .modality = &finger_modality(),
          .needs = {&kPaperExtractor},
          .resolutions_differ = spacings_differ};
}

float euclidean_distance(std::span<const float> a, std::span<const float> b) {
  return std::sqrt(squared_distance(a, b));
}

template <auto Member, auto Distance = euclidean_distance>
Method distance(Text name, Text description) {
  Method method = row(name, paper, description);
  // Unlike negation, subtracting scores equal images 0 and not "-0".
  method.compare = [](const Features& a, const Features& b, float* score) {
    *score = 0 - Distance(vector_of<Member>(a), vector_of<Member>(b));
  };
  return method;
}

Method on_any_complex(Method method) {
  method.ignores_settings = true;
  return method;
}

template <const LpotOptions& Options>
Method lpot(Text name, MethodGroup group, Text description) {
  Method method = row(name, group, description);
  method.compare = [](const Features& a, const Features& b, float* score) {
    *score = lpot_score(paper_features(a).lpot, paper_features(b).lpot, Options);
  };
  return method;
}

constexpr LpotOptions kPaperLpot;
constexpr LpotOptions kNoGeometry{.geometry_weight = 0};
constexpr LpotOptions kNoDustbin{.dustbin_mass = 0};
constexpr LpotOptions kRidgeOnly{.channels = LpotChannels::ridge};
constexpr LpotOptions kValleyOnly{.channels = LpotChannels::valley};

Parameters fit_topolr(const PairSet& training, VectorOf vector) {
  std::vector<std::span<const float>> vectors;
  std::vector<int> identities;
  std::vector<int> sets;
  for (const auto& [features, identity, set, is_patch] : training.examples) {
    if (features == nullptr) continue;
    vectors.emplace_back(vector(*features));
    identities.push_back(identity);
    sets.push_back(set);
  }
  const auto logistic = fit_pair_logistic(vectors, identities, {.groups = sets});
  return {{"weights", logistic.weights}, {"bias", {logistic.bias}}};
}

PairScore topolr_scorer(const Parameters& parameters, TopoLrVariant variant, VectorOf vector) {
  constexpr std::size_t kCurves = 8;
  const std::size_t length = topolr_subset(std::vector<float>(kCurves * kPaperCurveLength), variant).size();
  return [vector, logistic = PairLogistic{.weights = parameter(parameters, "weights", 4 * length),
                                          .bias = parameter(parameters, "bias", 1)[0]}](
             const Evidence& pair) { return pair_probability(logistic, vector(pair.a), vector(pair.b)); };
}

template <TopoLrVariant Variant>
Method topolr(Text name, MethodGroup group, Text description) {
  Method method = row(name, group, description);
  method.fit = [](const PairSet& training) { return fit_topolr(training, topolr_of<Variant>); };
  method.scorer = [](const Parameters& fitted) { return topolr_scorer(fitted, Variant, topolr_of<Variant>); };
  return method;
}

Parameters fit_projection(const PairSet& training, VectorOf vector) {
  Grid<float> rows;
  for (const Example& example : training.examples) {
    if (example.features == nullptr) continue;
    const auto& values = vector(*example.features);
    rows.values.insert(rows.values.end(), values.begin(), values.end());
    rows.width = static_cast<int>(values.size());
    ++rows.height;
  }
  const Pca pca = fit_pca(rows, {.components = kControlComponents});
  return {{"mean", pca.mean}, {"components", pca.components.values}};
}

/// A control is fitted and scored within one benchmark, so its projections can be kept by address.
PairScore projection_scorer(const Parameters& parameters, VectorOf vector) {
  Pca pca{.mean = parameters.at("mean")};
  pca.components.values = parameters.at("components");
  pca.components.width = static_cast<int>(pca.mean.size());
  pca.components.height = static_cast<int>(pca.components.size() / pca.mean.size());
  return [vector, pca, kept = std::map<const Features*, std::vector<float>>()](const Evidence& pair) mutable {
    const auto projected = [&](const Features& features) -> const std::vector<float>& {
      const auto [entry, is_new] = kept.try_emplace(&features);
      if (!is_new) return entry->second;
      Grid<float> sample(pca.components.width, 1);
      sample.values = vector(features);
      return entry->second = project(pca, sample).values;
    };
    return -euclidean_distance(projected(pair.a), projected(pair.b));
  };
}

template <auto Member>
Method projected(Text name, Text description) {
  Method method = row(name, control, description);
  method.fit = [](const PairSet& training) { return fit_projection(training, vector_of<Member>); };
  method.scorer = [](const Parameters& fitted) { return projection_scorer(fitted, vector_of<Member>); };
  return method;
}

}  // namespace

const Extractor kPaperExtractor{
    .name = "paper",
    .settings = [](const ModelData& model) { return name_in(kSettings, model.complex); },
    .derive =
        [](const Part& part, const Parameters&) {
          const auto setting = std::ranges::find(kSettings, part.settings, &Named<Complex>::name);
          expect_sound_template(setting != kSettings.end());
          return derive(read_paper_record(part.bytes), part.bytes, setting->value, nullptr);
        }};

PaperRecord paper_record_of(const GrayImage& picture, const VortexPrint& main, std::vector<Pixel> anchors) {
  return {.ridge_map = paper_ridge_map(picture, main.dpi),
          .anchors = std::move(anchors),
          .ridge_spacing = main.period / main.dpi};
}

Part paper_part(const PaperRecord& record, Complex complex, PaperStages* stages) {
  const Bytes bytes = paper_record_bytes(record);
  return kPaperExtractor.part(bytes, derive(record, bytes, complex, stages), name_in(kSettings, complex));
}

Method fused_with_topolr(Text name, MethodGroup group, const Method& second, Text description) {
  Method method = row(name, group, description);
  method.needs = needs_of({&method, &second});
  method.inputs = {"topolr", second.name};
  method.fit = fit_fusion;
  method.scorer = fusion_scorer;
  method.resolutions_differ = second.resolutions_differ;
  method.screening = second.screening;
  return method;
}

std::vector<Method> paper_methods() {
  using enum TopoLrVariant;
  using Vectors = PaperFeatures;
  const Method transport =
      lpot<kPaperLpot>("lpot", paper, "Optimal transport between local persistence images");
  Method equal = fused_with_topolr("fusion-equal", ablation, transport, "TopoLR and LPOT, equally weighted");
  equal.fit = fit_equal_fusion;
  return {
      on_any_complex(
          distance<&Vectors::distance_50>("dt-l2-50", "Distance transforms, 50x50, pixel by pixel")),
      on_any_complex(
          distance<&Vectors::distance_150>("dt-l2-150", "Distance transforms, 150x150, pixel by pixel")),
      distance<&Vectors::betti, l1_distance>("betti-l1", "Betti curves of the whole print"),
      distance<&Vectors::persistence_image>("pi-l2", "Persistence images of the whole print"),
      topolr<full>("topolr", paper, "Logistic regression on global and pooled local Betti curves"),
      transport,
      fused_with_topolr("fusion", paper, transport, "TopoLR and LPOT, with a learned weight"),
      equal,
      topolr<no_top_ten>("topolr-no-top-ten", ablation, "TopoLR without the ten most active patches"),
      topolr<global_only>("topolr-global-only", ablation, "TopoLR on the global curves alone"),
      topolr<local_only>("topolr-local-only", ablation, "TopoLR on the local curves alone"),
      lpot<kNoGeometry>("lpot-no-geometry", ablation, "LPOT, ignoring where the patches lie"),
      lpot<kNoDustbin>("lpot-no-dustbin", ablation, "LPOT, with every patch forced to match"),
      lpot<kRidgeOnly>("lpot-ridge-only", ablation, "LPOT on the ridge channel alone"),
      lpot<kValleyOnly>("lpot-valley-only", ablation, "LPOT on the valley channel alone"),
      projected<&Vectors::betti>("betti-pca", "Betti curves on 50 principal components"),
      projected<&Vectors::persistence_image>("pi-pca", "Persistence images on 50 principal components"),
  };
}

}  // namespace topoprint
