#include <nanobind/stl/pair.h>

#include "store/enrolment.hpp"
#include "verdicts.hpp"

namespace topoprint::python {
namespace {

std::string bytes_in(const nb::bytes& name) { return {name.c_str(), name.size()}; }

std::vector<Record> describe(const std::vector<Candidate>& candidates,
                             const std::vector<std::string>& files) {
  std::vector<Record> records;
  records.reserve(candidates.size());
  for (const auto& [subject, index, verdict] : candidates) {
    records.push_back(record({{"subject", to_text(subject)},
                              {"index", index},
                              {"verdict", fields_of(verdict)},
                              {"file", files.empty() ? nb::none() : to_text(files[records.size()])}}));
  }
  return records;
}

Record enrol_all(GalleryFile& gallery, const std::vector<std::pair<nb::bytes, nb::bytes>>& names,
                 const nb::iterable& images, std::optional<SearchOptions> unique, unsigned threads) {
  const std::vector<Source> sources = sources_of(images);
  std::vector<Applicant> applicants;
  applicants.reserve(names.size());
  for (const auto& [subject, file] : names) applicants.push_back({bytes_in(subject), bytes_in(file)});
  std::vector<std::pair<std::string, std::string>> refusals;
  const EnrolmentOptions options{unique, [&](const Applicant& applicant, const Error& cause) {
                                   refusals.emplace_back(applicant.file, cause.what());
                                 }};
  const Enrolment done = interruptibly(threads, [&](const Execution& execution) {
    return enrol(
        gallery, applicants, [&](std::size_t i) { return sources.at(i).input(); }, options, execution);
  });
  nb::dict failures;
  for (const auto& [file, cause] : refusals) failures[to_text(file)] = to_text(cause);
  return record({{"added", done.added}, {"already_there", done.already_there}, {"failures", failures}});
}

}  // namespace

void bind_galleries(nb::module_& module) {
  nb::class_<SearchOptions>(module, "SearchOptions")
      .def(nb::init<std::size_t, std::optional<double>, bool>(), "top"_a, "fmr"_a.none(), "exhaustive"_a);
  module.attr("TOP") = SearchOptions().top;

  nb::class_<Gallery>(module, "Gallery")
      .def(nb::init<Matcher>())
      .def("size", &Gallery::size)
      .def("entries",
           [](const Gallery& self) {
             std::vector<std::pair<nb::str, Template>> entries;
             entries.reserve(self.size());
             for (std::size_t i = 0; i < self.size(); ++i)
               entries.emplace_back(to_text(self.subject(i)), self.impression(i));
             return entries;
           })
      .def("add", [](Gallery& self, const nb::bytes& subject,
                     const Template& found) { self.add(bytes_in(subject), found); })
      .def("remove", [](Gallery& self, const nb::bytes& subject) { return self.remove(bytes_in(subject)); })
      .def("search", [](const Gallery& self, const Template& probe, const SearchOptions& options,
                        unsigned threads) {
        return describe(
            interruptibly(threads,
                          [&](const Execution& execution) { return self.search(probe, options, execution); }),
            {});
      });

  nb::class_<GalleryFile>(module, "GalleryFile")
      .def("__init__",
           [](GalleryFile* place, const std::filesystem::path& path, const Matcher& matcher, bool create) {
             const auto if_missing = create ? GalleryFile::IfMissing::create : GalleryFile::IfMissing::refuse;
             naming(path, [&] { std::construct_at(place, path, matcher, if_missing); });
           })
      .def("size", &GalleryFile::size)
      .def("subjects",
           [](const GalleryFile& self) {
             Record files_by_subject;
             for (const auto& [subject, files] : self.subjects())
               files_by_subject[to_text(subject)] = to_texts(files);
             return files_by_subject;
           })
      .def("enrol", enrol_all, "names"_a, "images"_a, "unique"_a.none(), "threads"_a)
      .def("remove",
           [](GalleryFile& self, const nb::bytes& subject) {
             const std::array subjects{bytes_in(subject)};
             return unlocked([&] { return self.remove(subjects); });
           })
      .def("search", [](const GalleryFile& self, const Template& probe, const SearchOptions& options,
                        unsigned threads) {
        const auto found = interruptibly(
            threads, [&](const Execution& execution) { return self.search(probe, options, execution); });
        return describe(found.candidates, found.files);
      });
}

}  // namespace topoprint::python
