#include "base/embedded.hpp"
#include "matching/model_json.hpp"
#include "study/benchmark_report.hpp"

namespace topoprint {
namespace {

Json pairs_json(std::span<const LabelledFile> files, const std::vector<ScoredPair>& pairs) {
  Json json = Json::array();
  for (const auto& [a, b, score] : pairs)
    json.push_back({{"a", files[a].name}, {"b", files[b].name}, {"score", score}});
  return json;
}

}  // namespace

Json method_json(std::span<const LabelledFile> files, const MethodResult& method) {
  const auto bounds = [](const Interval& interval) { return Json{interval.low, interval.high}; };
  Json json = method.mean;
  json["sd"] = method.sd;
  json["intervals"] = {{"auc", bounds(method.intervals.auc)}, {"eer", bounds(method.intervals.eer)}};
  if (method.mean.contains("fmr1000")) json["intervals"]["fmr1000"] = bounds(method.intervals.fmr1000);
  for (const FoldResult& fold : method.folds) {
    json["folds"].push_back(fold.figures);
    json["folds"].back()["fold"] = fold.fold;
  }
  json["genuine_pairs"] = method.genuine_pairs;
  json["impostor_pairs"] = method.impostor_pairs;
  json["failed_pairs"] = method.failed_pairs;
  for (const Acceptance& point : method.roc) {
    json["roc"]["far"].push_back(point.far);
    json["roc"]["tar"].push_back(point.tar);
  }
  json["cmc"] = method.cmc;
  json["histogram"] = to_json(method.histogram);
  json["highest_impostors"] = pairs_json(files, method.highest_impostors);
  json["lowest_genuines"] = pairs_json(files, method.lowest_genuines);
  return json;
}

std::string summary_json(const BenchmarkResult& result, const ReportOptions& options) {
  Json json{{"protocol", result.given_pairs ? "pairs" : name_in(kProtocols, result.protocol)},
            {"eer_rule", name_in(kEerRules, result.eer_rule)},
            {"complex", name_in(kComplexes, result.complex)},
            {"images", result.files.size()},
            {"identities", result.identities},
            {"failures", Json::array()},
            {"duplicates", Json::array()},
            {"in_training_set", Json::array()}};
  for (const auto& [file, cause, methods] : result.failures) {
    json["failures"].push_back({{"file", file}, {"cause", cause}});
    if (!methods.empty()) json["failures"].back()["methods"] = methods;
  }
  for (const auto& group : result.duplicates) {
    for (std::size_t i = 1; i < group.size(); ++i)
      json["duplicates"].push_back(
          Json::array({result.files[group[i - 1]].name, result.files[group[i]].name}));
  }
  for (const std::uint32_t file : result.in_training_set)
    json["in_training_set"].push_back(result.files[file].name);
  for (const MethodResult& method : result.methods)
    json["methods"][method.name] = method_json(result.files, method);
  for (const auto& [ridge, valley] : result.resolution_control)
    json["resolution_control"].push_back({{"ridge", ridge}, {"valley", valley}});
  if (options.compare_paper) json["published"] = Json::parse(embedded::paper_results());
  return to_line(json);
}

}  // namespace topoprint
