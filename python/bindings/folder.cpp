#include "folder.hpp"

#include <nanobind/stl/pair.h>

#include "store/files.hpp"
#include "store/folder.hpp"
#include "study/identities.hpp"

namespace topoprint::python {

namespace fs = std::filesystem;

Folder::Folder(const fs::path& folder, const std::optional<std::string>& pattern,
               const std::optional<fs::path>& labels, const std::optional<std::string>& range,
               bool needs_pairs)
    : path(folder) {
  IdentityOptions options{
      .pattern = pattern.value_or(""), .range = range.value_or(""), .needs_pairs = needs_pairs};
  if (labels) options.labels = naming(*labels, [&] { return parse_labels(store::read_text(*labels)); });
  store::Listing listing = store::list_folder(folder, limits::kFolderImages);
  reading = naming(folder, [&] { return read_identities(listing.images, options); });
  reading.ignored = std::move(listing.ignored);
  warnings = std::move(listing.warnings);
  std::ranges::copy(describe(reading).warnings, std::back_inserter(warnings));
  name = fs::canonical(folder).filename().string();
  files = reading.files;
  images = [folder, files = files](std::size_t file) {
    return decode_input(store::read_file(folder / files[file].name));
  };
}

void bind_folder(nb::module_& module) {
  nb::class_<Folder>(module, "Folder")
      .def(nb::init<const fs::path&, const std::optional<std::string>&, const std::optional<fs::path>&,
                    const std::optional<std::string>&, bool>(),
           "folder"_a, "pattern"_a.none(), "labels"_a.none(), "range"_a.none(), "needs_pairs"_a,
           nb::call_guard<nb::gil_scoped_release>())
      .def_prop_ro("warnings", [](const Folder& self) { return to_texts(self.warnings); })
      .def_prop_ro("identities_and_paths", [](const Folder& self) {
        std::vector<std::pair<nb::str, nb::str>> all;
        all.reserve(self.files.size());
        for (const LabelledFile& file : self.files)
          all.emplace_back(to_text(file.identity), to_text((self.path / file.name).native()));
        return all;
      });
  module.def("read_file", [](const fs::path& path) { return to_bytes(store::read_file(path)); });
}

}  // namespace topoprint::python
