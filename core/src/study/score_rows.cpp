#include "study/score_rows.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "study/folds_csv.hpp"
#include "study/pairs_csv.hpp"
#include "text/csv.hpp"

namespace topoprint {
namespace {

using Column = CsvReader::Column;

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kMostSystems = 100;  // More means that the column holds something else.

std::optional<double> number_in(std::string_view field) {
  return is_missing(field) ? NAN : decimal_number(std::string(field));
}

/// In "1,234.5" and "1.234,5", the first mark can only group thousands.
std::string without_groups(std::string_view field) {
  std::string text(field);
  const auto first = text.find_first_of(".,");
  const auto last = text.find_last_of(".,");
  if (first != kNone && text[first] != text[last] && (last - first) % 4 == 0) std::erase(text, field[first]);
  return text;
}

/// Reads a column of scores, and refuses one whose commas could be either decimal marks or thousands groups.
class ScoreColumn {
 public:
  double read(const CsvReader& table, Column column) {
    const std::string text = without_groups(table[column]);
    const auto value = number_in(text);
    if (!value) table.refuse("the score '" + text + "' is not a plain number such as 0.25 or 1200");
    const auto comma = text.find(',');
    has_point_ = has_point_ || text.find('.') != kNone;
    if (comma == kNone) return *value;
    const auto whole = text.substr(0, comma).substr(text.starts_with('-') ? 1 : 0);
    has_decimal_comma_ = has_decimal_comma_ || text.size() - comma != 4 || whole.size() > 3 || whole == "0";
    if (comma_line_ == 0) {
      comma_line_ = table.line();
      with_comma_ = text;
    }
    return *value;
  }

  void check() const {
    if (comma_line_ == 0 || (has_decimal_comma_ && !has_point_)) return;
    CsvReader::refuse_line(comma_line_,
                           "the comma in '" + with_comma_ +
                               "' could mark decimals or thousands; save the scores with a decimal "
                               "point and no thousands separator");
  }

