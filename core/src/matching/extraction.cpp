#include "matching/extraction.hpp"

#include <algorithm>
#include <numbers>

#include "base/random.hpp"
#include "fingerprint/resolution.hpp"
#include "image/resample.hpp"
#include "matching/judge.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint {
namespace {

/// The corners that a turn uncovers take the mean grey of the image's border, its likeliest background.
GrayImage turn_at_random(const GrayImage& image, Random random) {
  double sum = 0;
  for (int x = 0; x < image.width; ++x) sum += image(x, 0) + image(x, image.height - 1);
  for (int y = 0; y < image.height; ++y) sum += image(0, y) + image(image.width - 1, y);
  return rotate(image, random.uniform(0, 2 * std::numbers::pi),
                static_cast<float>(sum / (2 * (image.width + image.height))));
}

TemplateData measure(const GrayImage& image, const MethodList& methods, const ModelData& model,
                     ExtractOptions options, std::vector<ExtractorFailure>* failures) {
  check_dpi(options.dpi);
  require(image.size() > 0, "an image needs at least one pixel");
  options.complex = options.complex.value_or(model.complex);
  TemplateData data = blank_template_of(image);
  const GrayImage turned =
      options.rotation_seed ? turn_at_random(image, {*options.rotation_seed, data.checksum}) : GrayImage();
  const Modality& modality = methods.empty() ? modality_of(image) : *methods.front()->modality;
  const ExtractorList extractors = methods.empty() ? default_method(modality).needs : needs_of(methods);
  data.captures = modality.extract({options.rotation_seed ? turned : image, extractors, options, failures});
  return data;
}

/// A template's missing parts are failures, as they would have been in its image.
Sample sample_of(const Template& stored, const MethodList& methods, const ModelData& model,
                 const ExtractOptions& options) {
  require(!options.rotation_seed, "a template cannot be turned; give the images instead");
  Sample sample{.checksum = stored.data().checksum, .found = stored};
  for (const Extractor* extractor : needs_of(methods)) {
    if (stored.data().captures.front().find(extractor->name) == nullptr)
      sample.failures.push_back(
          {std::string(extractor->name), "the template was extracted for other methods"});
  }
  const ModelData expected{.complex = options.complex.value_or(model.complex)};
  for (const Method* method : methods) check_settings(stored, *method, expected);
  return sample;
}

}  // namespace

bool ExtractionRequest::wants(const Extractor& extractor) const {
  return std::ranges::count(extractors, &extractor) > 0;
}

void ExtractionRequest::attempt(const Extractor& extractor, const std::function<void()>& step) const {
  try {
    step();
  } catch (const Error& error) {
    if (failures == nullptr) throw;
    failures->push_back({std::string(extractor.name), error.what()});
  }
}

const Modality& modality_of(const GrayImage& image) {
  const auto all = all_modalities();
  return **std::ranges::find_if(
      all, [&](const Modality* one) { return one->is_shown_by == nullptr || one->is_shown_by(image); });
}

const Modality& modality_of(const Template& found) {
  const auto all = all_modalities();
  const CaptureKind kind = found.data().captures.front().capture.kind;
  return **std::ranges::find_if(all,
                                [&](const Modality* one) { return std::ranges::count(one->kinds, kind); });
}

const Modality& modality_of(const Input& input) {
  return std::visit([](const auto& held) -> const Modality& { return modality_of(held); }, input);
}

TemplateData blank_template_of(const GrayImage& image) {
  return {.checksum = hash_values(image.values, image.width), .width = image.width, .height = image.height};
}

std::uint64_t checksum_of(const Input& input) {
  const auto* stored = std::get_if<Template>(&input);
  return stored != nullptr ? stored->data().checksum : blank_template_of(std::get<GrayImage>(input)).checksum;
}

Input decode_input(std::span<const std::uint8_t> bytes) {
  if (Template::has_signature(bytes)) return Template::from_bytes(bytes);
  return to_gray(decode_image(bytes));
}

Template extract_template(const GrayImage& image, const MethodList& methods, const ModelData& model,
                          const ExtractOptions& options) {
  return Template(measure(image, methods, model, options, nullptr));
}

Template template_of(const Input& input, const Matcher& matcher) {
  if (const auto* stored = std::get_if<Template>(&input)) return *stored;
  const MatcherOptions& options = matcher.options();
  const auto methods = options.method.empty() ? MethodList() : MethodList{&find_method(options.method)};
  return extract_template(std::get<GrayImage>(input), methods, options.model.data(), {.dpi = options.dpi});
}

Sample extract_sample(const Input& input, const MethodList& methods, const ModelData& model,
                      const ExtractOptions& options) {
  if (const auto* stored = std::get_if<Template>(&input)) return sample_of(*stored, methods, model, options);
  Sample sample;
  TemplateData data = measure(std::get<GrayImage>(input), methods, model, options, &sample.failures);
  sample.checksum = data.checksum;
  if (!data.captures.empty()) sample.found.emplace(std::move(data));
  return sample;
}

}  // namespace topoprint
