#include <functional>

#include "study/iris/report.hpp"

namespace topoprint {
namespace {

std::string spread_text(const MeanAndSd& accuracy) {
  return percent(accuracy.mean) + " ± " + percent(accuracy.sd);
}

Table table_of(const IrisBenchmark& benchmark, std::string title, bool compare_paper,
               const std::function<bool(const IrisExperiment&)>& belongs) {
  Table table{.title = std::move(title), .header = {"Classifier", "Runs", "Accuracy % ± SD"}};
  if (compare_paper) table.header.insert(table.header.end(), {"Paper", "Difference"});
  for (const auto& [experiment, accuracies, accuracy] : benchmark.results) {
    if (!belongs(experiment)) continue;
    std::vector<std::string> row{name_of(experiment), std::to_string(experiment.runs),
                                 experiment.runs > 1 ? spread_text(accuracy) : percent(accuracy.mean)};
    if (const auto published = published_iris_accuracy(experiment)) {
      const double difference = accuracy.mean - published->mean;
      row.insert(row.end(), {spread_text(*published), (difference >= 0 ? "+" : "") + percent(difference)});
    }
    row.resize(table.header.size(), "-");
    table.rows.push_back(std::move(row));
  }
  return table;
}

}  // namespace

std::string name_of(const IrisExperiment& experiment) {
  return std::string(name_in(kIrisClassifiers, experiment.classifier)) +
         (experiment.uses_grid() ? " " + name_of(experiment.grid) : "");
}

std::vector<Table> benchmark_tables(const IrisBenchmark& benchmark, const ReportOptions& options) {
  using Row = const IrisExperiment&;
  if (!options.compare_paper) return {table_of(benchmark, "Identification", false, [](Row) { return true; })};
  const auto is_logistic = [](Row row) { return row.classifier == IrisClassifier::logistic; };
  const auto is_on_6x54 = [](Row row) { return row.uses_grid() && row.grid == IrisGrid{}; };
  const auto is_in_table_2 = [&](Row row) {
    return row.classifier == IrisClassifier::cnn || (is_logistic(row) && is_on_6x54(row));
  };
  const auto is_new = [](Row row) { return !published_iris_accuracy(row); };
  std::vector tables{table_of(benchmark, "Table 1: classifiers", true, is_on_6x54),
                     table_of(benchmark, "Table 2: against a CNN", true, is_in_table_2),
                     table_of(benchmark, "Table 3: grids", true, is_logistic),
                     table_of(benchmark, "Not in the paper", false, is_new)};
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

std::vector<std::string> benchmark_warnings(const IrisBenchmark& benchmark) {
  std::vector<std::string> warnings;
  if (!benchmark.in_training_set.empty()) {
    warnings.push_back("The model's population mean was fitted on " +
                       std::to_string(benchmark.in_training_set.size()) +
                       " of these strips, so the accuracy of euler is optimistic.");
  }
  for (const auto& [file, cause, methods] : benchmark.failures)
    warnings.push_back(std::string(file).append(" is left out: ").append(cause));
  for (const std::string& subject : benchmark.single_strip_subjects) {
    warnings.push_back("Subject " + subject + " has a single strip, and is left out of the splits.");
  }
  for (const auto& group : benchmark.duplicates) warnings.push_back(same_image_warning(group));
  return warnings;
}

std::vector<std::string> iris_paper_notes() {
  return {
      "The paper is \"Topological Invariant-Based Iris Identification via Digital Homology and Machine "
      "Learning\".",
      "Its figures are over 100 runs on the IIT Delhi Iris Database 1.0, which we acknowledge; compare no "
      "other set with them.",
      "Its table 1 has 97.33 ± 0.90 for logistic 6x54, where its tables 2 and 3 have the figure shown.",
      "The Euler matcher was developed on subjects 1 to 112 of that database."};
}

}  // namespace topoprint
