#include "study/report.hpp"

#include "text/html.hpp"
#include "text/json.hpp"

namespace topoprint {
namespace {

std::string report_html(const Report& report) {
  std::string body = html_element("p", report.headline);
  if (!report.reading.summary.empty()) body += html_element("p", report.reading.summary);
  for (const std::string& note : report.reading.notes) body += html_element("p", note);
  for (const auto* warnings : {&report.reading.warnings, &report.warnings}) {
    for (const std::string& warning : *warnings)
      body += "<p class=\"warning\">" + escape_html(warning) + "</p>\n";
  }
  for (const Table& table : report.tables) body += table_html(table);
  for (const std::string& note : report.notes) body += html_element("p", note);
  return html_page(report.title, body + report.plots_html);
}

}  // namespace

Report with_reading(Report report, const Reading& reading) {
  report.reading = describe(reading);
  Json summary = Json::parse(report.summary_json);
  summary["reading"] = {{"pattern", reading.pattern},
                        {"left_out", reading.left_out},
                        {"missing", reading.missing},
                        {"ignored", reading.ignored},
                        {"singles", reading.singles()}};
  report.summary_json = to_line(summary);
  return report;
}

std::string report_text(const Report& report) {
  std::string text = report.headline + "\n";
  for (const Table& table : report.tables) text += "\n" + table_text(table);
  if (!report.notes.empty()) text += "\n";
  for (const std::string& note : report.notes) text += note + "\n";
  return text;
}

std::vector<OutputFile> report_files(const Report& report) {
  std::vector<OutputFile> files{output_file(kSummaryFile, report.summary_json),
                                output_file("report.html", report_html(report))};
  files.insert(files.end(), report.score_files.begin(), report.score_files.end());
  return files;
}

std::string same_image_warning(const std::vector<std::string>& names) {
  std::string list = names.front();
  for (std::size_t i = 1; i < names.size(); ++i)
    list.append(i + 1 < names.size() ? ", " : " and ").append(names[i]);
  return list + " hold the same image.";
}

}  // namespace topoprint
