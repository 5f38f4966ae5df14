#include "base/parallel.hpp"
#include "matching/explanation.hpp"
#include "matching/template_formats.hpp"
#include "matching/verdict_text.hpp"
#include "store/files.hpp"
#include "verdicts.hpp"

namespace topoprint::python {
namespace {

Template template_from(const Matcher& matcher, nb::handle object) {
  if (nb::isinstance<Template>(object)) return nb::cast<Template>(object);
  const Source source(object);
  return unlocked([&] { return source.template_for(matcher); });
}

/// A template, or the code and the message of the refusal.
std::vector<nb::object> extract_each(const Matcher& matcher, const nb::iterable& images, unsigned threads) {
  const std::vector<Source> sources = sources_of(images);
  std::vector<std::optional<Template>> found(sources.size());
  std::vector<std::optional<Error>> errors(sources.size());
  run_interruptibly(threads, [&](const Execution& execution) {
    parallel_for(sources.size(), execution, "", [&](std::size_t i) {
      try {
        found[i] = without_cache(sources[i].template_for(matcher));
      } catch (const Error& error) {
        errors[i] = error;
      }
    });
  });
  std::vector<nb::object> results;
  results.reserve(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i)
    results.push_back(found[i] ? nb::cast(*found[i])
                               : nb::make_tuple(name_of(errors[i]->code()), to_text(errors[i]->what())));
  return results;
}

std::vector<Record> captures_of(const Template& found) {
  std::vector<Record> records;
  for (const auto& [kind, mirrored, corner, width, height] : found.captures()) {
    records.push_back(record({{"kind", name_in(kCaptureKinds, kind)},
                              {"mirrored", mirrored},
                              {"x", corner.x},
                              {"y", corner.y},
                              {"width", width},
                              {"height", height}}));
  }
  return records;
}

/// The verdict in words; and, under `vortex`, its picture and the JSON of its pose, pairs and evidence.
Record explain(const Matcher& matcher, const Template& a, const Template& b) {
  const Verdict verdict = matcher.verify(a, b);
  const std::string text = verdict_text(verdict, a.captures(), b.captures());
  if (!Explanation::can_explain(verdict)) return record({{"text", text}});
  const Explanation why(verdict, {"a", a}, {"b", b}, matcher.options().model);
  return record({{"text", text}, {"svg", why.svg()}, {"json", to_line(why.json())}});
}

std::vector<Record> methods() {
  std::vector<Record> rows;
  for (const Method& method : all_methods()) {
    rows.push_back(record({{"name", method.name},
                           {"description", method.description},
                           {"group", name_in(kMethodGroups, method.group)},
                           {"trained", method.fit != nullptr}}));
  }
  return rows;
}

}  // namespace

void bind_matching(nb::module_& module) {
  nb::class_<Model>(module, "Model", "Weights and calibrations. With no arguments, the built-in ones.")
      .def(nb::init<>())
      .def_static("from_json", &Model::from_json, "text"_a)
      .def_static(
          "read",
          [](const std::filesystem::path& path) {
            return naming(path, [&] { return Model::from_json(store::read_text(path)); });
          },
          "path"_a, "From a file that `topoprint train` wrote.")
      .def("to_json", &Model::to_json)
      .def("__getstate__", &Model::to_json)
      .def("__setstate__",
           [](Model* place, std::string_view json) { std::construct_at(place, Model::from_json(json)); });

  const auto bytes_of = [](const Template& self) { return to_bytes(self.to_bytes()); };
  nb::class_<Template>(
      module, "Template",
      "What was measured of one image. A print can be redrawn from it, so it is personal data.")
      .def_static(
          "from_bytes", [](const nb::bytes& bytes) { return Template::from_bytes(span_of(bytes)); },
          "content"_a)
      .def(
          "to_bytes",
          [](const Template& self, std::string_view format) {
            return to_bytes(format_template(self, named(kTemplateFormats, format, "format"), Matcher()));
          },
          "format"_a = "tpt", "The content of a .tpt file; or the minutiae, as iso or xyt.")
      .def_prop_ro("captures", captures_of, "The fingers or the eye that were found, the main one first.")
      .def("__getstate__", bytes_of)
      .def("__setstate__", [](Template* place, const nb::bytes& bytes) {
        std::construct_at(place, Template::from_bytes(span_of(bytes)));
      });

  nb::class_<Matcher>(module, "Matcher")
      .def(
          "__init__",
          [](Matcher* place, const std::optional<std::string>& method, std::optional<double> fmr,
             std::optional<double> dpi, const std::optional<Model>& model) {
            std::construct_at(place, MatcherOptions{method.value_or(""), fmr, dpi, model.value_or(Model())});
          },
          "method"_a.none(), "fmr"_a.none(), "dpi"_a.none(), "model"_a.none())
      .def("extract", template_from)
      .def("extract_each", extract_each)
      .def("verify", [](const Matcher& self, const Template& a,
                        const Template& b) { return fields_of(unlocked([&] { return self.verify(a, b); })); })
      .def("explain", explain)
      .def("quality", [](const Matcher& self, const Template& found) {
        const auto [kind, score, advice] = unlocked([&] { return self.quality(found); });
        return record({{"kind", name_in(kCaptureKinds, kind)}, {"quality", score}, {"advice", advice}});
      });
  module.def("methods", methods, "Each method's name, description and group, and whether it is trained.");
}

}  // namespace topoprint::python
