#include <limits>
#include <map>
#include <string>

#include "base/random.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"
#include "prints.hpp"
#include "support/overlays.hpp"

namespace topoprint::test {
namespace {

std::optional<ErrorCode> refusal_of(const GrayImage& image, const VortexOptions& options = {}) {
  return error_code_of([&] { extract_vortex_print(image, options); });
}

std::map<std::string, GrayImage> images_without_a_print() {
  Random random(1);
  const auto wave = [](float distance) { return std::cos(2 * kHalfTurn * distance / 9 + 0.1F); };
  const auto pattern = [](auto value) {
    return paint(300, 300, [&](float x, float y) { return 128 + 100 * value(x, y); });
  };
  const GrayImage noise = pattern([&](float, float) { return random.uniform(-1, 1); });
  const auto blobs =
      map_pixels([](float value) { return value > 128 ? 255.0F : 0.0F; }, gaussian_blur(noise, 2));
  return {
      {"blank", GrayImage(300, 300, 255)},
      {"grey", GrayImage(300, 300, 128)},
      {"one pixel", GrayImage(1, 1, 0)},
      {"noise", noise},
      {"blobs", blobs},
      {"ramp", pattern([](float x, float) { return x / 300; })},
      {"stripes", pattern([&](float x, float) { return wave(x) > 0; })},
      {"noisy grating",
       pattern([&](float x, float y) { return wave(0.8F * x + 0.6F * y) + random.uniform(-0.4, 0.4); })},
      {"checkerboard", pattern([&](float x, float y) { return wave(x / 2) * wave(y / 2) > 0; })},
      {"mesh", pattern([&](float x, float y) { return std::max(wave(x), wave(y)); })},
      {"rings", pattern([&](float x, float y) { return wave(std::hypot(x - 150, y - 150)); })},
      {"waves", pattern([&](float x, float y) { return wave(y + 8 * std::sin(x / 20)); })},
      {"rosette", paint(440, 440,
                        [&](float x, float y) {
                          return 190 + 60 * wave(std::hypot(x - 150, y - 170) +
                                                 5 * std::sin(9 * std::atan2(y - 170, x - 150)));
                        })},
      {"wood grain", pattern([&](float x, float y) {
         return 0.15F * wave(0.7F * x + 22 * std::sin(x / 50 + y / 70) + 14 * std::sin(y / 33));
       })},
      {"text",
       lay_on(text_sheet(400, 300, 22, {10, 44, 78, 112, 146, 180, 214, 248}), GrayImage(1, 1, 255), {})},
      {"security paper", lay_on(wavy_sheet(460, 460, 0.4F), GrayImage(1, 1, 255), {})},
      {"lines of marks", pattern([&](float x, float y) {
         return wave(y) > 0 && blobs(static_cast<int>(x), static_cast<int>(y)) > 0;
       })},
  };
}

TEST(VortexGate, RefusesWhatIsNoFingerprint) {
  for (const auto& entry : images_without_a_print()) {
    const auto error = error_of([&] { extract_vortex_print(entry.second); });
    ASSERT_TRUE(error) << entry.first;
    EXPECT_EQ(error->code(), ErrorCode::no_fingerprint) << entry.first;
    EXPECT_TRUE(std::string(error->what()).starts_with("no fingerprint found")) << entry.first;
  }
}

TEST(VortexGate, AcceptsEveryPatternAtEveryQuality) {
  int finger = 0;
  for (const auto& pattern : kPrintPatterns) {
    for (const float quality : {0.0F, 0.3F, 1.0F}) {
      EXPECT_EQ(refusal_of(gray_print({.finger = ++finger, .pattern = pattern.value, .quality = quality})),
                std::nullopt)
          << pattern.name << ' ' << quality;
    }
  }
}

TEST(VortexGate, AcceptsAPatchFromASmallSensor) {
  const GrayImage image = gray_print({.finger = 2, .quality = 1});
  for (const Pixel corner : {Pixel{100, 84}, Pixel{70, 60}, Pixel{130, 130}, Pixel{80, 150}})
    EXPECT_EQ(refusal_of(crop(image, corner, 96, 96)), std::nullopt) << corner.x << ' ' << corner.y;
}

TEST(VortexGate, TooSmallIsNotCalledNoRidges) {
  const GrayImage image = gray_print({.finger = 2, .quality = 1});
  for (const Pixel size : {Pixel{48, 48}, Pixel{20, 20}, Pixel{200, 1}}) {
    const auto error = error_of([&] { extract_vortex_print(crop(image, {50, 120}, size.x, size.y)); });
    ASSERT_TRUE(error);
    EXPECT_EQ(error->code(), ErrorCode::too_little_ridge_area);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "the image is too small", error->what());
  }
  const GrayImage scrap_on_paper = crop(crop(image, {110, 60}, 64, 64), {-200, -200}, 460, 460, 250.0F);
  EXPECT_EQ(refusal_of(scrap_on_paper), ErrorCode::too_little_ridge_area);
}

TEST(VortexGate, AStatedResolutionMustFitTheRidges) {
  const GrayImage fine = gray_print({.width = 600, .height = 600, .dpi = 1000});
  EXPECT_EQ(extract_vortex_print(fine).dpi, 1000);
  EXPECT_EQ(extract_vortex_print(fine, {.dpi = 900}).dpi, 900);
  const auto error = error_of([&] { extract_vortex_print(fine, {.dpi = 300}); });
  ASSERT_TRUE(error);
  EXPECT_EQ(error->code(), ErrorCode::wrong_resolution);
  EXPECT_NE(std::string(error->what()).find("resolution of 300 dpi"), std::string::npos);
}

TEST(VortexGate, RidgesTooFineToResolveAreAMatterOfResolution) {
  const GrayImage image = gray_print({.quality = 1});
  const VortexPrint print = extract_vortex_print(image);
  EXPECT_EQ(refusal_of(rescale(image, 0.3)), ErrorCode::wrong_resolution);
  EXPECT_GT(plain_score(print, extract_vortex_print(rescale(image, 0.45))), kClearMatch);
}

TEST(VortexGate, RefusesInvalidArguments) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  for (const GrayImage& image : {GrayImage(), GrayImage(64, 64, kNan), GrayImage(64, 64, 1e30F)}) {
    EXPECT_EQ(refusal_of(image), ErrorCode::invalid_argument);
  }
  for (const double dpi : {0.0, -500.0, double{kNan}}) {
    EXPECT_EQ(refusal_of(GrayImage(64, 64), {.dpi = dpi}), ErrorCode::invalid_argument);
  }
}

TEST(VortexGate, AcceptsThePoorestRealPrintsAndEnhancedOnes) {
  SKIP_WITHOUT_REFERENCE_DATA();
  for (const char* name : {"data/fvc2000_db1_b/110_3.tif", "data/fvc2000_db3_b/105_5.tif",
                           "data/fvc2004_db1_b/110_8.tif", "data/fvc2002_db3_b/106_7.tif",
                           "golden/db1b_enhanced/110_3_bin.png", "golden/uareu_enhanced/10_1_bin.png"}) {
    EXPECT_EQ(refusal_of(read_gray(reference_path(name))), std::nullopt) << name;
  }
  EXPECT_EQ(refusal_of(read_gray(reference_path("data/iitd_normalized/001_1.bmp"))),
            ErrorCode::no_fingerprint);
}

TEST(VortexGate, RefusesTheEyesThatAreMostLikePrints) {
  SKIP_WITHOUT_REFERENCE_DATA();
  for (const std::string name : {"001L_1", "056R_6", "058R_6", "058R_7", "072R_9", "095L_1"})
    EXPECT_NE(refusal_of(read_gray(reference_path("data/iitd_eyes/" + name + ".png"))), std::nullopt) << name;
}

}  // namespace
}  // namespace topoprint::test
