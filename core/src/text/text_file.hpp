#pragma once

#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {

/// A text file's UTF-8 content, less its byte order mark. Other encodings are refused with `code`.
inline std::string_view checked_text(std::string_view text, ErrorCode code) {
  if (text.size() > limits::kTextFileBytes) {
    throw Error(ErrorCode::limit_exceeded,
                "a text file may be at most " + std::to_string(limits::kTextFileBytes >> 20) + " MiB");
  }
  if (text.find('\0') != std::string_view::npos)
    throw Error(code, "the file is UTF-16 or binary; save it as UTF-8 text");
  return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

}  // namespace topoprint
