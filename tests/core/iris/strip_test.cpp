#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"
#include "iris/irises.hpp"
#include "topoprint/synthetic/print.hpp"

namespace topoprint::test {
namespace {

/// As a scanner or a camera would give it.
GrayImage softened(const GrayImage& image) {
  Random random(5);
  GrayImage soft = gaussian_blur(image, 0.8F);
  for (float& gray : soft.values)
    gray = std::round(30 + 0.7F * gray + 2 * static_cast<float>(random.normal()));
  return soft;
}

/// Two lines of seven-segment digits.
GrayImage digits(std::uint64_t seed) {
  return painted(GrayImage(432, 48, 255), 0, [=](int x, int y) {
    const std::uint64_t lit = Random(seed, x / 12 + y / 24 * 100).next() | 0x24;
    const int u = x % 12, v = y % 24 - 3;
    if (u >= 9 || v < 0 || v >= 18) return false;
    const std::array segments{v < 2,           u < 2 && v < 9,   u >= 7 && v < 9, v / 2 == 4,
                              u < 2 && v >= 9, u >= 7 && v >= 9, v >= 16};
    for (std::size_t i = 0; i < segments.size(); ++i) {
      if (segments[i] && (lit >> i & 1) != 0) return true;
    }
    return false;
  });
}

TEST(MaskedStrip, MatchesItsOwnerAndNoStrangerUnderTheSameMask) {
  const EulerCode unmasked = code_of(strip_for(1, 2));
  for (const auto mask : kStripMasks) {
    for (const float gray : {0.0F, 117.0F, 255.0F}) {
      const auto masked = [&](int subject, int impression) {
        return code_of(painted(strip_for(subject, impression), gray, mask));
      };
      const EulerCode first = masked(1, 0);
      EXPECT_LT(compare_euler_codes(first, masked(2, 0)).score, kStrangerScore) << gray;
      EXPECT_GT(compare_euler_codes(first, masked(1, 1)).score, kStrangerScore) << gray;
      EXPECT_GT(compare_euler_codes(first, unmasked).score, kStrangerScore) << gray;
    }
  }
}

TEST(MaskedStrip, MayBeSpeckledSoftOrResized) {
  const auto speckle = [](int x, int y) { return Random(7, x / 3 + y / 3 * 1000).uniform() < 0.15; };
  EXPECT_LT(score(painted(strip_for(1), 0, speckle), painted(strip_for(2), 0, speckle)), kStrangerScore);
  const GrayImage a = painted(strip_for(1), 0, kStripMasks[1]), b = painted(strip_for(2), 0, kStripMasks[1]);
  EXPECT_LT(score(gaussian_blur(a, 1), gaussian_blur(b, 1)), kStrangerScore);
  for (const auto& [width, height] : {Pixel{512, 64}, {240, 20}})
    EXPECT_LT(score(resize(a, width, height), resize(b, width, height)), kStrangerScore) << width;
}

TEST(MaskedStrip, KeepsTextureThatIsClippedToBlack) {
  const auto clipped = [](const GrayImage& strip) {
    const GrayImage local = gaussian_blur(strip, 8);
    return map_pixels([](float gray, float mean) { return gray < mean ? 0 : gray; }, strip, local);
  };
  EXPECT_GT(score(clipped(strip_for(1, 0)), clipped(strip_for(1, 1))), 2 * kStrangerScore);
}

TEST(IrisStrip, IsNotTextBarsStripesRidgesOrASpeck) {
  const GrayImage white(432, 48, 255);
  const auto barcode = painted(white, 0, [](int x, int) { return Random(1, x / 3).uniform() < 0.5; });
  const auto stripes = painted(white, 0, [](int x, int y) { return (x + y) % 12 < 6; });
  const auto ridges = crop(to_gray(synthesize_print({})), {20, 130}, 260, 40);
  const auto speck = painted(white, 0, [](int x, int y) { return x == 5 && y == 47; });
  const auto matrix_code =
      painted(white, 0, [](int x, int y) { return Random(2, x / 6 + y / 6 * 100).uniform() < 0.5; });
  const auto squared = painted(white, 0, [](int x, int y) { return x % 14 < 2 || y % 14 < 2; });
  const auto stretched = resize(crop(ridges, {50, 5}, 160, 30), 432, 48);
  int number = 0;
  for (const GrayImage& image :
       {digits(1), softened(digits(2)), barcode, softened(barcode), stripes, softened(stripes), ridges,
        softened(stretched), softened(matrix_code), softened(squared), speck}) {
    EXPECT_EQ(error_code_of([&] { capture_iris(image); }), ErrorCode::not_an_iris_strip) << number;
    EXPECT_FALSE(shows_iris(image)) << number;
    ++number;
  }
  EXPECT_TRUE(shows_iris(strip_for(1)));
}

}  // namespace
}  // namespace topoprint::test
