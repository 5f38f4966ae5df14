#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "matching/methods.hpp"

/// From an image to its template.
namespace topoprint {

/// What a file to be matched holds.
using Input = std::variant<GrayImage, Template>;

Input decode_input(std::span<const std::uint8_t> bytes);
const Modality& modality_of(const Input& input);
/// Of the image's pixels, which a template records.
std::uint64_t checksum_of(const Input& input);

/// With the image's checksum and size, and no captures yet.
TemplateData blank_template_of(const GrayImage& image);

/// For these methods, or with none for the default one of what the image shows. Whatever the method, an
/// image that is no finger (or no iris) is refused.
Template extract_template(const GrayImage& image, const MethodList& methods, const ModelData& model,
                          const ExtractOptions& options = {});

/// Extracts an image. A template is returned as it is.
Template template_of(const Input& input, const Matcher& matcher);

/// An image's part in a benchmark, where each extractor applies its own rules alone.
struct Sample {
  std::uint64_t checksum = 0;  ///< Of the pixels; 0 if they could not be read.
  std::optional<Template> found;
  std::vector<ExtractorFailure> failures;
};

Sample extract_sample(const Input& input, const MethodList& methods, const ModelData& model,
                      const ExtractOptions& options = {});

}  // namespace topoprint
