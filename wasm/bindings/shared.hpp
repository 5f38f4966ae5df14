#pragma once

#include "matching/features.hpp"
#include "topoprint/image/decode.hpp"
#include "values.hpp"

/// What several groups of bindings convert or share.
namespace topoprint::js {

/// The built-in model, unless `load` was given another.
const Model& current_model();

inline GrayImage read_gray(const Argument& image) { return to_gray(image.as<Image>()); }

/// Any value but 0 is inside.
Mask read_mask(const Argument& mask);

val to_js(const Diagram& diagram);
val to_js(const Features& features);
Features read_features(const Argument& features, FeatureSet needs = 0);
ExtractOptions read_extract_options(const Argument& options);

}  // namespace topoprint::js
