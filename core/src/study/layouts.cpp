#include "study/layouts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "study/file_names.hpp"
#include "study/path_pattern.hpp"

namespace topoprint {
namespace {

using Paths = std::span<const std::string>;
using Words = std::span<const std::string_view>;

constexpr const char* kByName = "{id}_{n}";
constexpr const char* kByWholeName = "{id}";
constexpr const char* kByFolder = "{folder}/*";
constexpr const char* kByFolderAndName = "{folder}/{id}_{n}";

/// What cameras and scanners call any picture.
constexpr auto kPictureWords = std::to_array<std::string_view>(
    {"img", "image", "dsc", "dscn", "dscf", "pxl", "photo", "scan", "capture", "frame", "screenshot"});
/// Folders that tell when or why a picture was taken, not of whom.
constexpr auto kOccasionWords = std::to_array<std::string_view>(
    {"day", "week", "session", "visit", "train", "training", "test", "testing", "val", "validation", "probe",
     "probes", "gallery", "query", "enrol", "enroll", "retake", "retakes"});
/// Folders that tell which of a person's fingers or eyes it is.
constexpr auto kBodyWords = std::to_array<std::string_view>(
    {"l", "r", "left", "right", "thumb", "index", "middle", "ring", "little", "finger", "eye"});

constexpr double kUsualShare = 0.8;  // Of the files. A form that has as many makes the others odd.

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0; }
bool is_most(std::size_t part, std::size_t whole) { return 2 * part > whole; }

bool starts_with_word(std::string_view text, Words words) {
  const std::string lower = lower_case(text);
  return std::ranges::count(words,
                            std::string_view(lower.begin(), std::ranges::find_if_not(lower, is_letter))) > 0;
}

/// "9_a" for "012_left": each run of digits or of letters is one mark.
std::string form_of(std::string_view identity) {
  std::string form;
  for (const char letter : lower_case(identity)) {
    const char mark = is_digit(letter) ? '9' : is_letter(letter) ? 'a' : letter;
    if (!form.ends_with(mark)) form += mark;
  }
  return form;
}

/// "IMG_0042" or "20240131_093000": its number counts pictures or seconds, and the rest is nobody.
bool is_camera_name(const std::string& path) {
  constexpr std::size_t kDateDigits = 8;
  constexpr std::size_t kTimeDigits = 6;
  const std::string stem = lower_case(split_path(path).stem);
  const std::string_view rest(std::ranges::find_if_not(stem, is_letter), stem.end());
  if (rest.size() < stem.size() && !starts_with_word(stem, kPictureWords)) return false;
  const std::string form = form_of(rest);
  if (rest.size() < stem.size() && form.size() <= 2 && form.ends_with('9')) return true;
  const auto time = rest.rfind('_') + 1;
  const auto date = rest.find_first_not_of('_');
  return form.ends_with("9_9") && form.size() <= 4 && time - date == kDateDigits + 1 &&
         rest.size() - time >= kTimeDigits;
}

/// Whether the name's first or last words are one of the identities, as in "101_8" or "Copy of 101".
bool mentions_one_of(std::string_view name, const std::set<std::string_view>& identities) {
  const auto is_break = [&](std::size_t at) {
    return std::string_view("_ -.(").find(name[at]) != std::string_view::npos;
  };
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (is_break(at) && (identities.contains(name.substr(0, at)) || identities.contains(name.substr(at + 1))))
      return true;
  }
  return false;
}

/// Among numbered identities of one form, "101_8_2" fits the pattern, but is a retake of 101.
std::set<std::string> odd_identities(const Reading& reading) {
  std::map<std::string, std::size_t> forms;
  for (const LabelledFile& file : reading.files) ++forms[form_of(file.identity)];
  const auto usual = std::ranges::find_if(forms, [&](const auto& form) {
    return form.first.find('9') != std::string::npos &&
           static_cast<double>(form.second) >= kUsualShare * static_cast<double>(reading.files.size());
  });
  if (usual == forms.end()) return {};
  std::set<std::string_view> regular;
  std::set<std::string> odd;
  for (const LabelledFile& file : reading.files) {
    if (form_of(file.identity) == usual->first) {
      regular.insert(file.identity);
    } else {
      odd.insert(file.identity);
    }
  }
  std::erase_if(odd, [&](const std::string& identity) { return !mentions_one_of(identity, regular); });
  return odd;
}

Reading read_where(Paths paths, const std::string& pattern,
                   const std::function<bool(const LabelledFile&)>& fits) {
  const PathPattern parsed(pattern);
  Reading reading = Reading::of(paths, [&](std::size_t source) {
    auto file = parsed.label(paths[source]);
    return file && fits(*file) ? file : std::nullopt;
  });
  reading.pattern = pattern;
  return reading;
}

/// For a pattern that we guess, and that takes something from the name.
Reading read_names(Paths paths, const std::string& pattern) {
  const auto is_named = [](const LabelledFile& file) { return !is_camera_name(file.name); };
  Reading reading = read_where(paths, pattern, is_named);
  const auto odd = odd_identities(reading);
  if (odd.empty()) return reading;
  return read_where(paths, pattern,
                    [&](const LabelledFile& file) { return is_named(file) && !odd.contains(file.identity); });
}

