#include "study/folds_csv.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "text/csv.hpp"
#include "text/text_file.hpp"

namespace topoprint {
namespace {

constexpr std::uint64_t kHighestFold = 1'000'000;

struct Columns {
  char separator = ',';
  std::size_t identity = 0;
  std::size_t fold = 0;
};

/// The header line is what tells the separator.
std::optional<Columns> read_header(std::string_view line) {
  for (const char separator : {',', ';', '\t'}) {
    const auto names = split_csv_line(lower_case(line), separator);
    const auto column = [&](std::string_view name) {
      return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    };
    const Columns columns{separator, column("identity"), column("fold")};
    if (std::max(columns.identity, columns.fold) < names.size()) return columns;
  }
  return std::nullopt;
}

/// A spreadsheet may save the number 3 as "3.0" or "3,00". Three zeros could be a thousands group instead.
std::string_view without_zero_decimals(std::string_view text) {
  for (const std::string_view decimals : {".0", ",0", ".00", ",00"}) {
    if (!text.ends_with(decimals)) continue;
    const auto digits = text.substr(0, text.size() - decimals.size());
    if (whole_number(digits)) return digits;
  }
  return text;
}

void add_row(std::string_view line, std::size_t number, const Columns& columns, Folds& folds) {
  const auto refuse = [&](const std::string& cause) {
    throw Error(ErrorCode::invalid_argument, "line " + std::to_string(number) + ": " + cause);
  };
  auto fields = split_csv_line(line, columns.separator);
  fields.resize(std::max({fields.size(), columns.identity + 1, columns.fold + 1}));
  const std::string identity = fold_key(without_zero_decimals(fields[columns.identity]));
  const std::string& fold_text = fields[columns.fold];
  if (identity.empty() && fold_text.empty()) return;
  const auto fold = whole_number(without_zero_decimals(fold_text));
  if (identity.empty()) refuse("the identity is missing");
  if (!fold || *fold > kHighestFold)
    refuse("the fold of '" + identity + "' is '" + fold_text + "', but must be a whole number such as 3");
  if (folds.emplace(identity, static_cast<int>(*fold)).first->second != static_cast<int>(*fold))
    refuse("identity '" + identity + "' is in two folds");
}

}  // namespace

Folds parse_folds(std::string_view csv) {
  csv = checked_text(csv, ErrorCode::invalid_argument);
  std::optional<Columns> columns;
  Folds folds;
  for (std::size_t number = 1; !csv.empty(); ++number) {
    const auto line = csv.substr(0, csv.find_first_of("\r\n"));
    csv.remove_prefix(line.size());
    csv.remove_prefix(csv.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, csv.size()));
    if (columns) {
      add_row(line, number, *columns, folds);
    } else {
      columns = read_header(line);
    }
  }
  require(columns.has_value(), "the folds need a header line with the columns identity and fold, as CSV");
  require(!folds.empty(), "the folds list no identity");
  return folds;
}

}  // namespace topoprint
