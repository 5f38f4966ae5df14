#pragma once

#include <string>
#include <vector>

namespace topoprint {

/// Rows of text under a header. The first column is a label, and the others are figures.
struct Table {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
};

/// In aligned columns, for a terminal.
std::string table_text(const Table& table);
std::string table_html(const Table& table);

/// 0.1234 as "12.34".
std::string percent(double fraction, int decimals = 2);

}  // namespace topoprint
