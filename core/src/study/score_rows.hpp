#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topoprint {

struct ScoreRow {
  std::uint32_t a = 0;  ///< Indices of names, if there are any.
  std::uint32_t b = 0;
  int fold = 0;
  std::optional<bool> genuine;
  double score = 0;  ///< NaN for a failure.
};

/// One system's rows, as its file has them.
struct ScoreRows {
  std::string method;  ///< Empty if the file has no such column.
  bool distances = false;
  std::map<std::string, std::uint32_t, std::less<>> names;
  std::vector<ScoreRow> rows;
};

/// A table with a header, or with none and bob's two, four or five columns, or two names and a score.
std::vector<ScoreRows> parse_score_table(std::string_view text);

/// pyeer's form: each line ends in a score, and all are of one kind.
ScoreRows parse_score_list(std::string_view text, bool genuine);

}  // namespace topoprint
