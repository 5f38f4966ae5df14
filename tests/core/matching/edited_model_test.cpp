#include "matching/model_data.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

Model parse_edited(std::string_view before, std::string_view after) {
  std::string json = Model({.trained_on = {{.name = "set", .identities = 6}}}).to_json();
  return Model::from_json(json.replace(json.find(before), before.size(), after));
}

TEST(EditedModel, ACountMayGainADecimalPoint) {
  EXPECT_EQ(parse_edited(":6", ":6.0").data().trained_on.at(0).identities, 6U);
  EXPECT_EQ(error_code_of([] { parse_edited(":6", ":6.5"); }), ErrorCode::bad_model);
}

TEST(EditedModel, AWrongFieldIsNamed) {
  EXPECT_STREQ(error_of([] { parse_edited(":2", ":\"2\""); })->what(),
               "the model's format version must be a number");
  const auto error = error_of([] { parse_edited("triangulated", "two\\nlines"); });
  EXPECT_EQ(error->code(), ErrorCode::bad_model);
  EXPECT_STREQ(error->what(), "the model's complex must be one of cubical, vertex, triangulated");
}

}  // namespace
}  // namespace topoprint::test
