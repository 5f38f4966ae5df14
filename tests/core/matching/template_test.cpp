#include <gtest/gtest.h>

#include "base/random.hpp"
#include "matching/methods.hpp"
#include "samples.hpp"

namespace topoprint::test {
namespace {

using testing::IsSubstring;

TEST(Template, ScoresAlikeWhenReloaded) {
  for (const Method& method : all_methods()) {
    if (method.group == MethodGroup::control || method.group == MethodGroup::ablation) continue;
    const Matcher matcher({.method = std::string(method.name)});
    const std::string folder = method.group == MethodGroup::iris ? "irises/" : "prints/";
    const Template a = matcher.extract(sample_image(folder + "1_1")),
                   b = matcher.extract(sample_image(folder + "1_2"));
    const Template reloaded = Template::from_bytes(a.to_bytes());
    EXPECT_EQ(matcher.verify(reloaded, b).score, matcher.verify(a, b).score) << method.name;
    EXPECT_EQ(reloaded.to_bytes(), a.to_bytes());
    EXPECT_EQ(reloaded.captures(), a.captures());
  }
}

TEST(Template, RefusesDamageAndLaterVersionsByName) {
  const Bytes bytes = sample_template("1_1").to_bytes();
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    Bytes damaged = bytes;
    constexpr std::size_t kHeader = 10;
    const std::size_t place = kHeader + random.below(bytes.size() - kHeader);
    if (round % 2 == 0) {
      damaged[place] ^= 1 << random.below(8);
    } else {
      damaged.resize(place);
    }
    EXPECT_EQ(error_code_of([&] { Template::from_bytes(damaged); }), ErrorCode::corrupt_file);
  }
  Bytes later = bytes;
  later[8] = 2;
  EXPECT_PRED_FORMAT2(IsSubstring, "format version 2", message_of([&] { Template::from_bytes(later); }));
  EXPECT_PRED_FORMAT2(IsSubstring, "not a Topoprint template", message_of([] { Template::from_bytes({}); }));
}

TEST(Template, KeepsAPartThatItDoesNotKnow) {
  TemplateData data = sample_template("1_1").data();
  data.captures[0].parts.push_back({.extractor = "pores", .bytes = {1, 2, 3}});
  const Template reloaded = Template::from_bytes(Template(data).to_bytes());
  EXPECT_EQ(reloaded.data().captures[0].parts.back().bytes, (Bytes{1, 2, 3}));
  EXPECT_TRUE(Matcher().verify(reloaded, sample_template("1_2")).match);
}

}  // namespace
}  // namespace topoprint::test
