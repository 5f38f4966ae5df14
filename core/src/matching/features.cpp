#include "matching/features.hpp"

#include <numbers>

#include "base/random.hpp"
#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/paper/features.hpp"
#include "image/resample.hpp"
#include "iris/strip.hpp"

namespace topoprint {
namespace {

/// One image's extraction. Each step adds a family of features, or throws and leaves the others as they are.
struct Extraction {
  const GrayImage& image;
  FeatureSet needs;
  const Model& model;
  const ExtractOptions& options;
  Features& features;

  [[nodiscard]] bool wants(FeatureSet any) const { return (needs & any) != 0; }

  void add_vortices() const {
    if (!wants(feature::kVortex)) return;
    features.vortex = extract_vortex_print(image, {.dpi = options.dpi});
    features.present |= feature::kVortex;
  }

  void add_paper(double dpi) const {
    if (!wants(feature::kPaper)) return;
    const PaperOptions paper{.complex = options.complex.value_or(model.complex), .anchors = options.anchors};
    add_paper_features(trace_paper_stages(paper_ridge_map(image, dpi), paper), needs, features);
  }

  void add_iris_code() const {
    if (!wants(feature::kIris)) return;
    require_iris_strip(image);
    if (model.iris_population_mean.empty())
      throw Error(ErrorCode::bad_model, "the model was not trained on irises");
    features.iris = euler_code(euler_maps(image), model.iris_population_mean);
    features.present |= feature::kIris;
  }
};

/// The corners that a turn uncovers take the mean grey of the image's border, its likeliest background.
GrayImage turn_at_random(const GrayImage& image, Random random) {
  double sum = 0;
  for (int x = 0; x < image.width; ++x) sum += image(x, 0) + image(x, image.height - 1);
  for (int y = 0; y < image.height; ++y) sum += image(0, y) + image(image.width - 1, y);
  return rotate(image, random.uniform(0, 2 * std::numbers::pi),
                static_cast<float>(sum / (2 * (image.width + image.height))));
}

Features run_extraction(const GrayImage& image, FeatureSet needs, const Model& model,
                        const ExtractOptions& options, const auto& steps) {
  validate(options);
  require(image.size() > 0, "an image needs at least one pixel");
  Features features{.checksum = hash_values(image.values, image.width)};
  const GrayImage turned = options.rotation_seed
                               ? turn_at_random(image, {*options.rotation_seed, features.checksum})
                               : GrayImage();
  steps(Extraction{options.rotation_seed ? turned : image, needs, model, options, features});
  return features;
}

}  // namespace

void validate(const ExtractOptions& options) { check_dpi(options.dpi); }

void add_paper_features(const PaperStages& stages, FeatureSet needs, Features& features) {
  const auto wants = [&](FeatureSet one) { return (needs & one) != 0; };
  if (wants(feature::kDistance50)) features.distance_50 = distance_vector_50(stages);
  if (wants(feature::kDistance150)) features.distance_150 = distance_vector_150(stages);
  if (wants(feature::kBetti)) features.betti = betti_vector(stages);
  if (wants(feature::kPersistenceImage)) features.persistence_image = persistence_image_vector(stages);
  if (wants(feature::kTopoLr)) features.topolr = topolr_vector(stages);
  if (wants(feature::kLpot)) features.lpot = lpot_features(stages);
  features.present |= needs & feature::kPaper;
}

Features extract(const GrayImage& image, FeatureSet needs, const Model& model,
                 const ExtractOptions& options) {
  // The vortex field is what tells a fingerprint from other pictures, and it measures the resolution.
  if ((needs & feature::kPaper) != 0) needs |= feature::kVortex;
  return run_extraction(image, needs, model, options, [](const Extraction& extraction) {
    extraction.add_vortices();
    extraction.add_paper(extraction.features.vortex.dpi);
    extraction.add_iris_code();
  });
}

Features extract_leniently(const GrayImage& image, FeatureSet needs, const Model& model,
                           const ExtractOptions& options) {
  return run_extraction(image, needs, model, options, [&](const Extraction& extraction) {
    const auto attempt = [&](const auto& step) {
      try {
        step();
      } catch (const Error& error) {
        if (error.code() == ErrorCode::bad_model) throw;
        extraction.features.failure = error.what();
      }
    };
    attempt([&] { extraction.add_paper(options.dpi.value_or(kUsualDpi)); });
    attempt([&] { extraction.add_vortices(); });
    attempt([&] { extraction.add_iris_code(); });
  });
}

}  // namespace topoprint
