#include "topoprint/matching/gallery.hpp"

#include <map>

#include "shared.hpp"

namespace topoprint::js {
namespace {

struct HeldGallery {
  Matcher matcher;
  Gallery gallery;
};

/// By the number that the package holds. It closes one when its object is collected.
std::map<int, HeldGallery> galleries;

HeldGallery& held(const Argument& number) { return galleries.at(number.as<int>()); }

val open_gallery(const Argument& options) {
  static int opened = 0;
  const Matcher matcher = read_matcher(options);
  galleries.emplace(++opened, HeldGallery{matcher, Gallery(matcher)});
  return val(opened);
}

val close_gallery(const Argument& number) { return val(galleries.erase(number.as<int>()) > 0); }

val add(const Argument& number, const Argument& subject, const Argument& input) {
  auto& [matcher, gallery] = held(number);
  gallery.add(subject.as<std::string>(), template_of(read_input(input), matcher));
  return val::undefined();
}

val remove_subject(const Argument& number, const Argument& subject) {
  return val(held(number).gallery.remove(subject.as<std::string>()));
}

val size(const Argument& number) { return val(held(number).gallery.size()); }

val subjects(const Argument& number) { return array(held(number).gallery.subjects()); }

val search(const Argument& number, const Argument& probe, const Argument& source) {
  SearchOptions options;
  if (source["top"].given()) options.top = std::max(0, source["top"].as<int>());
  source["fmr"].read_if_given(options.fmr);
  source["exhaustive"].read_if_given(options.exhaustive);
  const auto& [matcher, gallery] = held(number);
  return array(gallery.search(template_of(read_input(probe), matcher), options),
               [](const Candidate& candidate) {
                 val result = to_js(candidate.verdict);
                 result.set("subject", candidate.subject);
                 result.set("index", candidate.index);
                 return result;
               });
}

}  // namespace

EMSCRIPTEN_BINDINGS(gallery) {
  expose<open_gallery>("openGallery");
  expose<close_gallery>("closeGallery");
  expose<add>("addToGallery");
  expose<remove_subject>("removeFromGallery");
  expose<size>("gallerySize");
  expose<subjects>("gallerySubjects");
  expose<search>("searchGallery");
}

}  // namespace topoprint::js
