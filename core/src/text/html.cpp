#include "text/html.hpp"

#include "text/text_file.hpp"

namespace topoprint {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 74rem; margin: 2rem auto;
  padding: 0 1rem; overflow-wrap: break-word; }
h2 { margin-top: 2.2rem; font-size: 1.2rem; }
p { max-width: 48rem; }
.table { overflow-x: auto; margin: 1.5rem 0; }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
caption { text-align: left; font-weight: 600; padding-bottom: .4rem; }
th, td { padding: .3rem .7rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #d9dee5; }
th:first-child, td:first-child { text-align: left; padding-left: 0; }
.plots { display: flex; flex-wrap: wrap; gap: 1.5rem; align-items: flex-start; }
svg { max-width: 100%; height: auto; }
.warning { background: #fff4d6; padding: .6rem .9rem; border-radius: .3rem; }
</style>
)";

}  // namespace

std::string escape_html(std::string_view text) {
  std::string html;
  for (const char letter : as_utf8(text)) {
    if (static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t') {
      html += "\uFFFD";
    } else if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      html += letter;
    } else {
      html += "&#" + std::to_string(static_cast<int>(letter)) + ";";
    }
  }
  return html;
}

std::string html_element(std::string_view tag, std::string_view text) {
  return "<" + std::string(tag) + ">" + escape_html(text) + "</" + std::string(tag) + ">";
}

std::string html_page(std::string_view title, std::string_view body_html) {
  return std::string(kHead) + html_element("title", title) + "</head>\n<body><main>" +
         html_element("h1", title) + "\n" + std::string(body_html) + "</main></body></html>\n";
}

}  // namespace topoprint
