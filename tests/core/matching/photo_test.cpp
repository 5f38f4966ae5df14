#include "synthetic/photo.hpp"

#include "fingerprint/photo/photo.hpp"
#include "image/resample.hpp"
#include "support/data.hpp"
#include "synthetic/photo_stages.hpp"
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

TEST(Photos, BoldRidgesBeforeAWallAsGreyAsTheSkinAreNoScan) {
  const SyntheticPhotoOptions options{.width = 960,
                                      .height = 720,
                                      .skin = 0.5F,
                                      .background = PhotoBackground::plain,
                                      .size = 0.45F,
                                      .quality = 0.9F};
  for (const int finger : {3, 5, 7})
    EXPECT_TRUE(
        flatten_finger_photo(to_gray(synthesize_photo({.finger = finger, .impression = 1}, options))));
}

TEST(Photos, RidgesFainterThanTheNoiseStillMatch) {
  const Matcher matcher;
  const Template scan = matcher.extract(synthesize_print({.finger = 3}));
  for (const int impression : {1, 2, 3}) {
    GrayImage photo =
        to_gray(photo_of(3, impression, {.skin = 1, .background = PhotoBackground::plain, .quality = 0.5F}));
    Random random(impression);
    for (float& value : photo.values) value += drawing::draw(random, -9, 9);
    EXPECT_TRUE(matcher.verify(matcher.extract(photo), scan).match) << impression;
  }
}

TEST(Photos, TheGrainBehindABlurredFingerIsNoPrint) {
  const SyntheticPhotoOptions options{
      .width = 640, .height = 640, .skin = 0, .size = 0.36F, .pose = PrintPose{.x = -170}};
  Random random(3);
  const auto finger = photo_stages::paint_finger(GrayImage(300, 300, 255), options, random);
  // A print's ridges, faint and laid from edge to edge, stand in for the wood that looks most like one.
  const GrayImage grain =
      crop(rescale(to_gray(synthesize_print({.finger = 3})), 3), {130, 130}, 640, 640, 255.0F);
  const auto photo =
      map_pixels([](float ridge, float skin, float cover) { return cover > 0.5F ? skin : 60 + ridge / 10; },
                 grain, finger.tone, finger.cover);
  EXPECT_EQ(Matcher().extract(grain).captures().front().kind, CaptureKind::scan);
  EXPECT_EQ(test::error_code_of([&] { return Matcher().extract(photo); }), ErrorCode::no_fingerprint);
}

TEST(Photos, AScanIsNeverMirrored) {
  const Matcher matcher;
  const GrayImage scan = to_gray(synthesize_print({.finger = 3, .pattern = PrintPattern::loop}));
  EXPECT_FALSE(matcher.verify(matcher.extract(scan), matcher.extract(mirror_image(scan))).match);
}

}  // namespace
}  // namespace topoprint
