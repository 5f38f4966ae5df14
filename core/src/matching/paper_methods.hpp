#pragma once

#include <vector>

#include "fingerprint/paper/record.hpp"
#include "matching/methods.hpp"
#include "topoprint/fingerprint/vortex/print.hpp"

/// The rows of the table of methods that come from the fingerprint paper.
namespace topoprint {

extern const Extractor kPaperExtractor;

/// Of a scan or a flattened photo, at the resolution of the main finger that was found in it.
PaperRecord paper_record_of(const GrayImage& picture, const VortexPrint& main, std::vector<Pixel> anchors);

/// `stages`, if given, receives what the features were made from.
Part paper_part(const PaperRecord& record, Complex complex, PaperStages* stages = nullptr);

inline const PaperFeatures& paper_features(const Features& features) {
  return features.of<PaperFeatures>(kPaperExtractor);
}

std::vector<Method> paper_methods();

/// TopoLR, weighed against a second method.
Method fused_with_topolr(std::string_view name, MethodGroup group, const Method& second,
                         std::string_view description);

}  // namespace topoprint
