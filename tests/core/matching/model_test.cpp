#include <gtest/gtest.h>

#include <tuple>

#include <nlohmann/json.hpp>

#include "matching/methods.hpp"
#include "samples.hpp"

namespace topoprint::test {
namespace {

TEST(ModelJson, SurvivesEditorsAndJsonTools) {
  const std::string saved = Model().to_json();
  const std::string sorted_and_indented = nlohmann::json::parse(saved).dump(1, '\t');
  EXPECT_EQ(Model::from_json("\xef\xbb\xbf" + sorted_and_indented + "\r\n").to_json(), saved);
}

TEST(ModelJson, RefusesWhatItCannotReadWhole) {
  const std::string saved = Model().to_json();
  const auto refusal = [&](const std::string& pointer, const nlohmann::json& value) {
    auto json = nlohmann::json::parse(saved);
    json[nlohmann::json::json_pointer(pointer)] = value;
    return std::string(error_of([&] { Model::from_json(json.dump()); }).value().what());
  };
  EXPECT_NE(refusal("/version", 3).find("format version 3"), std::string::npos);
  EXPECT_NE(refusal("/methods/vortex/calibration/rates/1", 7).find("calibration"), std::string::npos);
  EXPECT_NE(refusal("/methods/vortex/parameters/bias", "x").find("not a valid model"), std::string::npos);
  EXPECT_EQ(error_code_of([&] { Model::from_json(saved.substr(0, saved.size() / 2)); }),
            ErrorCode::bad_model);
}

TEST(BuiltinModel, HasTheRevisionOfEachExtractor) {
  for (const Method& method : all_methods()) {
    for (const Extractor* extractor : method.needs)
      EXPECT_EQ(Model().data().extractors.at(std::string(extractor->name)).revision, extractor->revision);
  }
}

TEST(Model, OfAnotherRevisionIsRefused) {
  ModelData data = Model().data();
  ++data.extractors.at("vortex").revision;
  const Template print = sample_template("1_1");
  const auto error = error_of([&] { std::ignore = Matcher({.model = Model(data)}).verify(print, print); });
  EXPECT_EQ(error.value().code(), ErrorCode::bad_model);
  EXPECT_NE(std::string(error->what()).find("of the vortex extractor"), std::string::npos);
}

/// The file is as release 0.1.0 wrote it, from the sample prints and strips.
TEST(Model, OfFormat1OpensWholeAndGivesItsVerdicts) {
  const auto bytes = read_bytes(source_path("tests/fixtures/model-1.json"));
  const auto released = nlohmann::json::parse(bytes);
  ASSERT_EQ(released["version"], 1);
  const Model model = Model::from_json(std::string(bytes.begin(), bytes.end()));
  const auto upgraded = nlohmann::json::parse(model.to_json());
  for (const char* member : {"complex", "trained_on", "methods"})
    EXPECT_EQ(upgraded[member], released[member]);
  EXPECT_EQ(upgraded["extractors"]["iris"]["parameters"]["population_mean"],
            released["iris_population_mean"]);

  const Matcher matcher({.model = model});
  for (const std::string folder : {"prints/", "irises/"}) {
    const auto found = [&](const char* name) { return matcher.extract(sample_image(folder + name)); };
    EXPECT_TRUE(matcher.verify(found("1_1"), found("1_2")).match) << folder;
    EXPECT_FALSE(matcher.verify(found("1_1"), found("2_1")).match) << folder;
  }
}

}  // namespace
}  // namespace topoprint::test
