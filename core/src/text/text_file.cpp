#include "text/text_file.hpp"

#include <algorithm>

#include "text/json.hpp"

namespace topoprint {

std::string_view checked_text(std::string_view text, ErrorCode code, std::size_t limit) {
  if (text.size() > limit)
    throw Error(ErrorCode::limit_exceeded,
                "a text file may be at most " + std::to_string(limit >> 20) + " MiB");
  if (text.find('\0') != std::string_view::npos)
    throw Error(code, "the file is UTF-16 or binary; save it as UTF-8 text");
  return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

std::string as_utf8(std::string_view text) { return Json::parse(to_line(text)).get<std::string>(); }

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, '?');
  return text;
}

}  // namespace topoprint
