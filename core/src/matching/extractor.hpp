#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "matching/template_data.hpp"

namespace topoprint {

struct ExtractOptions {
  std::optional<double> dpi;       ///< Unset: 500, unless the ridge spacing rules that out.
  std::optional<Complex> complex;  ///< Unset: the model's.
  std::vector<Pixel> anchors;      ///< Empty: drawn from the ridge map.
  /// Turns the image by an angle drawn from this seed and its pixels, to measure what rotation costs.
  std::optional<std::uint64_t> rotation_seed;
};

/// What makes one named part of a template. See "Adding a method" in docs/architecture.md.
struct Extractor {
  std::string_view name;
  /// Raised by any change to what it measures. The built-in model must then be fitted again.
  int revision = 1;
  /// Templates and models from before this revision mean something else, and are refused.
  int oldest_revision = 1;
  /// The `settings` of the parts that a model was fitted to. Null if there are none.
  std::string_view (*settings)(const ModelData& model) = nullptr;
  /// Reads the stored form, and prepares it for comparisons.
  Derived (*derive)(const Part& part, const Parameters& fitted) = nullptr;
  /// Null if `derive` needs nothing of a model.
  Parameters (*fit)(std::span<const Part* const> parts) = nullptr;

  /// A part of this revision. `derived`, if given, is what `derive` would make of it with no parameters.
  [[nodiscard]] Part part(Bytes bytes, Derived derived = nullptr, std::string_view with_settings = {}) const;
};

using ExtractorList = std::vector<const Extractor*>;

/// One capture, ready to be compared.
struct Features {
  std::size_t index = 0;  ///< Among its template's captures.
  Capture capture;
  std::vector<std::pair<const Extractor*, Derived>> parts;

  [[nodiscard]] bool has(const ExtractorList& extractors) const;

  /// `T` is the type that the extractor derives.
  template <class T>
  [[nodiscard]] const T& of(const Extractor& extractor) const {
    return *static_cast<const T*>(find(extractor));
  }

 private:
  [[nodiscard]] const void* find(const Extractor& extractor) const;
};

/// An image's captures, ready to be compared. There are none if it could not be used.
struct Specimen {
  std::uint64_t checksum = 0;  ///< Of the pixels.
  std::vector<Features> captures;

  /// Whether its main capture has these parts.
  [[nodiscard]] bool has(const ExtractorList& extractors) const {
    return !captures.empty() && captures.front().has(extractors);
  }
};

/// Derives whichever of these parts the template has. Refuses a part of a revision that cannot be read.
Specimen prepare(const Template& source, const ExtractorList& extractors, const ModelData& model);

}  // namespace topoprint
