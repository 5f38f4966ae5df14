#include "study/labels_csv.hpp"

#include <utility>

#include "base/text.hpp"
#include "study/file_names.hpp"
#include "text/csv.hpp"
#include "text/csv_reader.hpp"
#include "text/text_file.hpp"

namespace topoprint {
namespace {

CsvReader::Column file_column(const CsvReader& table) {
  return table.column({"file", "filename", "file_name", "path", "image"});
}

/// A subject is a person, and so no identity where another column tells the finger or the eye.
CsvReader::Column identity_column(const CsvReader& table) {
  if (table.column({"finger", "eye", "hand", "side"})) return table.column({"identity"});
  return table.column({"identity", "label", "subject"});
}

}  // namespace

std::vector<Label> parse_labels(std::string_view csv) {
  CsvReader table(csv);
  require(
      table.find_header([&] { return file_column(table) && identity_column(table); }),
      "the labels need a header line with the columns file and identity, where an identity is one finger or "
      "one eye");
  const auto file = file_column(table);
  const auto identity = identity_column(table);
  const auto impression = table.column({"impression"});
  std::vector<Label> labels;
  while (table.next()) {
    table.check_width();
    if (is_missing(table[identity])) continue;
    if (table[identity].starts_with('#') && table[identity].ends_with('!'))
      table.refuse("the identity is a spreadsheet's error, " + std::string(table[identity]));
    if (table[file].empty()) table.refuse("the file is missing");
    const auto number = whole_number(without_zero_decimals(table[impression]));
    if (!number && !is_missing(table[impression]))
      table.refuse("the impression is '" + std::string(table[impression]) + "', but must be a whole number");
    labels.push_back({std::string(without_formula_guard(table[file])),
                      std::string(without_zero_decimals(without_formula_guard(table[identity]))), number});
  }
  require(!labels.empty(), "the labels list no file with an identity");
  return labels;
}

Reading read_by_labels(std::span<const std::string> paths, std::span<const Label> labels) {
  const FileIndex index(paths);
  std::vector<const Label*> label_of(paths.size());
  std::vector<std::string> missing;
  for (const Label& label : labels) {
    const auto source = index.find(label.file);
    if (!source) {
      missing.push_back(label.file);
    } else if (const Label* earlier = std::exchange(label_of[*source], &label);
               earlier != nullptr && earlier->identity != label.identity) {
      throw Error(ErrorCode::unusable_dataset,
                  printable("the labels give " + paths[*source] + " two identities, '" + earlier->identity +
                            "' and '" + label.identity + "'"));
    }
  }
  Reading reading = Reading::of(paths, [&](std::size_t source) -> std::optional<LabelledFile> {
    const Label* label = label_of[source];
    if (label == nullptr) return std::nullopt;
    return LabelledFile{paths[source], label->identity,
                        label->impression.value_or(label_file(paths[source]).impression)};
  });
  reading.missing = std::move(missing);
  return reading;
}

}  // namespace topoprint
