#include "matching/iris_methods.hpp"

#include <numeric>

#include "iris/euler_matcher.hpp"
#include "iris/strip.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kMeanLength = 60;

Bytes maps_bytes(const EulerMaps& maps) {
  ByteWriter out;
  for (const float value : maps.weight.values) out.put(value);
  for (const auto& level : maps.levels) {
    for (const float value : level.values) out.put(value);
  }
  return std::move(out.bytes);
}

EulerMaps read_maps(const Part& part) {
  ByteReader in{part.bytes};
  const auto read = [&] {
    Grid<float> map(kIrisStripWidth / 2, kIrisStripHeight / 4);
    for (float& value : map.values) value = in.get<float>();
    return map;
  };
  EulerMaps maps{.weight = read()};
  while (maps.levels.size() < kEulerLevels.size()) maps.levels.push_back(read());
  return maps;
}

Derived derive(const Part& part, const Parameters& fitted) {
  return std::make_shared<const EulerCode>(
      euler_code(read_maps(part), parameter(fitted, "population_mean", kMeanLength)));
}

Parameters fit(std::span<const Part* const> parts) {
  std::vector<EulerMaps> population;
  for (const Part* part : parts) population.push_back(read_maps(*part));
  return {{"population_mean", fit_population_mean(population)}};
}

std::vector<MeasuredCapture> extract(const ExtractionRequest& request) {
  std::vector<MeasuredCapture> captures;
  request.attempt(kIrisExtractor, [&] {
    captures.push_back({.capture = {.kind = CaptureKind::strip,
                                    .width = request.image.width,
                                    .height = request.image.height},
                        .parts = {kIrisExtractor.part(maps_bytes(euler_maps(request.image)))}});
  });
  return captures;
}

const EulerCode& code_of(const Features& features) { return features.of<EulerCode>(kIrisExtractor); }

/// The share of the iris that the code's energy is spread over.
Quality assess(const Features& features, const ModelData&) {
  const auto& energy = code_of(features).energy.values;
  const float crowding = std::inner_product(energy.begin(), energy.end(), energy.begin(), 0.0F);
  return {features.capture.kind,
          static_cast<int>(100 / std::max(1.0F, crowding * static_cast<float>(energy.size()))),
          "Open the eye wide, and keep it in focus."};
}

}  // namespace

const Extractor kIrisExtractor{.name = "iris", .derive = derive, .fit = fit};

const std::vector<float>& iris_population_mean(const ModelData& model) {
  const auto fitted = model.extractors.find(kIrisExtractor.name);
  if (fitted == model.extractors.end())
    throw Error(ErrorCode::bad_model, "the model was not trained on irises");
  return parameter(fitted->second.parameters, "population_mean", kMeanLength);
}

const Modality& iris_modality() {
  static const Modality modality{
      .noun = "an eye",
      .kinds = {CaptureKind::eye, CaptureKind::strip},
      .default_methods = {"iris-euler"},
      .is_shown_by = [](const GrayImage& image) { return image.width >= 6 * image.height; },
      .extract = extract,
      .assess = assess};
  return modality;
}

std::vector<Method> iris_methods() {
  return {{.name = "iris-euler",
           .description = "Local Euler characteristic curves of two iris strips",
           .group = MethodGroup::iris,
           .modality = &iris_modality(),
           .needs = {&kIrisExtractor},
           .compare = [](const Features& a, const Features& b, float* score) {
             *score = compare_euler_codes(code_of(a), code_of(b));
           }}};
}

}  // namespace topoprint
