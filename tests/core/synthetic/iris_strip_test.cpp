#include "synthetic/iris_strip.hpp"

#include "support/data.hpp"

namespace topoprint::test {
namespace {

TEST(SyntheticIris, DependsOnSeedSubjectAndImpressionAlone) {
  const auto strip = synthesize_iris_strip(1, 2, 3);
  EXPECT_EQ(strip.width, 432);
  EXPECT_EQ(strip.height, 48);
  EXPECT_EQ(strip, synthesize_iris_strip(1, 2, 3));
  EXPECT_NE(strip, synthesize_iris_strip(2, 2, 3));
  EXPECT_NE(strip, synthesize_iris_strip(1, 3, 3));
  EXPECT_NE(strip, synthesize_iris_strip(1, 2, 4));
  EXPECT_EQ(error_code_of([] { synthesize_iris_strip(1, -1, 0); }), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
