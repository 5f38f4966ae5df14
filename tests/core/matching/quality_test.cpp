#include <gtest/gtest.h>

#include "image/resample.hpp"
#include "samples.hpp"
#include "topoprint/synthetic/print.hpp"

namespace topoprint::test {
namespace {

Quality quality_of(const Image& image) { return Matcher().quality(Matcher().extract(image)); }

TEST(Quality, FallsWithTheClarityAndTheAreaOfAPrint) {
  const auto clean = synthesize_print({.finger = 3, .quality = 1});
  const Quality good = quality_of(clean);
  EXPECT_EQ(good.kind, CaptureKind::scan);
  EXPECT_GT(good.score, 50);
  EXPECT_LE(good.score, 100);
  EXPECT_LT(quality_of(synthesize_print({.finger = 3, .quality = 0.1F})).score, good.score);

  const Quality scrap = quality_of(crop(clean, {85, 85}, 130, 130));
  EXPECT_LT(scrap.score, good.score - 15);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "more of the finger", std::string(scrap.advice));
}

}  // namespace
}  // namespace topoprint::test
