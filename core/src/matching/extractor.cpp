#include "matching/extractor.hpp"

#include <algorithm>

namespace topoprint {
namespace {

const Parameters& parameters_of(const Extractor& extractor, const ModelData& model) {
  static const Parameters none;
  if (extractor.fit == nullptr) return none;
  const auto fitted = model.extractors.find(extractor.name);
  if (fitted != model.extractors.end()) return fitted->second.parameters;
  throw Error(ErrorCode::bad_model,
              "the model was not trained for " + std::string(extractor.name) + " images; train one that is");
}

void check_revision(const Part& part, const Extractor& extractor) {
  if (part.revision >= extractor.oldest_revision && part.revision <= extractor.revision) return;
  throw Error(ErrorCode::unsupported_format,
              "the template's " + part.extractor + " part has revision " + std::to_string(part.revision) +
                  ", and this release has " + std::to_string(extractor.revision) +
                  (part.revision > extractor.revision ? "; use a newer Topoprint" : "; extract it again"));
}

Derived derive(const Part& part, const Extractor& extractor, const Parameters& parameters) {
  check_revision(part, extractor);
  if (!part.cache) return extractor.derive(part, parameters);
  const std::scoped_lock lock(part.cache->mutex);
  if (!part.cache->derived || part.cache->parameters != parameters) {
    part.cache->derived = extractor.derive(part, parameters);
    part.cache->parameters = parameters;
  }
  return part.cache->derived;
}

}  // namespace

Part Extractor::part(Bytes bytes, Derived derived, std::string_view with_settings) const {
  auto cache = std::make_shared<DerivedCache>();
  cache->derived = std::move(derived);
  return {std::string(name), revision, std::string(with_settings), std::move(bytes), std::move(cache)};
}

const void* Features::find(const Extractor& extractor) const {
  for (const auto& [maker, derived] : parts) {
    if (maker == &extractor) return derived.get();
  }
  return nullptr;
}

bool Features::has(const ExtractorList& extractors) const {
  return std::ranges::all_of(extractors, [&](const Extractor* one) { return find(*one) != nullptr; });
}

Specimen prepare(const Template& source, const ExtractorList& extractors, const ModelData& model) {
  Specimen specimen{.checksum = source.data().checksum};
  for (const MeasuredCapture& measured : source.data().captures) {
    Features features{.index = specimen.captures.size(), .capture = measured.capture};
    for (const Extractor* extractor : extractors) {
      if (const Part* part = measured.find(extractor->name))
        features.parts.emplace_back(extractor, derive(*part, *extractor, parameters_of(*extractor, model)));
    }
    specimen.captures.push_back(std::move(features));
  }
  return specimen;
}

}  // namespace topoprint
