#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace topoprint {

/// A user's text as one CSV field. If a spreadsheet would run it as a formula, an apostrophe goes in front.
std::string csv_text(std::string_view text);

/// Takes that apostrophe off again.
std::string_view without_formula_guard(std::string_view field);

/// Whether the line's last field goes on in the next line.
bool ends_inside_quotes(std::string_view line, char separator);

/// A no-break space looks like any other, so it must not make a second name.
std::string with_plain_spaces(std::string text);

/// The fields of one line, unquoted, trimmed and with plain spaces.
std::vector<std::string> split_csv_line(std::string_view line, char separator);

}  // namespace topoprint
