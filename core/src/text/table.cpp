#include "text/table.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "text/html.hpp"
#include "text/text_file.hpp"

namespace topoprint {
namespace {

std::size_t count_characters(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

std::string table_text(const Table& table) {
  auto rows = table.rows;
  rows.insert(rows.begin(), table.header);
  std::vector<std::size_t> widths(table.header.size());
  for (auto& row : rows) {
    std::ranges::transform(row, row.begin(), printable);
    for (std::size_t i = 0; i < row.size(); ++i)
      widths.at(i) = std::max(widths.at(i), count_characters(row[i]));
  }
  std::string text = table.title.empty() ? "" : table.title + "\n";
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - count_characters(row[i]), ' ');
      text += i == 0 ? row[i] + padding : "  " + padding + row[i];
    }
    text += '\n';
  }
  return text;
}

std::string table_html(const Table& table) {
  std::string html = "<div class=\"table\" tabindex=\"0\"><table><caption>" + escape_html(table.title) +
                     "</caption><thead><tr>";
  for (const std::string& name : table.header) html += html_element("th", name);
  html += "</tr></thead><tbody>\n";
  for (const auto& row : table.rows) {
    html += "<tr>";
    for (const std::string& cell : row) html += html_element("td", cell);
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

std::string percent(double fraction, int decimals) { return fixed(100 * fraction, decimals); }

}  // namespace topoprint
