#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "matching/model_data.hpp"
#include "topoprint/matching/template.hpp"

namespace topoprint {

inline constexpr int kTemplateFormatVersion = 1;

/// What comparisons read of a part, in a type that its extractor chooses.
using Derived = std::shared_ptr<const void>;

/// Deriving costs more than a comparison, so the last result is kept, with the parameters that it is for.
struct DerivedCache {
  std::mutex mutex;
  Derived derived;
  Parameters parameters;
};

/// What one extractor measured of one capture, in its stored form.
struct Part {
  std::string extractor;
  int revision = 1;
  std::string settings;  ///< What else decides its meaning, such as a complex.
  Bytes bytes;
  std::shared_ptr<DerivedCache> cache;  ///< Null to keep nothing.
};

struct MeasuredCapture {
  Capture capture;
  std::vector<Part> parts;

  /// Null if that extractor was not run on it, or failed.
  [[nodiscard]] const Part* find(std::string_view extractor) const;
};

struct TemplateData {
  std::uint64_t checksum = 0;  ///< Of the image's pixels.
  int width = 0;               ///< Of the image.
  int height = 0;
  std::vector<MeasuredCapture> captures;
};

/// A copy that keeps nothing derived, and so stays the size of its file.
Template without_cache(const Template& source);

}  // namespace topoprint
