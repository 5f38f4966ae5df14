#include "study/reading.hpp"

#include <map>

#include "study/file_names.hpp"
#include "text/text_file.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kNamesShown = 10;  // summary.json has them all.

std::map<std::string_view, std::size_t> image_counts(const Reading& reading) {
  std::map<std::string_view, std::size_t> counts;
  for (const LabelledFile& file : reading.files) ++counts[file.identity];
  return counts;
}

void add_list(std::vector<std::string>& sentences, const std::string& what,
              const std::vector<std::string>& names) {
  if (names.empty()) return;
  std::string text = what + ": " + names[0];
  for (std::size_t i = 1; i < std::min(names.size(), kNamesShown); ++i) text += ", " + names[i];
  if (names.size() > kNamesShown) text += " and " + std::to_string(names.size() - kNamesShown) + " more";
  sentences.push_back(printable(text));
}

}  // namespace

Reading Reading::of(std::span<const std::string> paths,
                    const std::function<std::optional<LabelledFile>(std::size_t)>& label) {
  Reading reading;
  for (std::size_t source = 0; source < paths.size(); ++source) {
    if (auto file = label(source)) {
      reading.files.push_back(std::move(*file));
      reading.sources.push_back(source);
    } else {
      reading.left_out.push_back(paths[source]);
    }
  }
  return reading;
}

void Reading::keep(const std::function<bool(std::size_t)>& is_kept) {
  std::vector<LabelledFile> kept_files;
  std::vector<std::size_t> kept_sources;
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (!is_kept(file)) continue;
    kept_files.push_back(files[file]);
    kept_sources.push_back(sources[file]);
  }
  files = std::move(kept_files);
  sources = std::move(kept_sources);
}

std::size_t Reading::identity_count() const { return image_counts(*this).size(); }

std::vector<std::string> Reading::singles() const {
  std::vector<std::string> identities;
  for (const auto& [identity, images] : image_counts(*this)) {
    if (images == 1) identities.emplace_back(identity);
  }
  return identities;
}

std::string reading_counts(const Reading& reading) {
  const std::size_t images = reading.files.size();
  const std::size_t identities = reading.identity_count();
  if (images == 0) return "no images";
  const LabelledFile& example = reading.files.back();
  return printable(std::to_string(images) + (images == 1 ? " image of " : " images of ") +
                   std::to_string(identities) + (identities == 1 ? " identity" : " identities") +
                   ", such as '" + example.identity + "' for " + example.name);
}

ReadingText describe(const Reading& reading) {
  const bool listed = reading.pattern.empty();
  ReadingText text{.summary = (listed ? "By the list" : "By the pattern " + printable(reading.pattern)) +
                              ": " + reading_counts(reading) + "."};
  add_list(text.warnings, listed ? "Left out, with no label" : "Left out, as outside the pattern",
           reading.left_out);
  add_list(text.warnings, "Listed, but not found", reading.missing);
  if (!reading.missing.empty()) text.warnings.back() += accent_hint(reading.missing[0]);
  add_list(text.notes, "Ignored, as hidden or not images", reading.ignored);
  add_list(text.notes, "Identities with one image", reading.singles());
  return text;
}

}  // namespace topoprint
