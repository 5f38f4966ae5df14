#include "topology/simplicial/points.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/text.hpp"
#include "text/csv.hpp"
#include "text/text_file.hpp"
#include "topology/checks.hpp"
#include "topoprint/topology/simplicial.hpp"

namespace topoprint {
namespace {

/// Headings of columns that hold numbers, but not coordinates.
constexpr std::array<std::string_view, 10> kLabelHeadings{"id",    "index", "no",      "#",      "point",
                                                          "label", "class", "cluster", "target", "group"};
/// Bytes of a field that a message repeats.
constexpr std::size_t kQuotedBytes = 40;

struct Row {
  int line = 0;
  std::vector<std::string> fields;

  [[nodiscard]] std::string at(std::size_t column) const {
    return column < fields.size() ? fields[column] : "";
  }
};

[[noreturn]] void refuse(const Row& row, const std::string& problem) {
  throw Error(ErrorCode::corrupt_file, "line " + std::to_string(row.line) + " " + problem);
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find(from, done)) != std::string::npos; done = at + from.size())
    result.append(text, done, at - done).append(to);
  text = result.append(text, done);
}

std::optional<double> number_in(const std::string& field) {
  if (field.find_first_not_of("0123456789+-.,eE") != std::string::npos) return std::nullopt;
  const auto value = decimal_number(field);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

/// Those that hold anything but a comment, each as one field.
std::vector<Row> lines_of(std::string text) {
  replace_all(text, "\r\n", "\n");
  replace_all(text, "\r", "\n");
  replace_all(text, "\u2212", "-");
  replace_all(text, "\u00a0", " ");
  std::vector<Row> rows;
  int line = 1;
  for (std::size_t start = 0; start < text.size(); ++line) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    std::string content = text.substr(start, end - start);
    start = end + 1;
    if (content.find_first_not_of(" \t,;|\"") == std::string::npos || content.starts_with("# ")) continue;
    rows.push_back({line, {std::move(content)}});
    if (std::ranges::count(rows.back().fields[0], '"') % 2 != 0)
      refuse(rows.back(), "has a line break inside a cell, or a stray quotation mark; remove it");
    require_at_most(rows.size(), 2 * kRipsPoints, "lines");
  }
  return rows;
}

/// The first that parts the middle line, where commas are tried after those that go with decimal commas.
char separator_of(const std::string& line) {
  for (const char separator : {'\t', ';', '|'}) {
    if (split_csv_line(line, separator).size() > 1) return separator;
  }
  const auto fields = split_csv_line(line, ',');
  const bool spaced = std::ranges::any_of(fields, [](const std::string& field) {
    const std::size_t gap = field.find(' ');
    return gap != std::string::npos && number_in(field.substr(0, gap));
  });
  return fields.size() > 1 && !spaced ? ',' : ' ';
}

std::vector<Row> rows_of(std::string_view text) {
  std::vector<Row> rows = lines_of(std::string(text));
  const char separator = rows.empty() ? ',' : separator_of(rows[rows.size() / 2].fields[0]);
  for (Row& row : rows) {
    row.fields = split_csv_line(row.fields[0], separator);
    if (separator == ' ') std::erase(row.fields, "");
  }
  return rows;
}

/// The columns in which most rows have a number.
std::vector<std::size_t> numeric_columns(const std::vector<Row>& rows) {
  std::vector<std::size_t> numbers;
  std::size_t rows_with_numbers = 0;
  for (const Row& row : rows) {
    numbers.resize(std::max(numbers.size(), row.fields.size()));
    bool any = false;
    for (std::size_t column = 0; column < row.fields.size(); ++column) {
      if (!number_in(row.fields[column])) continue;
      ++numbers[column];
      any = true;
    }
    rows_with_numbers += any ? 1 : 0;
  }
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < numbers.size(); ++column) {
    if (numbers[column] > 0 && 2 * numbers[column] >= rows_with_numbers) columns.push_back(column);
  }
  return columns;
}

