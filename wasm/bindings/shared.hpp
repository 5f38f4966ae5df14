#pragma once

#include "matching/extraction.hpp"
#include "topoprint/image/decode.hpp"
#include "values.hpp"

/// What several groups of bindings convert or share.
namespace topoprint::js {

/// The built-in model, unless `load` was given another.
const Model& current_model();

inline GrayImage read_gray(const Argument& image) { return to_gray(image.as<Image>()); }

val to_js(const Verdict& verdict);
val to_js(const Template& found);

/// Keeps it as if it had been read, so that what was derived for it need not be derived again.
Template remembered(Template found);
/// The template of a whole scan, with one part.
Template template_with(const GrayImage& image, Part part);

Template read_template(const Argument& source);
/// What `toCoreInput` makes.
Input read_input(const Argument& source);
/// Of a template, which must have that extractor's part.
Features read_features(const Argument& source, const Extractor& extractor, std::size_t capture = 0);
Matcher read_matcher(const Argument& options);
ExtractOptions read_extract_options(const Argument& options);

}  // namespace topoprint::js