 private:
  bool has_point_ = false;
  bool has_decimal_comma_ = false;
  std::size_t comma_line_ = 0;
  std::string with_comma_;
};

struct Columns {
  PairColumns pair;
  Column score;
  Column method;
  Column fold;
  Column a_subject;  ///< bob says who each side is, instead of whether they are the same.
  Column b_subject;
};

Column score_column(const CsvReader& table) {
  return table.column({"score", "scores", "similarity", "distance"});
}

Columns columns_in_header(const CsvReader& table) {
  Columns columns{.pair = PairColumns::in_header(table),
                  .score = score_column(table),
                  .method = table.column({"method", "system"}),
                  .fold = table.column({"fold"}),
                  .a_subject = table.column({"probe_subject_id"}),
                  .b_subject = table.column({"bio_ref_subject_id"})};
  if (columns.a_subject && columns.b_subject) {
    columns.pair.a = table.column({"probe_template_id", "probe_key", "probe_reference_id"});
    columns.pair.b = table.column({"bio_ref_template_id", "bio_ref_reference_id", "bio_ref_subject_id"});
  }
  return columns;
}

bool is_complete(const Columns& columns) {
  return columns.score && (columns.pair.genuine || (columns.pair.a && columns.pair.b) ||
                           (columns.a_subject && columns.b_subject));
}

Columns columns_of_first_row(const CsvReader& table) {
  const std::size_t width = table.size();
  const auto is_number = [&](std::size_t column) { return number_in(table[column]).has_value(); };
  const auto is_label = [&](std::size_t column) { return genuine_or_not(table[column]).has_value(); };
  if (width == 1 && is_number(0)) {
    table.refuse(
        "scores alone do not say which pairs are genuine; give two files, named as in nbis.genuine.txt "
        "and nbis.impostor.txt");
  }
  if (width == 2 && is_label(0) && is_number(1)) return {.pair = {.genuine = 0}, .score = 1};
  if (width == 3 && !is_number(0) && !is_number(1) && is_number(2)) return {.pair = {0, 1}, .score = 2};
  if (width == 3 && is_number(0) && !is_number(1) && !is_number(2)) return {.pair = {1, 2}, .score = 0};
  // bob's: the claimed subject, perhaps its model, the real subject, the probe and the score.
  if ((width == 4 || width == 5) && is_number(width - 1) && !is_number(width - 2) && !is_label(width - 2))
    return {.pair = {width - 2, width - 4}, .score = width - 1, .a_subject = width - 3, .b_subject = 0};
  table.refuse("the columns cannot be told; add a header line that names them, as in a,b,genuine,score");
}

std::uint32_t index_of(ScoreRows& system, std::string_view name) {
  const auto found = system.names.find(name);
  return found != system.names.end() ? found->second
                                     : system.names.emplace(name, system.names.size()).first->second;
}

ScoreRow read_row(const CsvReader& table, const Columns& columns, ScoreRows& system) {
  ScoreRow row{.fold = columns.fold ? read_fold(table, columns.fold) : 0};
  const bool by_subject = columns.a_subject && columns.b_subject;
  if (by_subject) row.genuine = table[columns.a_subject] == table[columns.b_subject];
  if (columns.pair.genuine) row.genuine = read_genuine(table, columns.pair.genuine);
  if (!columns.pair.a || !columns.pair.b) return row;
  const auto a = without_formula_guard(table[columns.pair.a]);
  const auto b = without_formula_guard(table[columns.pair.b]);
  if (a.empty() || b.empty()) table.refuse("a file's name is missing");
  if (by_subject) {
    // bob's models are not files, and come first as a gallery's entries do.
    row.b = index_of(system, "model " + std::string(b));
    row.a = index_of(system, a);
  } else {
    row.a = index_of(system, a);
    row.b = index_of(system, b);
  }
  return row;
}

}  // namespace

std::vector<ScoreRows> parse_score_table(std::string_view text) {
  CsvReader table(text, limits::kFileBytes);
  Columns columns;
  const bool has_header = table.find_header([&] { return is_complete(columns = columns_in_header(table)); });
  if (!has_header) table.start_without_header();
  const bool distances = has_header && columns.score == table.column({"distance"});
  std::vector<ScoreRows> systems;
  ScoreColumn scores;
  for (std::size_t width = 0; table.next();) {
    if (!has_header && width == 0) {
      width = table.size();
      columns = columns_of_first_row(table);
    }
    table.check_width();
    if (has_header ? table.size() <= *columns.score : table.size() != width)
      table.refuse("it has " + std::to_string(table.size()) + " values, unlike the lines above");
    const auto method = without_formula_guard(table[columns.method]);
    auto system = std::ranges::find(systems, method, &ScoreRows::method);
    if (system == systems.end()) {
      if (systems.size() == kMostSystems)
        table.refuse("a file may hold at most " + std::to_string(kMostSystems) + " methods");
      system = systems.insert(system, {.method = std::string(method), .distances = distances});
    }
    system->rows.push_back(read_row(table, columns, *system));
    system->rows.back().score = scores.read(table, columns.score);
  }
  scores.check();
  require(!systems.empty(), "the file holds no scores");
  return systems;
}

ScoreRows parse_score_list(std::string_view text, bool genuine) {
  CsvReader table(text, limits::kFileBytes);
  if (!table.find_header([&] { return score_column(table).has_value(); }))
    table.start_without_header(/*commas_separate=*/false);
  const Column named = score_column(table);
  ScoreRows system{.distances = named && named == table.column({"distance"})};
  ScoreColumn scores;
  while (table.next()) {
    table.check_width();
    system.rows.push_back(
        {.genuine = genuine,
         .score = scores.read(table, std::min(named.value_or(SIZE_MAX), table.size() - 1))});
  }
  scores.check();
  require(!system.rows.empty(), "the file holds no scores");
  return system;
}

}  // namespace topoprint
