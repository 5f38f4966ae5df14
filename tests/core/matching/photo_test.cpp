#include "synthetic/photo.hpp"

#include "fingerprint/photo/photo.hpp"
#include "support/data.hpp"
#include "topoprint/matching/matcher.hpp"

namespace topoprint {
namespace {

Image photo_of(int finger, int impression, SyntheticPhotoOptions options = {}) {
  options.width = 560;
  options.height = 640;
  options.size = 0.45F;
  return synthesize_photo({.finger = finger, .impression = impression}, options);
}

TEST(Photos, MatchAScanFromEitherCamera) {
  const Matcher matcher;
  const Template scan = matcher.extract(synthesize_print({.finger = 3}));
  for (const bool front : {false, true}) {
    const Template photo = matcher.extract(photo_of(3, 1, {.front_camera = front}));
    const Verdict verdict = matcher.verify(photo, scan);
    EXPECT_TRUE(verdict.match && verdict.simulated);
    EXPECT_EQ(verdict.tries, 2);
    EXPECT_EQ(photo.captures().at(verdict.capture_a).mirrored, front);
  }
}

TEST(Photos, MatchByTheFingerAndNotByTheBackground) {
  const Matcher matcher;
  for (const auto& [name, background] : kPhotoBackgrounds) {
    const SyntheticPhotoOptions scene{
        .background = background, .scene = 5, .pose = PrintPose{}, .quality = 0.6F};
    const Template first = matcher.extract(photo_of(4, 0, scene));
    EXPECT_TRUE(matcher.verify(first, matcher.extract(photo_of(4, 1, {.quality = 0.6F}))).match) << name;
    EXPECT_FALSE(matcher.verify(first, matcher.extract(photo_of(5, 0, scene))).match) << name;
  }
}

TEST(Photos, AScanIsNeverMirrored) {
  const Matcher matcher;
  const GrayImage scan = to_gray(synthesize_print({.finger = 3, .pattern = PrintPattern::loop}));
  EXPECT_FALSE(matcher.verify(matcher.extract(scan), matcher.extract(mirror_image(scan))).match);
}

}  // namespace
}  // namespace topoprint
