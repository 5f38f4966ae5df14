#pragma once

#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {

/// A text file's UTF-8 content, less its byte order mark. Other encodings are refused with `code`.
std::string_view checked_text(std::string_view text, ErrorCode code,
                              std::size_t limit = limits::kTextFileBytes);

/// Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
std::string as_utf8(std::string_view text);

/// A user's text for a message of one line: control characters become "?".
std::string printable(std::string text);

}  // namespace topoprint
