#include "study/identities.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "study/layouts.hpp"
#include "text/text_file.hpp"

namespace topoprint {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::string_view kDigits = "0123456789";

[[noreturn]] void refuse(const std::string& cause) {
  throw Error(ErrorCode::unusable_dataset, printable(cause));
}

/// The first number that begins a part of it, as in "057L" and "DB1_B/101"; or else its first, as in "s057".
std::optional<std::uint64_t> number_of(std::string_view identity) {
  auto start = identity.find_first_of(kDigits);
  for (auto at = start; at != kNone; at = identity.find_first_of(kDigits, at + 1)) {
    if (at > 0 && identity[at - 1] != '/') continue;
    start = at;
    break;
  }
  if (start == kNone) return std::nullopt;
  return whole_number(identity.substr(start, identity.find_first_not_of(kDigits, start) - start));
}

void keep_range(Reading& reading, std::string_view range) {
  const auto dash = range.find('-');
  const auto first = whole_number(range.substr(0, dash));
  const auto last = dash == kNone ? std::nullopt : whole_number(range.substr(dash + 1));
  require(first && last && *first <= *last, "a range of identities is two whole numbers, as in 113-224");
  reading.keep([&](std::size_t file) {
    const auto number = number_of(reading.files[file].identity);
    return number && *number >= *first && *number <= *last;
  });
}

/// "F01" and "f1" are more likely one identity, typed in two ways, than two.
void refuse_near_twins(const Reading& reading) {
  std::map<std::string, std::string_view> spellings;
  for (const LabelledFile& file : reading.files) {
    std::string plain;
    for (const char letter : lower_case(file.identity)) {
      const bool follows_leading_zero =
          plain.ends_with('0') && (plain.size() == 1 || kDigits.find(plain[plain.size() - 2]) == kNone);
      if (follows_leading_zero && kDigits.find(letter) != kNone) plain.pop_back();
      plain += letter;
    }
    const std::string_view other = spellings.emplace(plain, file.identity).first->second;
    if (other == file.identity) continue;
    refuse("the identities '" + std::string(other) + "' and '" + file.identity +
           "' differ only in case or leading zeros; rename the files or give --labels if they are one, or "
           "--pattern '" +
           reading.pattern + "' if they are two");
  }
}

std::vector<Reading> readings_of_all(std::span<const std::string> paths, const IdentityOptions& options) {
  const bool listed = !options.labels.empty();
  require(!listed || options.pattern.empty(), "give either labels or a pattern, not both");
  if (!listed && options.pattern.empty()) {
    auto guesses = guess_readings(paths, options.needs_pairs);
    if (guesses.size() == 1) refuse_near_twins(guesses[0]);
    return guesses;
  }
  Reading reading = listed ? read_by_labels(paths, options.labels) : read_by_pattern(paths, options.pattern);
  if (reading.files.empty() && !paths.empty()) {
    refuse((listed ? "the labels list none of the images: they name " + options.labels[0].file + ", but"
                   : "the pattern '" + options.pattern + "' fits none of the images:") +
           " the first image is " + paths[0] +
           accent_hint(listed ? options.labels[0].file : options.pattern));
  }
  return {std::move(reading)};
}

}  // namespace

std::vector<Reading> possible_readings(std::span<const std::string> paths, const IdentityOptions& options) {
  auto readings = readings_of_all(paths, options);
  for (Reading& reading : readings) {
    // Each is shown as its pattern will give it.
    if (readings.size() > 1) reading = read_by_pattern(paths, reading.pattern);
    if (!options.range.empty()) keep_range(reading, options.range);
  }
  return readings;
}

Reading read_identities(std::span<const std::string> paths, const IdentityOptions& options) {
  auto readings = possible_readings(paths, options);
  if (readings.size() > 1) {
    std::string choices;
    for (const Reading& reading : readings)
      choices += "--pattern '" + reading.pattern + "' gives " + reading_counts(reading) + "; ";
    refuse("the names and folders can be read in " + std::to_string(readings.size()) +
           " ways, so say which part names one finger or eye: " + choices + "or list them with --labels");
  }
  if (readings[0].files.empty() && !options.range.empty())
    refuse("no identity's number is in " + options.range);
  return std::move(readings[0]);
}

std::vector<LabelledFile> label_files(std::span<const std::string> paths) {
  std::vector<LabelledFile> files(paths.size());
  std::ranges::transform(paths, files.begin(), label_file);
  const auto readings = guess_readings(paths, /*needs_pairs=*/false);
  for (std::size_t i = 0; readings.size() == 1 && i < readings[0].files.size(); ++i)
    files[readings[0].sources[i]] = readings[0].files[i];
  return files;
}

}  // namespace topoprint
