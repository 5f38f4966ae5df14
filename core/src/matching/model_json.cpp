#include "matching/model_json.hpp"

#include <algorithm>
#include <cmath>

#include "base/embedded.hpp"
#include "text/text_file.hpp"

namespace topoprint {
namespace {

constexpr std::string_view kFormatName = "topoprint-model";
constexpr int kDeepestNesting = 16;

void expect(bool condition, const std::string& cause) {
  if (!condition) throw Error(ErrorCode::bad_model, cause);
}

template <class Number>
std::vector<Number> read_numbers(const Json& array) {
  const auto values = array.get<std::vector<double>>();
  expect(std::ranges::all_of(values, [](double value) { return std::abs(value) < 1e30; }),
         "the model holds a number that is out of range");
  return {values.begin(), values.end()};
}

int read_count(const Json& json, const std::string& what) {
  const auto count = json.get<double>();
  expect(count >= 0 && count < 1e9 && count == std::floor(count), what + " must be a whole number");
  return static_cast<int>(count);
}

Parameters read_parameters(const Json& json) {
  Parameters parameters;
  for (const auto& [name, values] : json.items()) parameters[name] = read_numbers<float>(values);
  return parameters;
}

Calibration read_calibration(const Json& json) {
  Calibration calibration{read_numbers<double>(json.at("scores")), read_numbers<double>(json.at("rates"))};
  const auto& [scores, rates] = calibration;
  expect(scores.size() >= 2 && scores.size() == rates.size() && rates.front() == 1 && rates.back() > 0 &&
             std::ranges::adjacent_find(scores, std::greater_equal()) == scores.end() &&
             std::ranges::adjacent_find(rates, std::less_equal()) == rates.end(),
         "a calibration in the model must have rising scores, and rates that fall from 1");
  return calibration;
}

std::optional<Acceptance> read_acceptance(const Json& json, const std::string& suffix) {
  if (!json.contains("tar_" + suffix)) return std::nullopt;
  return Acceptance{json.at("tar_" + suffix).get<double>(), json.at("far_" + suffix).get<double>()};
}

FittedMethod read_method(const Json& json) {
  const Json& histogram = json.at("histogram");
  FittedMethod method{.parameters = read_parameters(json.at("parameters")),
                      .calibration = read_calibration(json.at("calibration")),
                      .histogram = {histogram.at("low").get<double>(), histogram.at("high").get<double>(),
                                    read_numbers<float>(histogram.at("genuine")),
                                    read_numbers<float>(histogram.at("impostor"))}};
  for (const Json& result : json.at("held_out")) {
    method.held_out.push_back({result.at("set").get<std::string>(), result.at("eer").get<double>(),
                               result.at("fmr1000").get<double>(), read_acceptance(result, "1e3"),
                               read_acceptance(result, "1e4")});
  }
  return method;
}

/// Checksums are hexadecimal text, because many JSON tools would round them as numbers.
TrainingSetRecord read_record(const Json& json) {
  TrainingSetRecord record{.name = json.at("name").get<std::string>()};
  record.identities = read_count(json.at("identities"), "a training set's count of identities");
  for (const auto& text : json.at("checksums").get<std::vector<std::string>>()) {
    const auto checksum = whole_number(text, 16);
    expect(checksum.has_value(), "a checksum in the model is not hexadecimal");
    record.checksums.push_back(*checksum);
  }
  std::ranges::sort(record.checksums);
  return record;
}

/// Format 1 named no extractors, and held the one fitted thing of theirs by itself.
Json upgraded_from_format_1(Json json) {
  json["extractors"] = Json::object();
  for (const char* name : {"vortex", "paper"})
    json["extractors"][name] = {{"revision", 1}, {"parameters", Json::object()}};
  if (const Json mean = json.at("iris_population_mean"); !mean.empty())
    json["extractors"]["iris"] = {{"revision", 1}, {"parameters", {{"population_mean", mean}}}};
  return json;
}

ModelData read_model(Json json) {
  expect(json.is_object() && json.contains("format") && json["format"] == kFormatName,
         "not a Topoprint model; make one with topoprint train");
  const Json& version = json.at("version");
  expect(version.is_number(), "the model's format version must be a number");
  expect(version == 1 || version == kModelFormatVersion,
         "the model has format version " + version.dump() + ", and this release reads up to " +
             std::to_string(kModelFormatVersion) + "; use a newer Topoprint");
  if (version == 1) json = upgraded_from_format_1(std::move(json));

  const auto complex =
      std::ranges::find(kComplexes, json.at("complex").get<std::string>(), &Named<Complex>::name);
  expect(complex != kComplexes.end(), "the model's complex must be one of " + list_names(kComplexes));
  ModelData model{.complex = complex->value};
  for (const auto& [name, extractor] : json.at("extractors").items()) {
    model.extractors[name] = {read_count(extractor.at("revision"), "an extractor's revision"),
                              read_parameters(extractor.at("parameters"))};
  }
  for (const Json& record : json.at("trained_on")) model.trained_on.push_back(read_record(record));
  for (const auto& [name, method] : json.at("methods").items()) model.methods[name] = read_method(method);
  return model;
}

Json write_parameters(const Parameters& parameters) {
  Json json = Json::object();
  for (const auto& [name, values] : parameters) json[name] = to_json(values);
  return json;
}

Json write_method(const FittedMethod& method) {
  Json json{{"parameters", write_parameters(method.parameters)},
            {"calibration", {{"scores", method.calibration.scores}, {"rates", method.calibration.rates}}},
            {"histogram", to_json(method.histogram)},
            {"held_out", Json::array()}};
  for (const HeldOutResult& result : method.held_out) {
    Json row{{"set", result.set}, {"eer", result.eer}, {"fmr1000", result.fmr1000}};
    if (result.at_1e3) row.update({{"tar_1e3", result.at_1e3->tar}, {"far_1e3", result.at_1e3->far}});
    if (result.at_1e4) row.update({{"tar_1e4", result.at_1e4->tar}, {"far_1e4", result.at_1e4->far}});
    json["held_out"].push_back(std::move(row));
  }
  return json;
}

}  // namespace

Json to_json(const ScoreHistogram& histogram) {
  return {{"low", histogram.low},
          {"high", histogram.high},
          {"genuine", to_json(histogram.genuine)},
          {"impostor", to_json(histogram.impostor)}};
}

Model::Model() {
  static const Model built_in = from_json(embedded::model());
  data_ = built_in.data_;
}

Model Model::from_json(std::string_view json) {
  const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > kDeepestNesting)
      throw Error(ErrorCode::bad_model, "not a Topoprint model: it is nested too deeply");
    return true;
  };
  try {
    return Model(read_model(
        Json::parse(checked_text(json, ErrorCode::bad_model), limit_depth, true, /*ignore_comments=*/true)));
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw Error(ErrorCode::bad_model,
                "not a valid model: " + std::string(cause.substr(cause.find("] ") + 2, 200)));
  }
}

std::string Model::to_json() const {
  const ModelData& model = *data_;
  Json json{{"format", kFormatName},
            {"version", kModelFormatVersion},
            {"complex", name_in(kComplexes, model.complex)},
            {"trained_on", Json::array()},
            {"extractors", Json::object()},
            {"methods", Json::object()}};
  for (const TrainingSetRecord& record : model.trained_on) {
    Json checksums = Json::array();
    for (const std::uint64_t checksum : record.checksums) checksums.push_back(hexadecimal(checksum));
    json["trained_on"].push_back(
        {{"name", record.name}, {"identities", record.identities}, {"checksums", checksums}});
  }
  for (const auto& [name, extractor] : model.extractors)
    json["extractors"][name] = {{"revision", extractor.revision},
                                {"parameters", write_parameters(extractor.parameters)}};
  for (const auto& [name, method] : model.methods) json["methods"][name] = write_method(method);
  return to_line(json);
}

}  // namespace topoprint
