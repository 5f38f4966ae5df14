#include "text/csv_reader.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "text/csv.hpp"
#include "text/text_file.hpp"

namespace topoprint {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kLinesAboveHeader = 1000;  // A long file with no header is not searched to its end.
constexpr std::size_t kLinesInAField = 100;

std::string column_name(std::string_view field) {
  std::string name = lower_case(field.substr(std::min(field.size(), field.find_first_not_of("# "))));
  std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return name;
}

bool is_remark(std::string_view line) {
  return line.starts_with("# ") || line == "#" || line.starts_with("sep=");
}

/// Whether a line's one comma is the decimal comma of its last word, as in "1 0,5".
bool has_only_a_decimal_comma(std::string_view line) {
  const auto blank = line.rfind(' ');
  const auto comma = line.find(',');
  return blank != kNone && comma > blank && comma == line.rfind(',') &&
         line.find_first_not_of("0123456789+-eE,", blank + 1) == kNone;
}

}  // namespace

CsvReader::CsvReader(std::string_view text, std::size_t limit)
    : text_(checked_text(text, ErrorCode::invalid_argument, limit)), rest_(text_) {}

void CsvReader::rewind(char separator) {
  rest_ = text_;
  line_ = 0;
  separator_ = separator;
}

std::string_view CsvReader::take_line() {
  const std::string_view line(
      rest_.begin(), std::ranges::find_if(rest_, [](char end) { return end == '\n' || end == '\r'; }));
  rest_.remove_prefix(line.size());
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
  ++line_;
  return line;
}

void CsvReader::split(std::string_view line) {
  if (separator_ != ' ') {
    fields_ = split_csv_line(line, separator_);
    return;
  }
  std::string spaced(line);
  std::ranges::replace(spaced, '\t', ' ');
  fields_ = split_csv_line(spaced, ' ');
  std::erase(fields_, "");
}

bool CsvReader::find_header(const std::function<bool()>& is_header) {
  for (const char separator : {',', ';', '\t', '|', ' '}) {
    for (rewind(separator); !rest_.empty() && line_ <= kLinesAboveHeader;) {
      split(take_line());
      names_.resize(fields_.size());
      std::ranges::transform(fields_, names_.begin(), column_name);
      if (!is_header()) continue;
      header_ = fields_;
      if (header_.size() == 1) separator_ = '\t';  // A comma in one column is a decimal comma.
      return true;
    }
  }
  names_.clear();
  return false;
}

void CsvReader::start_without_header(bool commas_separate) {
  std::string_view first;
  for (rewind(' '); !rest_.empty() && (is_remark(first) || first.find_first_not_of(" \t,;") == kNone);)
    first = take_line();
  const auto has = [&](char letter) { return first.find(letter) != kNone; };
  const bool by_comma = commas_separate && has(',') && !has_only_a_decimal_comma(first);
  rewind(has(';') ? ';' : has('\t') ? '\t' : by_comma ? ',' : ' ');
}

CsvReader::Column CsvReader::column(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(names_, name);
    if (found != names_.end()) return found - names_.begin();
  }
  return std::nullopt;
}

bool CsvReader::next() {
  while (!rest_.empty()) {
    std::string_view record = take_line();
    if (is_remark(record)) continue;
    // A quoted field may hold line breaks.
    for (const std::size_t opened = line_; ends_inside_quotes(record, separator_);) {
      if (rest_.empty() || line_ > opened + kLinesInAField) refuse_line(opened, "a quote is never closed");
      record = {record.begin(), take_line().end()};
    }
    split(record);
    while (!fields_.empty() && fields_.back().empty() && fields_.size() > header_.size()) fields_.pop_back();
    if (fields_ != header_ && std::ranges::count(fields_, "") < std::ssize(fields_)) return true;
  }
  return false;
}

std::string_view CsvReader::operator[](Column column) const {
  return column && *column < fields_.size() ? fields_[*column] : std::string_view();
}

void CsvReader::check_width() const {
  if (!header_.empty() && fields_.size() > header_.size())
    refuse("there are more values than the header has columns; quote a value that holds the separator");
}

void CsvReader::refuse_line(std::size_t line, const std::string& cause) {
  throw Error(ErrorCode::invalid_argument, "line " + std::to_string(line) + ": " + printable(cause));
}

bool is_missing(std::string_view field) {
  constexpr auto kWords = std::to_array<std::string_view>({"", "na", "n/a", "#n/a", "nan", "none", "null"});
  return std::ranges::count(kWords, lower_case(field)) > 0;
}

std::string_view without_zero_decimals(std::string_view text) {
  for (const std::string_view decimals : {".0", ",0", ".00", ",00", "E+00", ".00E+00", ",00E+00"}) {
    if (!text.ends_with(decimals)) continue;
    const auto digits = text.substr(0, text.size() - decimals.size());
    if (whole_number(digits)) return digits;
  }
  return text;
}

}  // namespace topoprint
