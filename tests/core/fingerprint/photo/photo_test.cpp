#include "fingerprint/photo/photo.hpp"

#include "image/filters.hpp"
#include "image/resample.hpp"
#include "support/data.hpp"
#include "synthetic/photo_stages.hpp"

namespace topoprint {
namespace {

using vortex::length;

GrayImage photo_of(const SyntheticPhotoOptions& options, int finger = 1, int impression = 0) {
  return to_gray(synthesize_photo({.finger = finger, .impression = impression}, options));
}

GrayImage scan_of(int finger) { return to_gray(synthesize_print({.finger = finger})); }

GrayImage remapped(const GrayImage& image, float black, float white) {
  return map_pixels([=](float value) { return black + value * (white - black) / 255; }, image);
}

/// Nor may a camera be told to keep it.
void expect_no_photo(const GrayImage& image) {
  EXPECT_FALSE(flatten_finger_photo(image));
  EXPECT_NE(assess_frame(image).advice, FrameAdvice::good);
}

TEST(Photo, TheOutlineHasThePlaceSizeAndAngleThatWereRendered) {
  int index = 0;
  for (const auto& [name, background] : kPhotoBackgrounds) {
    const PrintPose pose{static_cast<float>(20 * index - 40), 30, static_cast<float>(70 * index - 150)};
    const auto finger = flatten_finger_photo(photo_of({.width = 560,
                                                       .height = 640,
                                                       .skin = static_cast<float>(index) / 4,
                                                       .background = background,
                                                       .size = 0.4F,
                                                       .pose = pose},
                                                      1, index));
    ++index;
    ASSERT_TRUE(finger) << name;
    const FingerOutline& outline = finger->outline;
    EXPECT_NEAR(outline.radius, 112, 17) << name;
    // A finger that ends within the picture may be taken either way up.
    const Point across = vortex::heading(pose.degrees * vortex::kPi / 180);
    EXPECT_LT(std::abs(vortex::inner(outline.axis, across)), 0.2F) << name;
    EXPECT_LT(std::abs(vortex::inner(
                  outline.place(0, 1.5F * outline.radius) - Point{280 + pose.x, 320 + pose.y}, across)),
              17)
        << name;
  }
}

TEST(Photo, ThePrintMapsBackToThePhotoAsItsMirrorImage) {
  const auto finger =
      flatten_finger_photo(photo_of({.width = 560, .height = 640, .size = 0.45F, .quality = 1}));
  ASSERT_TRUE(finger);
  const Point middle = 0.5F * vortex::point_at(finger->print.width - 1, finger->print.height - 1);
  const Point right = finger->to_photo(middle + Point{1, 0}) - finger->to_photo(middle);
  const Point down = finger->to_photo(middle + Point{0, 1}) - finger->to_photo(middle);
  EXPECT_NEAR(vortex::cross(right, down), -finger->step * finger->step, 0.01);
  EXPECT_LT(length(finger->to_photo({middle.x, 0}) - finger->outline.tip), 1);
}

TEST(Photo, AFingerOverAPrintedPageIsAPhoto) {
  const SyntheticPhotoOptions options{.width = 720, .height = 720, .size = 0.3F, .quality = 1};
  Random random(3);
  const auto finger = photo_stages::paint_finger(scan_of(1), options, random);
  const auto page = map_pixels([](float height) { return std::abs(height) < 0.08F ? 30.0F : 240.0F; },
                               photo_stages::smooth_noise(720, 720, 12, random));
  EXPECT_TRUE(flatten_finger_photo(
      map_pixels([](float ground, float skin, float cover) { return cover > 0.5F ? skin : ground; }, page,
                 finger.tone, finger.cover)));
}

TEST(Photo, NoScanIsAPhoto) {
  const GrayImage scan = scan_of(2);
  for (const auto& [black, white] : {std::pair(0, 255), {255, 0}, {215, 245}, {30, 110}, {110, 170}}) {
    const GrayImage toned = remapped(scan, static_cast<float>(black), static_cast<float>(white));
    EXPECT_FALSE(flatten_finger_photo(toned)) << black;
    EXPECT_FALSE(flatten_finger_photo(rescale(toned, 2))) << black << " at 1000 dpi";
    EXPECT_FALSE(flatten_finger_photo(crop(toned, {-300, -200}, 800, 640, toned(0, 0))))
        << black << " with margins";
    EXPECT_FALSE(flatten_finger_photo(crop(toned, {-300, -200}, 800, 640, 255.0F))) << black << " on a page";
  }
}

TEST(Photo, AGreyScanThatWasTurnedOrPastedIsNoPhoto) {
  const GrayImage scan = remapped(crop(scan_of(3), {40, 40}, 220, 240, 255.0F), 110, 170);
  for (const float fill : {0.0F, 255.0F}) {
    for (const float radians : {0.0F, 0.3F, 0.8F}) {
      const Point turn = vortex::heading(radians);
      GrayImage page(560, 560, fill);
      for (int y = 0; y < page.height; ++y) {
        for (int x = 0; x < page.width; ++x) {
          const Point place = vortex::turned(vortex::point_at(x - 280, y - 280), turn) + Point{110, 120};
          if (scan.contains(vortex::nearest(place.x), vortex::nearest(place.y)))
            page(x, y) = sample_bilinear(scan, place.x, place.y);
        }
      }
      EXPECT_FALSE(flatten_finger_photo(page)) << fill << " " << radians;
    }
  }
}

TEST(Photo, APrintLeftOnAGreyPlatenIsNoPhoto) {
  const GrayImage finger = crop(remapped(rescale(scan_of(1), 1.5), 20, 180), {0, 0}, 900, 450, 180.0F);
  for (const float faintest : {160.0F, 135.0F}) {
    const GrayImage leftover =
        crop(remapped(rescale(scan_of(2), 1.5), faintest, 180), {-450, 0}, 900, 450, 180.0F);
    expect_no_photo(map_pixels([](float a, float b) { return std::min(a, b); }, finger, leftover));
  }
}

TEST(Photo, APrintLeftHalfUnderARealFingerIsNoPhoto) {
  SKIP_WITHOUT_REFERENCE_DATA();
  const auto read = [](const std::string& name) {
    return test::read_gray(test::reference_path("data/fvc2000_db3_b/" + name + ".tif"));
  };
  const GrayImage leftover = crop(remapped(read("101_1"), 0.7F, 1), {-180, 0}, 628, 478, 1.0F);
  for (int impression = 1; impression <= 8; ++impression) {
    SCOPED_TRACE(impression);
    const GrayImage finger = crop(read("109_" + std::to_string(impression)), {0, 0}, 628, 478, 235.0F);
    expect_no_photo(map_pixels(std::multiplies(), finger, leftover));
  }
}

TEST(Photo, NoRealScanOrEyeIsAPhoto) {
  SKIP_WITHOUT_REFERENCE_DATA();
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "too slow";
#endif

  for (const auto& entry : std::filesystem::recursive_directory_iterator(test::reference_path("data"))) {
    const std::string folder = entry.path().parent_path().filename().string();
    const bool prints = folder.starts_with("fvc") || folder == "neurotech_uareu" || folder == "decoded";
    if (!prints && (folder != "iitd_eyes" || !entry.path().stem().string().ends_with("L_1"))) continue;
    EXPECT_FALSE(flatten_finger_photo(test::read_gray(entry.path()))) << entry.path();
  }
}

TEST(Photo, ABackgroundAloneHoldsNoFinger) {
  for (const auto& [name, background] : kPhotoBackgrounds) {
    for (const int seed : {1, 2, 3}) {
      Random random(seed);
      EXPECT_FALSE(flatten_finger_photo(photo_stages::paint_background(background, 560, 640, random)))
          << name << seed;
    }
  }
}

TEST(Photo, AnySizeIsSafe) {
  Random random(1);
  for (const auto& [width, height] : {std::pair(1, 1), {17, 3000}, {112, 112}, {113, 4001}, {2500, 121}}) {
    const GrayImage clutter = photo_stages::paint_background(PhotoBackground::clutter, width, height, random);
    expect_no_photo(clutter);
  }
  EXPECT_EQ(test::error_code_of([] { assess_frame({}); }), ErrorCode::invalid_argument);
}

TEST(Frame, TheAdviceNamesWhatIsWrong) {
  SyntheticPhotoOptions options{.width = 640,
                                .height = 560,
                                .skin = 0.3F,
                                .background = PhotoBackground::plain,
                                .size = 0.5F,
                                .pose = PrintPose{},
                                .quality = 0.8F};
  const GrayImage good = photo_of(options);
  const FrameAssessment best = assess_frame(good);
  EXPECT_EQ(best.advice, FrameAdvice::good);
  const GrayImage blurred = gaussian_blur(good, 6);
  EXPECT_EQ(assess_frame(blurred).advice, FrameAdvice::steadier);
  EXPECT_LT(assess_frame(blurred).score, best.score);
  EXPECT_EQ(assess_frame(remapped(blurred, 0, 50)).advice, FrameAdvice::more_light);
  EXPECT_EQ(assess_frame(GrayImage(640, 560, 5)).advice, FrameAdvice::more_light);
  EXPECT_EQ(assess_frame(GrayImage(640, 560, 140)).advice, FrameAdvice::no_finger);
  options.size = 0.18F;
  EXPECT_EQ(assess_frame(photo_of(options)).advice, FrameAdvice::closer);
}

}  // namespace
}  // namespace topoprint
