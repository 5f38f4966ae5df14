#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <sstream>
#include <tuple>

#include "matching/template_formats.hpp"
#include "samples.hpp"

namespace topoprint::test {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

struct IsoMinutia {
  int type, x, y, angle, quality;
};

int number_at(const Bytes& record, std::size_t place) { return record.at(place) << 8 | record.at(place + 1); }

std::vector<IsoMinutia> iso_minutiae_of(const Bytes& record) {
  std::vector<IsoMinutia> minutiae;
  for (std::size_t at = 28; minutiae.size() < record.at(27); at += 6) {
    minutiae.push_back({record[at] >> 6, number_at(record, at) & 0x3fff, number_at(record, at + 2),
                        record.at(at + 4), record.at(at + 5)});
  }
  return minutiae;
}

/// A sample print, with a patch of level ridges in it. One more ridge lies to the right of `place` than to
/// its left, and that ridge is dark or light.
GrayImage print_with_minutia(Pixel place, bool dark) {
  GrayImage image = sample_image("prints/1_1");
  constexpr int kRadius = 36;
  for (int y = -kRadius; y <= kRadius; ++y) {
    for (int x = -kRadius; x <= kRadius; ++x) {
      const double wave = std::cos(kTurn * y / 9 + std::atan2(y, x));
      if (std::hypot(x, y) < kRadius)
        image(place.x + x, place.y + y) = static_cast<float>(128 + (dark ? -100 : 100) * wave);
    }
  }
  return image;
}

TEST(Minutiae, AnIsoRecordPointsAlongTheEndingRidgeOrIntoTheFork) {
  const Pixel place{140, 190};
  for (const bool dark : {true, false}) {
    // Turned so that the added ridge runs down the screen, which is 270° anticlockwise.
    const GrayImage level = print_with_minutia(place, dark);
    GrayImage turned(level.height, level.width);
    for (int y = 0; y < level.height; ++y) {
      for (int x = 0; x < level.width; ++x) turned(level.height - 1 - y, x) = level(x, y);
    }
    const Bytes record = format_template(Matcher().extract(turned), TemplateFormat::iso, Matcher());
    const auto distance = [&](const IsoMinutia& one) {
      return std::hypot(one.x - (299 - place.y), one.y - place.x);
    };
    const IsoMinutia nearest = std::ranges::min(iso_minutiae_of(record), {}, distance);
    EXPECT_LT(distance(nearest), 4);
    EXPECT_NEAR(nearest.angle, 192, 10);
    EXPECT_EQ(nearest.type, dark ? 1 : 2);
  }
}

TEST(Minutiae, TheTwoFormatsHoldTheSameOnesOnTheirOwnAxes) {
  const Template print = sample_template("2_1");
  const Bytes record = format_template(print, TemplateFormat::iso, Matcher());
  EXPECT_EQ(std::string(record.begin(), record.begin() + 8), std::string("FMR\0 20\0", 8));
  EXPECT_EQ(number_at(record, 10), std::ssize(record));
  EXPECT_EQ(number_at(record, 14), 300);
  EXPECT_EQ(number_at(record, 18), 197);
  EXPECT_EQ(record[26], Matcher().quality(print).score);
  ASSERT_GT(record[27], 15);

  const Bytes xyt = format_template(print, TemplateFormat::xyt, Matcher());
  std::istringstream lines(std::string(xyt.begin(), xyt.end()));
  for (const IsoMinutia& minutia : iso_minutiae_of(record)) {
    int x = 0, y = 0, degrees = 0, quality = 0;
    lines >> x >> y >> degrees >> quality;
    EXPECT_EQ(std::tuple(x, 300 - y, quality), std::tuple(minutia.x, minutia.y, minutia.quality));
    EXPECT_LT(std::cos(kTurn * (degrees / 360.0 - minutia.angle / 256.0)), -0.999);
  }
}

}  // namespace
}  // namespace topoprint::test