/// Whether two readings group alike the files that both have.
bool agree(const Reading& first, const Reading& second) {
  std::map<std::string_view, std::string_view> forward;
  std::map<std::string_view, std::string_view> backward;
  for (std::size_t i = 0; i < first.files.size(); ++i) {
    const auto same = std::ranges::lower_bound(second.sources, first.sources[i]);
    if (same == second.sources.end() || *same != first.sources[i]) continue;
    const std::string_view ours = first.files[i].identity;
    const std::string_view theirs = second.files[same - second.sources.begin()].identity;
    if (forward.emplace(ours, theirs).first->second != theirs ||
        backward.emplace(theirs, ours).first->second != ours)
      return false;
  }
  return true;
}

/// Collects the readings that could be meant.
struct Candidates {
  Paths paths;
  bool needs_pairs = true;
  std::vector<Reading> found;

  void add(Reading reading) {
    const std::size_t identities = reading.identity_count();
    if (!is_most(reading.files.size(), paths.size()) || identities < 2) return;
    if (needs_pairs && identities == reading.files.size()) return;
    const auto twin =
        std::ranges::find_if(found, [&](const Reading& other) { return agree(other, reading); });
    if (twin == found.end()) {
      found.push_back(std::move(reading));
    } else if (reading.files.size() > twin->files.size() ||
               (reading.files.size() == twin->files.size() && reading.pattern == kByFolder)) {
      *twin = std::move(reading);
    }
  }

  /// For the rarer layouts, which chance names fit too: most of the files must have a mate.
  void add_if_paired(const std::string& pattern) {
    Reading reading = read_names(paths, pattern);
    if (is_most(reading.files.size() - reading.singles().size(), paths.size())) add(std::move(reading));
  }
};

std::string_view last_folder(const std::string& path) {
  const std::string_view folder = split_path(path).folder;
  return folder.substr(folder.rfind('/') + 1);
}

bool most_folders_are(Paths paths, Words words) {
  const auto is_one = [&](const std::string& path) { return starts_with_word(last_folder(path), words); };
  return is_most(std::ranges::count_if(paths, is_one), paths.size());
}

/// Whether `key` is the same for two files in different folders.
bool recurs_in_other_folders(Paths paths, std::string_view (*key)(const std::string&)) {
  std::map<std::string_view, std::string_view> folders;
  return std::ranges::any_of(paths, [&](const std::string& path) {
    const std::string_view folder = split_path(path).folder;
    return folders.emplace(key(path), folder).first->second != folder;
  });
}

std::vector<Reading> guess_in_one_folder(Paths paths, bool needs_pairs) {
  Reading by_name = read_names(paths, kByName);
  if (is_most(by_name.files.size(), paths.size())) return {std::move(by_name)};
  Candidates others{paths, needs_pairs};
  for (const char* pattern : {"{id}-{n}", "{id} ({n})", "{id} {n}", "{id}.{n}", "{id}_{n}_{id}", "{id}_*"})
    others.add_if_paired(pattern);
  // None of those is usual enough to take unasked.
  others.found.push_back(read_by_pattern(paths, kByWholeName));
  return others.found;
}

std::vector<Reading> guess_in_folders(Paths paths, bool needs_pairs) {
  Candidates all{paths, needs_pairs};
  const auto on_top =
      std::ranges::count_if(paths, [](const std::string& path) { return last_folder(path).empty(); });
  all.add(read_names(paths, kByName));
  // A few files in subfolders belong with the rest, unless they repeat its names.
  if (!is_most(on_top, paths.size()) ||
      recurs_in_other_folders(paths, [](const std::string& path) { return split_path(path).stem; }))
    all.add(read_names(paths, kByFolderAndName));
  for (const char* pattern : {"{folder}/{n}_{id}", "{folder}/{id}{n}"}) {
    if (all.found.empty()) all.add_if_paired(pattern);
  }
  const bool by_occasion = most_folders_are(paths, kOccasionWords);
  if (by_occasion && all.found.empty()) all.add_if_paired(kByWholeName);
  all.add(read_by_pattern(paths, kByFolder));
  // "train/alice" and "test/alice" are one identity, and so are "alice/day1" and "alice/day2".
  if (by_occasion || (recurs_in_other_folders(paths, last_folder) && !most_folders_are(paths, kBodyWords))) {
    if (!by_occasion) all.add(read_by_pattern(paths, "{id}/*"));
    all.add(read_by_pattern(paths, "{folder}/*/*"));
  }
  if (!all.found.empty()) return all.found;
  return is_most(on_top, paths.size()) ? guess_in_one_folder(paths, needs_pairs)
                                       : std::vector{read_by_pattern(paths, kByFolder)};
}

}  // namespace

Reading read_by_pattern(Paths paths, const std::string& pattern) {
  return read_where(paths, pattern, [](const LabelledFile&) { return true; });
}

std::vector<Reading> guess_readings(Paths paths, bool needs_pairs) {
  const bool one_folder = std::ranges::all_of(
      paths, [&](const std::string& path) { return split_path(path).folder == split_path(paths[0]).folder; });
  return one_folder ? guess_in_one_folder(paths, needs_pairs) : guess_in_folders(paths, needs_pairs);
}

}  // namespace topoprint
