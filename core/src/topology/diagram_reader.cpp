#include "topology/diagram_reader.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "text/csv.hpp"
#include "text/json.hpp"
#include "topology/checks.hpp"
#include "topology/diagram_text.hpp"
#include "topology/entry_order.hpp"

namespace topoprint {
namespace {

constexpr int kMostTitleLines = 20;

[[noreturn]] void refuse(const std::string& cause) { throw Error(ErrorCode::corrupt_file, cause); }

std::optional<double> number_in(const std::string& field) {
  const auto value = decimal_number(field);
  return value && !std::isnan(*value) ? value : std::nullopt;
}

void add_pair(Persistence& pairs, double dimension, double birth, double death, const std::string& where) {
  if (dimension != 0 && dimension != 1 && dimension != 2) refuse(where + ": the dimension must be 0, 1 or 2");
  if (std::isnan(death - birth)) refuse(where + ": birth and death are the same infinity");
  Diagram& diagram = pairs[static_cast<int>(dimension)];
  require_at_most(diagram.size() + 1, limits::kDistancePoints, "points in a diagram");
  diagram.push_back({birth, death});
  pairs.dimensions = std::max(pairs.dimensions, static_cast<int>(dimension) + 1);
}

Persistence read_json(std::string_view text) {
  const Json json = Json::parse(text, nullptr, false);
  if (json.is_discarded()) refuse("the diagram is not valid JSON; the file may be cut short");
  if (!json.contains("pairs") || !json["pairs"].is_array())
    refuse("this JSON is no diagram: it has no list of \"pairs\"");
  const double never = topology::never(json.contains("superlevel") && json["superlevel"] == true);
  Persistence pairs;
  std::size_t count = 0;
  for (const Json& pair : json["pairs"]) {
    const std::string where = "pair " + std::to_string(++count);
    const auto number = [&](const char* key, double if_null) {
      if (!pair.contains(key) || !(pair[key].is_number() || pair[key].is_null()))
        refuse(where + " has no number \"" + key + "\"");
      return pair[key].is_null() ? if_null : pair[key].get<double>();
    };
    add_pair(pairs, number("dim", -1), number("birth", -never), number("death", never), where);
  }
  return pairs;
}

/// Fields lie between semicolons, tabs or commas, or else between spaces.
std::vector<std::string> fields_of(std::string_view line, char separator) {
  std::vector<std::string> fields = split_csv_line(line, separator);
  if (separator == ' ') std::erase(fields, "");
  return fields;
}

/// Where a table keeps what. Without a heading, that is GUDHI's "[[field] dimension] birth death".
struct Columns {
  char separator = ' ';
  bool heading = false, numeric = false;  ///< What the first line is, if it is either.
  std::size_t count = 0, birth = 0, death = 0;
  std::optional<std::size_t> dimension;

  explicit Columns(std::string_view first_line) {
    for (const char each : {',', '\t', ';'})
      separator = first_line.find(each) != std::string_view::npos ? each : separator;
    const auto fields = fields_of(lower_case(first_line), separator);
    const auto place_of = [&](std::string_view name) {
      return static_cast<std::size_t>(std::ranges::find(fields, name) - fields.begin());
    };
    count = fields.size();
    birth = place_of("birth");
    death = place_of("death");
    heading = birth < count && death < count;
    if (heading) {
      if (const std::size_t place = std::min(place_of("dim"), place_of("dimension")); place < count)
        dimension = place;
      return;
    }
    numeric = count >= 2 && count <= (separator == ' ' ? 4 : 3) &&
              std::ranges::all_of(fields, [](const auto& field) { return number_in(field).has_value(); });
    birth = count - 2;
    death = count - 1;
    if (count > 2) dimension = count - 3;
  }
};

DiagramFile read_table(std::string_view text) {
  DiagramFile file;
  std::optional<Columns> columns;
  double sign = 1;
  int title_lines = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    if (line.starts_with(kNegatedComment)) sign = -1;
    const std::size_t start = line.find_first_not_of(" \t,;");
    if (start == std::string_view::npos || line[start] == '#' || line.starts_with("sep=")) continue;
    if (!columns && columns.emplace(line).heading) continue;
    // A title may stand above a heading. Above bare numbers, it might be a pair that is damaged.
    if (!columns->heading && (!columns->numeric || title_lines > 0)) {
      columns.reset();
      if (++title_lines > kMostTitleLines) break;
      continue;
    }
    const auto fields = fields_of(line, columns->separator);
    const std::string where = "line " + std::to_string(number);
    if (!columns->heading && fields.size() != columns->count)
      refuse(where + " has another number of fields than the first");
    const auto number_at = [&](std::size_t place, const char* name) {
      const auto value = place < fields.size() ? number_in(fields[place]) : std::nullopt;
      // Among commas, a quoted "1,200" could be either of two numbers.
      if (!value || (columns->separator == ',' && fields[place].find(',') != std::string::npos))
        refuse(where + ": the " + name + " is not a number");
      return *value;
    };
    const double dimension = columns->dimension ? number_at(*columns->dimension, "dimension") : 0;
    const double birth = sign * number_at(columns->birth, "birth");
    add_pair(file.pairs, dimension, birth, sign * number_at(columns->death, "death"), where);
  }
  if (!columns && title_lines > 0) {
    throw Error(ErrorCode::unsupported_format,
                "this is neither an image nor a diagram, whose lines are \"dim birth death\" or stand under "
                "those headings");
  }
  file.has_dimensions = !columns || columns->dimension;
  return file;
}

}  // namespace

DiagramFile read_diagram(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) refuse("the file is empty");
  return text[start] == '{' ? DiagramFile{read_json(text)} : read_table(text);
}

void restore_floats(Persistence& pairs) {
  Persistence rounded = pairs;
  for (int dimension = 0; dimension < 3; ++dimension) {
    for (PersistencePair& pair : rounded[dimension]) {
      for (double* end : {&pair.birth, &pair.death}) {
        const auto single = static_cast<float>(*end);
        if (single != *end && number_in(shortest(single)) != *end) return;
        *end = single;
      }
    }
  }
  pairs = std::move(rounded);
}

}  // namespace topoprint
