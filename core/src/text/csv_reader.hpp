#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"

namespace topoprint {

/// Reads a table row by row, as a spreadsheet, a script or a person saved it: see docs/inputs.md.
class CsvReader {
 public:
  using Column = std::optional<std::size_t>;

  /// The text must outlive the reader.
  explicit CsvReader(std::string_view text, std::size_t limit = limits::kTextFileBytes);

  /// Looks for a line that `is_header` accepts, by asking for its columns. That line tells the separator.
  bool find_header(const std::function<bool()>& is_header);
  /// For a table with no header: its first row tells the separator.
  void start_without_header(bool commas_separate = true);

  /// The first of these names that the header has. They are in lower case, with "_" for a space.
  [[nodiscard]] Column column(std::initializer_list<std::string_view> names) const;

  /// Moves to the next row. Empty rows, comments and repeats of the header are passed over.
  bool next();
  [[nodiscard]] std::size_t size() const { return fields_.size(); }
  /// Empty if the table or the row lacks that column.
  [[nodiscard]] std::string_view operator[](Column column) const;
  [[nodiscard]] std::size_t line() const { return line_; }

  /// Refuses a row with more values than the header has columns, as an unquoted comma gives.
  void check_width() const;
  [[noreturn]] void refuse(const std::string& cause) const { refuse_line(line_, cause); }
  [[noreturn]] static void refuse_line(std::size_t line, const std::string& cause);

 private:
  void rewind(char separator);
  std::string_view take_line();
  void split(std::string_view line);

  std::string_view text_;
  std::string_view rest_;
  char separator_ = ',';  ///< A space stands for any run of blanks.
  std::size_t line_ = 0;
  std::vector<std::string> header_;
  std::vector<std::string> names_;  ///< The header as `column` compares it.
  std::vector<std::string> fields_;
};

/// Whether a field is empty, or is what spreadsheets, R and Python write for a missing value.
bool is_missing(std::string_view field);

/// A spreadsheet may save the number 3 as "3.0", "3,00" or "3E+00". Three zeros could be a thousands group
/// instead.
std::string_view without_zero_decimals(std::string_view text);

}  // namespace topoprint
