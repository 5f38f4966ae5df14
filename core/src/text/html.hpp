#pragma once

#include <string>
#include <string_view>

namespace topoprint {

/// Text that stays text in HTML or SVG, in an element or in a quoted attribute. Control characters and
/// bytes that are not UTF-8 become U+FFFD.
std::string escape_html(std::string_view text);

/// An element that holds plain text.
std::string html_element(std::string_view tag, std::string_view text);

/// A whole page that needs no other file and runs no script. Plots go side by side in `<div class="plots">`.
std::string html_page(std::string_view title, std::string_view body_html);

}  // namespace topoprint
