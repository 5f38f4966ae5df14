#include "dataset.hpp"

#include "input.hpp"
#include "terminal.hpp"

namespace topoprint::cli {

void IdentityArguments::add_to(Command& command) {
  command.text("--pattern", pattern,
               "Which part of a path is the identity, as in '{id}_{n}', '{folder}/*' or '{folder}/{id}_{n}'");
  command.text("--labels", labels, "A CSV file with the columns file and identity");
}

IdentityOptions IdentityArguments::identity_options() const {
  IdentityOptions options{.pattern = pattern, .range = identities};
  if (!labels.empty()) options.labels = naming(labels, [&] { return parse_labels(read_text(labels)); });
  return options;
}

DataFolder::DataFolder(const std::filesystem::path& folder, Reading understood)
    : reading(std::move(understood)) {
  name = std::filesystem::canonical(folder).filename().string();
  files = reading.files;
  images = [folder, files = files](std::size_t file) { return read_input(folder / files[file].name); };
}

DataFolder open_dataset(const std::filesystem::path& folder, const IdentityArguments& arguments) {
  const IdentityOptions options = arguments.identity_options();
  const bool takes_all = options.range.empty() && options.pattern.empty() && options.labels.empty();
  store::Listing listing = list_folder(folder, takes_all ? limits::kBenchmarkImages : limits::kFolderImages);
  Reading reading = naming(folder, [&] { return read_identities(listing.images, options); });
  reading.ignored = std::move(listing.ignored);
  return {folder, std::move(reading)};
}

void show_reading(const Reading& reading, bool on_standard_error) {
  auto [summary, warnings, lines] = describe(reading);
  lines.insert(lines.begin(), summary);
  for (const std::string& line : lines) on_standard_error ? warn(line) : print(line + "\n");
  finish_printing();
  for (const std::string& warning : warnings) warn(warning);
}

}  // namespace topoprint::cli
