#include "matching/iris_methods.hpp"

#include <algorithm>

#include "fingerprint/photo/photo.hpp"
#include "iris/euler_matcher.hpp"
#include "iris/stored.hpp"
#include "iris/strip.hpp"
#include "topoprint/fingerprint/vortex/print.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kMeanLength = kEulerLevels.size() * kEulerRows;

/// Of the iris. Half-masked IIT Delhi strips have about this much, and 4% to 8% of their owners fail to
/// match.
constexpr float kLeastOverlap = 0.2F;

struct IrisFeatures {
  EulerCode code;
  IrisQuality quality;
};

Derived derive(const Part& part, const Parameters& fitted) {
  const IrisRecord record = read_iris(part.bytes);
  return std::make_shared<const IrisFeatures>(IrisFeatures{
      euler_code(record.curves, parameter(fitted, "population_mean", kMeanLength)), iris_quality(record)});
}

Parameters fit(std::span<const Part* const> parts) {
  std::vector<EulerCurves> population;
  population.reserve(parts.size());
  for (const Part* part : parts) population.push_back(read_iris(part->bytes).curves);
  return {{"population_mean", fit_population_mean(population)}};
}

/// The whole of a strip, or the part of a photo that the iris is in.
Capture box_of(const IrisCapture& iris, const GrayImage& image) {
  if (!iris.eye) return {.kind = CaptureKind::strip, .width = image.width, .height = image.height};
  const auto span_of = [&](float Point::* axis, int size) {
    const auto [low, high] = std::ranges::minmax(iris.eye->outlines.limbus, {}, axis);
    const int first = std::clamp(static_cast<int>(low.*axis), 0, size - 1);
    return std::pair(first, std::clamp(static_cast<int>(high.*axis) + 1, first + 1, size) - first);
  };
  const auto [x, width] = span_of(&Point::x, image.width);
  const auto [y, height] = span_of(&Point::y, image.height);
  return {.kind = CaptureKind::eye, .corner = {x, y}, .width = width, .height = height};
}

std::vector<MeasuredCapture> extract(const ExtractionRequest& request) {
  std::vector<MeasuredCapture> captures;
  request.attempt(kIrisExtractor, [&] {
    const IrisCapture iris = capture_iris(request.image);
    captures.push_back({.capture = box_of(iris, request.image),
                        .parts = {kIrisExtractor.part(iris_bytes(record_of(iris)))}});
  });
  return captures;
}

Quality assess(const Features& features, const ModelData&) {
  const IrisQuality& quality = features.of<IrisFeatures>(kIrisExtractor).quality;
  return {features.capture.kind, quality.score, quality.advice};
}

void compare(const Features& a, const Features& b, float* measured) {
  const EulerMatch match = compare_euler_codes(euler_code_of(a), euler_code_of(b));
  measured[0] = match.score;
  measured[1] = match.overlap;
}

/// A row of prints has the shape of a strip, and something round behind a finger can pass for an eye. Usual
/// strips and eyes are too small to be either, and so pay nothing for this.
bool may_be_fingers(const GrayImage& image) {
  constexpr int kLowestRow = 100;  // Pixels.
  constexpr std::size_t kUsualEyePixels = 640 * 480;
  if (!is_shaped_like_strip(image)) return image.size() > kUsualEyePixels && flatten_finger_photo(image);
  try {
    return image.height >= kLowestRow && !extract_vortex_print(image).vortices.empty();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

const Extractor kIrisExtractor{.name = "iris", .revision = 2, .derive = derive, .fit = fit};

const EulerCode& euler_code_of(const Features& features) {
  return features.of<IrisFeatures>(kIrisExtractor).code;
}

const std::vector<float>& iris_population_mean(const ModelData& model) {
  const auto fitted = model.extractors.find(kIrisExtractor.name);
  if (fitted == model.extractors.end())
    throw Error(ErrorCode::bad_model, "the model was not trained on irises");
  return parameter(fitted->second.parameters, "population_mean", kMeanLength);
}

const Modality& iris_modality() {
  static const Modality modality{
      .name = "iris",
      .noun = "an eye",
      .kinds = {CaptureKind::eye, CaptureKind::strip},
      .default_methods = {"iris-euler"},
      .is_shown_by = [](const GrayImage& image) { return shows_iris(image) && !may_be_fingers(image); },
      .extract = extract,
      .assess = assess};
  return modality;
}

std::vector<Method> iris_methods() {
  return {{.name = "iris-euler",
           .description = "Local Euler characteristic curves of two irises",
           .group = MethodGroup::iris,
           .modality = &iris_modality(),
           .needs = {&kIrisExtractor},
           .compare = compare,
           .width = 2,
           .overlap_is_too_small = [](const Evidence& evidence) {
             return evidence.measured[1] < kLeastOverlap;
           }}};
}

}  // namespace topoprint
