#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "matching/extractor.hpp"
#include "topoprint/matching/matcher.hpp"

namespace topoprint {

struct ExtractorFailure {
  std::string extractor;  ///< Empty if the image could not even be read.
  std::string cause;
};

/// What a modality is asked to measure of one image.
struct ExtractionRequest {
  const GrayImage& image;
  const ExtractorList& extractors;
  const ExtractOptions& options;  ///< Its `complex` is set.
  /// Null to refuse an image at the first failure. A benchmark lets each extractor apply its own rules.
  std::vector<ExtractorFailure>* failures = nullptr;

  [[nodiscard]] bool wants(const Extractor& extractor) const;
  /// Runs the step that makes an extractor's parts. If it fails, the others' parts stay as they are.
  void attempt(const Extractor& extractor, const std::function<void()>& step) const;
};

/// Fingers, or irises.
struct Modality {
  std::string_view name;  ///< Galleries store it.
  std::string_view noun;  ///< With its article: "a finger".
  std::vector<CaptureKind> kinds;
  /// The first is for `verify`, and all are for a benchmark, when no method is named.
  std::vector<std::string> default_methods;
  /// A quick look. Null for the last modality, which takes what the others leave.
  bool (*is_shown_by)(const GrayImage& image) = nullptr;
  /// The main capture first.
  std::vector<MeasuredCapture> (*extract)(const ExtractionRequest& request) = nullptr;
  /// From the parts that the default method needs.
  Quality (*assess)(const Features& features, const ModelData& model) = nullptr;
};

const Modality& finger_modality();
const Modality& iris_modality();

inline auto all_modalities() { return std::array{&iris_modality(), &finger_modality()}; }

const Modality& modality_of(const GrayImage& image);
const Modality& modality_of(const Template& found);

}  // namespace topoprint