/// Those headed x, y and z, if there are such. Otherwise all but row numbers and labels.
std::vector<std::size_t> coordinates_among(std::vector<std::size_t> columns, const Row& header) {
  const auto heading = [&](std::size_t column) { return lower_case(header.at(column)); };
  std::vector<std::size_t> axes;
  for (const std::string_view axis : {"x", "y", "z"}) {
    for (std::size_t column = 0; column < header.fields.size(); ++column) {
      if (heading(column) == axis) axes.push_back(column);
    }
  }
  if (axes.size() > 1) return axes;
  std::erase_if(columns, [&](std::size_t column) {
    return (column == 0 && !header.fields.empty() && heading(0).empty()) ||
           std::ranges::count(kLabelHeadings, heading(column)) > 0;
  });
  return columns;
}

/// A comma before just three digits may part thousands, unless another number shows that it is decimal.
void check_decimal_marks(const std::vector<Row>& rows, const std::vector<std::size_t>& columns) {
  const Row* doubtful = nullptr;
  bool any_point = false, any_decimal_comma = false;
  for (const Row& row : rows) {
    for (const std::size_t column : columns) {
      const std::string field = row.at(column);
      const std::size_t comma = field.find(',');
      any_point |= field.find('.') != std::string::npos;
      if (comma == std::string::npos) continue;
      if (doubtful == nullptr) doubtful = &row;
      any_decimal_comma |= field.size() - comma != 4 || std::abs(*number_in(field)) < 1;
    }
  }
  if (doubtful != nullptr && (any_point || !any_decimal_comma))
    refuse(*doubtful, "has a comma that may part thousands; write numbers as 1234.5");
}

}  // namespace

PointTable read_points(std::string_view text) {
  std::vector<Row> rows = rows_of(checked_text(text, ErrorCode::corrupt_file));
  std::vector<std::size_t> columns = numeric_columns(rows);

  // Titles and headings end at the first row with a number in most of the columns of numbers.
  auto first = std::ranges::find_if(rows, [&](const Row& row) {
    const auto has_number = [&](std::size_t column) { return number_in(row.at(column)).has_value(); };
    return 2 * static_cast<std::size_t>(std::ranges::count_if(columns, has_number)) >= columns.size();
  });
  // pandas heads unnamed columns 0, 1, 2, after an empty heading for the row numbers.
  if (first != rows.end() && first->at(0).empty() && first->at(1) == "0" && columns.front() == 0) ++first;
  const Row header = first == rows.begin() ? Row{} : *(first - 1);
  rows.erase(rows.begin(), first);
  columns = coordinates_among(std::move(columns), header);
  if (columns.empty() || rows.empty())
    throw Error(ErrorCode::corrupt_file, "no points were found; give one a line, such as 1.5, 2");

  PointTable table;
  table.points.width = static_cast<int>(columns.size());
  table.points.height = static_cast<int>(rows.size());
  for (const Row& row : rows) {
    for (const std::size_t column : columns) {
      const std::string field = row.at(column);
      const std::string place = " in column " + std::to_string(column + 1);
      if (field.empty()) refuse(row, "has no number" + place + "; fill it in, or remove the line");
      const std::optional<double> number = number_in(field);
      if (!number)
        refuse(row, "has \"" + field.substr(0, kQuotedBytes) + '"' + place +
                        ", which is not a plain number such as -1234.5");
      table.points.values.push_back(*number);
    }
    if (lower_case(row.at(0)).starts_with("total")) refuse(row, "is a total, not a point; remove it");
    if (header.fields.empty() && number_in(row.at(columns.back() + 1)))
      refuse(row, "has more numbers than the others");
  }
  check_decimal_marks(rows, columns);
  for (const std::size_t column : columns)
    table.columns.push_back(header.at(column).empty() ? "column " + std::to_string(column + 1)
                                                      : header.at(column));
  return table;
}

}  // namespace topoprint
