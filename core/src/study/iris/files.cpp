#include "study/iris/report.hpp"
#include "text/json.hpp"

namespace topoprint {
namespace {

Json spread_json(const MeanAndSd& accuracy) { return {{"mean", accuracy.mean}, {"sd", accuracy.sd}}; }

Json result_json(const IrisResult& result, bool compare_paper) {
  const IrisExperiment& experiment = result.experiment;
  Json json{{"classifier", name_in(kIrisClassifiers, experiment.classifier)},
            {"grid", experiment.uses_grid() ? Json(name_of(experiment.grid)) : Json()},
            {"runs", experiment.runs},
            {"accuracy", spread_json(result.accuracy)}};
  const auto published = published_iris_accuracy(experiment);
  if (compare_paper && published) json["published"] = spread_json(*published);
  return json;
}

}  // namespace

std::string summary_json(const IrisBenchmark& benchmark, const ReportOptions& options) {
  Json json = result_json(benchmark.results.at(0), options.compare_paper);
  json.update({{"strips", benchmark.strips},
               {"subjects", benchmark.subjects},
               {"held_out", benchmark.held_out},
               {"seed", benchmark.seed},
               {"failures", Json::array()},
               {"single_strip_subjects", benchmark.single_strip_subjects},
               {"duplicates", benchmark.duplicates},
               {"in_training_set", benchmark.in_training_set}});
  for (const auto& [file, cause, methods] : benchmark.failures)
    json["failures"].push_back({{"file", file}, {"cause", cause}});
  for (const IrisResult& result : benchmark.results) {
    json["results"].push_back(result_json(result, options.compare_paper));
    json["results"].back()["accuracies"] = result.accuracies;
  }
  if (options.compare_paper) json["notes"] = iris_paper_notes();
  return to_line(json);
}

std::string runs_csv(const IrisBenchmark& benchmark) {
  std::string csv = "classifier,grid,run,accuracy\n";
  for (const auto& [experiment, accuracies, accuracy] : benchmark.results) {
    for (std::size_t run = 0; run < accuracies.size(); ++run) {
      csv.append(name_in(kIrisClassifiers, experiment.classifier)).append(",");
      csv.append(experiment.uses_grid() ? name_of(experiment.grid) : "").append(",");
      csv.append(std::to_string(run + 1)).append(",").append(shortest(accuracies[run])).append("\n");
    }
  }
  return csv;
}

}  // namespace topoprint
