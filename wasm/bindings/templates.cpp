// Templates cross as their stored bytes. Those that were read lately stay here, ready to compare.
#include <deque>
#include <unordered_map>

#include "base/random.hpp"
#include "shared.hpp"

namespace topoprint::js {
namespace {

constexpr std::size_t kKeptTemplates = 1024;  // About 100 KB each, once compared.

std::unordered_map<double, Template> kept;

double key_of(const Bytes& bytes) {
  return static_cast<double>(hash_values(bytes) >> 11);  // All the bits that a number holds.
}

void keep(double key, Template found) {
  static std::deque<double> oldest_first;
  if (kept.emplace(key, std::move(found)).second) oldest_first.push_back(key);
  if (oldest_first.size() <= kKeptTemplates) return;
  kept.erase(oldest_first.front());
  oldest_first.pop_front();
}

/// An array that was seen before is not copied again, and equal bytes in another are not parsed again.
Template recall(const Argument& array) {
  static const val keys = val::global("WeakMap").new_();
  const val known = keys.call<val>("get", array.value());
  if (const auto found = known.isNumber() ? kept.find(known.as<double>()) : kept.end(); found != kept.end())
    return found->second;

  const auto bytes = array.as<Bytes>();
  const double key = key_of(bytes);
  if (!kept.contains(key)) keep(key, Template::from_bytes(bytes));
  keys.call<void>("set", array.value(), key);
  return kept.at(key);
}

}  // namespace

val to_js(const Template& found) { return object({{"featureBytes", typed_array(found.to_bytes())}}); }

Template remembered(Template found) {
  keep(key_of(found.to_bytes()), found);
  return found;
}

Template template_with(const GrayImage& image, Part part) {
  TemplateData data = blank_template_of(image);
  data.captures = {{.capture = {.width = image.width, .height = image.height}, .parts = {std::move(part)}}};
  return Template(std::move(data));
}

Template read_template(const Argument& source) { return recall(source["featureBytes"]); }

Input read_input(const Argument& source) {
  if (source["featureBytes"].given()) return read_template(source);
  return source["file"].given() ? decode_input(source["file"].as<Bytes>()) : read_gray(source);
}

Features read_features(const Argument& source, const Extractor& extractor, std::size_t capture) {
  Specimen specimen = prepare(read_template(source), {&extractor}, current_model().data());
  require(capture < specimen.captures.size(), "the template has no such capture");
  require(specimen.captures[capture].has({&extractor}), "the template was extracted for another method");
  return std::move(specimen.captures[capture]);
}

}  // namespace topoprint::js
