#include <algorithm>

#include "study/benchmark_report.hpp"
#include "study/evaluation.hpp"

namespace topoprint {
namespace {

constexpr const char* kFusedFile = "fused.csv";

bool is_fusion(const MethodResult& result) { return result.mean.contains("weight"); }

Table pairs_table(const Evaluation& evaluation) {
  Table table{.title = "Pairs", .header = {"Method", "Genuine", "Impostor", "Failed", "Identities", "Folds"}};
  for (std::size_t i = 0; i < evaluation.systems.size(); ++i) {
    const MethodResult& result = evaluation.results[i];
    const std::size_t identities = Roster(evaluation.systems[i].files).identity_count();
    table.rows.push_back({result.name, std::to_string(result.genuine_pairs),
                          std::to_string(result.impostor_pairs), std::to_string(result.failed_pairs),
                          identities > 0 ? std::to_string(identities) : kMissing,
                          std::to_string(result.folds.size())});
  }
  return table;
}

std::vector<std::string> notes_of(const Evaluation& evaluation) {
  std::vector<std::string> notes = figure_notes(evaluation.results, evaluation.rule);
  const auto counts = [](const MethodResult& result) {
    return std::pair(result.genuine_pairs, result.impostor_pairs);
  };
  if (std::ranges::adjacent_find(evaluation.results, std::not_equal_to(), counts) != evaluation.results.end())
    notes.emplace_back(
        "The systems were scored on different pairs, so their figures are not strictly comparable.");
  if (std::ranges::any_of(evaluation.systems, [](const System& system) { return system.files.empty(); })) {
    notes.emplace_back(
        "Where identities are unknown, the interval resamples pairs, and is too narrow if pairs "
        "share images.");
  }
  for (const MethodResult& result : evaluation.results) {
    if (!is_fusion(result)) continue;
    notes.push_back(result.name + " gives its first system a mean weight of " +
                    fixed(result.mean.at("weight"), 2) + ", fitted without the identities that it scores.");
  }
  return notes;
}

std::string summary_of(const Evaluation& evaluation) {
  Json json{{"eer_rule", name_in(kEerRules, evaluation.rule)}};
  for (std::size_t i = 0; i < evaluation.systems.size(); ++i)
    json["methods"][evaluation.results[i].name] =
        method_json(evaluation.systems[i].files, evaluation.results[i]);
  return to_line(json);
}

void write_fusions(const Evaluation& evaluation, const Sink& sink) {
  sink(kScoresHeader);
  for (std::size_t i = 0; i < evaluation.systems.size(); ++i) {
    if (is_fusion(evaluation.results[i]))
      write_score_rows(evaluation.systems[i].files, evaluation.results[i], sink);
  }
}

}  // namespace

Report report_of(const Evaluation& evaluation) {
  const std::size_t count = evaluation.systems.size();
  Report report{
      .title = "Topoprint evaluation",
      .headline = "The scores of " + std::to_string(count) + (count == 1 ? " system." : " systems."),
      .tables = {pairs_table(evaluation), accuracy_table(evaluation.results)},
      .notes = notes_of(evaluation),
      .plots_html = plots_html(evaluation.results),
      .summary_json = summary_of(evaluation),
      .superseded = {kFusedFile}};
  for (const System& system : evaluation.systems) {
    for (const std::string& warning : system.warnings)
      report.warnings.push_back(system.name + ": " + warning);
  }
  if (std::ranges::any_of(evaluation.results, is_fusion))
    report.score_files.push_back({kFusedFile, [&](const Sink& sink) { write_fusions(evaluation, sink); }});
  return report;
}

}  // namespace topoprint
