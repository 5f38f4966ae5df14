#include "text/csv.hpp"

namespace topoprint {
namespace {

constexpr std::string_view kFormulaMarks = "=+-@\t\r";

void trim(std::string& field) {
  field.erase(field.find_last_not_of(" \t") + 1);
  field.erase(0, field.find_first_not_of(" \t"));
}

/// Returns whether a quote is still open. Only one at the start of a field opens.
bool scan(std::string_view line, char separator, std::vector<std::string>& fields) {
  fields.emplace_back();
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (quoted && line.substr(i, 2) == "\"\"") {
      fields.back() += line[i++];
    } else if (line[i] == '"' && (quoted || fields.back().find_first_not_of(" \t") == std::string::npos)) {
      quoted = !quoted;
    } else if (line[i] == separator && !quoted) {
      fields.emplace_back();
    } else {
      fields.back() += line[i];
    }
  }
  return quoted;
}

}  // namespace

std::string csv_text(std::string_view text) {
  std::string field = text.find_first_of(kFormulaMarks) == 0 ? "'" : "";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field.find_first_of(",;\"\n\r\t") == std::string::npos ? field : '"' + field + '"';
}

std::string_view without_formula_guard(std::string_view field) {
  return field.substr(field.starts_with('\'') && field.find_first_of(kFormulaMarks) == 1 ? 1 : 0);
}

std::string with_plain_spaces(std::string text) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  for (auto at = text.find(kNoBreakSpace); at != std::string::npos; at = text.find(kNoBreakSpace, at))
    text.replace(at, kNoBreakSpace.size(), " ");
  return text;
}

std::vector<std::string> split_csv_line(std::string_view line, char separator) {
  std::vector<std::string> fields;
  scan(line, separator, fields);
  for (std::string& field : fields) {
    field = with_plain_spaces(std::move(field));
    trim(field);
  }
  return fields;
}

bool ends_inside_quotes(std::string_view line, char separator) {
  std::vector<std::string> fields;
  return line.find('"') != std::string_view::npos && scan(line, separator, fields);
}

}  // namespace topoprint
