#include <nlohmann/json.hpp>

#include "matching/feature_bytes.hpp"
#include "matching/model_json.hpp"
#include "matching/verify.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

Features sample_features(const std::string& name) {
  return extract(read_gray(source_path("datasets/samples/prints") / name), feature::kPaper, builtin_model());
}

TEST(ModelJson, SurvivesEditorsAndJsonTools) {
  const std::string saved = model_json(builtin_model());
  const std::string sorted_and_indented = nlohmann::json::parse(saved).dump(1, '\t');
  EXPECT_EQ(model_json(parse_model("\xef\xbb\xbf" + sorted_and_indented + "\r\n")), saved);
}

TEST(ModelJson, RefusesWhatItCannotReadWhole) {
  const std::string saved = model_json(builtin_model());
  const auto refusal = [&](const std::string& pointer, const nlohmann::json& value) {
    auto json = nlohmann::json::parse(saved);
    json[nlohmann::json::json_pointer(pointer)] = value;
    return std::string(error_of([&] { parse_model(json.dump()); }).value().what());
  };
  EXPECT_NE(refusal("/version", 2).find("format version 2"), std::string::npos);
  EXPECT_NE(refusal("/methods/vortex/calibration/rates/1", 7).find("calibration"), std::string::npos);
  EXPECT_NE(refusal("/methods/vortex/parameters/bias", "x").find("not a valid model"), std::string::npos);
  EXPECT_EQ(error_code_of([&] { parse_model(saved.substr(0, saved.size() / 2)); }), ErrorCode::bad_model);
}

TEST(BuiltinModel, GivesEveryFingerprintMethodASymmetricVerdict) {
  const Features a = sample_features("1_1.png"), b = sample_features("1_2.png");
  for (const Method* method : select_methods(std::vector<std::string>{"all"}, false)) {
    const Verdict forward = verify(a, b, *method, builtin_model());
    EXPECT_EQ(forward.score, verify(b, a, *method, builtin_model()).score) << method->name;
    EXPECT_GE(forward.fmr, builtin_model().fitted(method->name).calibration.floor());
    EXPECT_EQ(forward.match, forward.fmr <= kDefaultFmr);
  }
}

TEST(FeatureBytes, RoundTripAndNoticeDamage) {
  const Features a = sample_features("1_1.png"), b = sample_features("2_1.png");
  auto bytes = feature_bytes(a);
  const Features copy = parse_feature_bytes(bytes);
  for (const Method* method : select_methods({}, false)) {
    EXPECT_EQ(verify(copy, b, *method, builtin_model()).score, verify(a, b, *method, builtin_model()).score);
  }
  bytes[bytes.size() / 2] ^= 1;
  EXPECT_EQ(error_code_of([&] { parse_feature_bytes(bytes); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([] { parse_feature_bytes({}); }), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
