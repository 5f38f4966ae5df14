#include "codecs/samples.hpp"

#include <limits>

#include "support/data.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// The values of a picture of one row.
template <class T = std::uint8_t>
std::vector<T> row_from(const Bytes& samples, int width, SampleLayout layout) {
  layout.width = width;
  layout.height = 1;
  return std::get<Grid<T>>(image_from_samples(samples, layout)).values;
}

template <class T>
std::vector<float> grays_of(std::initializer_list<T> row) {
  return to_gray(grid_of<T>({row})).values;
}

TEST(Samples, GreyKeepsItsValueAsRgbAndInEveryKindOfPalette) {
  for (int gray = 0; gray < 256; ++gray) {
    const Bytes expected(1, gray);
    EXPECT_EQ(row_from(Bytes(3, gray), 1, {.channels = 3, .color = SampleColor::rgb}), expected);
    for (const int widening : {1, 256, 257}) {
      const std::vector<std::uint16_t> palette(6, gray * widening);
      EXPECT_EQ(row_from({0}, 1, {.bits = 1, .color = SampleColor::palette, .palette = palette}), expected);
    }
  }
}

TEST(Samples, ColourBecomesLuma) {
  EXPECT_EQ(row_from({255, 0, 0, 0, 255, 0, 0, 0, 255}, 3, {.channels = 3, .color = SampleColor::rgb}),
            (Bytes{76, 150, 29}));
  EXPECT_EQ(row_from({0, 255, 255, 0, 0, 0, 0, 55}, 2, {.channels = 4, .color = SampleColor::cmyk}),
            (Bytes{76, 200}));
}

TEST(Samples, PartialTransparencyFadesToWhite) {
  EXPECT_EQ(row_from({100, 51}, 1, {.channels = 2, .alpha = SampleAlpha::straight}), Bytes{224});
  EXPECT_EQ(row_from({20, 51}, 1, {.channels = 2, .alpha = SampleAlpha::premultiplied}), Bytes{224});
  EXPECT_EQ(row_from({100, 51}, 1, {.channels = 2}), Bytes{100});
}

TEST(Samples, ShallowDepthsFillAByteAndOthersKeepTheirValues) {
  EXPECT_EQ(row_from({0b00'01'10'11}, 4, {.bits = 2}), (Bytes{0, 85, 170, 255}));
  EXPECT_EQ(row_from({0x1f}, 2, {.bits = 4, .color = SampleColor::inverted_gray}), (Bytes{238, 0}));
  EXPECT_EQ(row_from<float>({0xfe, 0xff}, 1, {.bits = 16, .format = SampleFormat::signed_integer}),
            std::vector{-2.0F});
  EXPECT_EQ(row_from<float>({0, 1, 0, 2}, 1, {.bits = 32, .big_endian = true}), std::vector{65538.0F});
  EXPECT_EQ(
      row_from<float>({0x00, 0xbe, 0x01, 0x00}, 2, {.bits = 16, .format = SampleFormat::floating_point}),
      (std::vector{-1.5F, 0x1p-24F}));
}

TEST(Samples, EveryOrientationComesOutUpright) {
  const std::vector<Bytes> stored{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                  {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {3, 6, 2, 5, 1, 4},
                                  {6, 3, 5, 2, 4, 1}, {4, 1, 5, 2, 6, 3}};
  for (int code = 1; code <= 8; ++code) {
    const SampleLayout layout{.width = code < 5 ? 3 : 2, .height = code < 5 ? 2 : 3, .orientation = code};
    EXPECT_EQ(image_from_samples(stored[code - 1], layout),
              Image(grid_of<std::uint8_t>({{1, 2, 3}, {4, 5, 6}})))
        << code;
  }
}

TEST(Samples, RefusesALayoutThatDoesNotFit) {
  for (const SampleLayout& layout : std::vector<SampleLayout>{{.channels = 5},
                                                              {.channels = -1},
                                                              {.color = SampleColor::rgb},
                                                              {.color = SampleColor::palette},
                                                              {.orientation = 0}}) {
    EXPECT_EQ(error_code_of([&] { row_from(Bytes(4), 1, layout); }), ErrorCode::invalid_argument);
  }
  EXPECT_EQ(error_code_of([] { row_from(Bytes(8), 1, {.bits = 48}); }), ErrorCode::unsupported_format);
  EXPECT_EQ(error_code_of(
                [] { image_from_samples({}, {.width = 8000, .height = 8000, .channels = 4, .bits = 32}); }),
            ErrorCode::limit_exceeded);
}

TEST(ToGray, IntegersScaleByTheBitsInUse) {
  EXPECT_EQ(grays_of<std::uint8_t>({3, 40}), (std::vector<float>{3, 40}));
  EXPECT_EQ(grays_of<std::uint16_t>({3 * 257, 200 * 257}), (std::vector<float>{3, 200}));
  EXPECT_EQ(grays_of<std::uint16_t>({0, 1365, 4095}), (std::vector<float>{0, 85, 255}));
  EXPECT_EQ(grays_of<std::uint16_t>({3, 40}), (std::vector<float>{3, 40}));
}

TEST(ToGray, FloatsKeepAUsualScaleAndAreOtherwiseStretched) {
  EXPECT_EQ(grays_of({0.25F, 1.0F}), (std::vector<float>{63.75F, 255}));
  EXPECT_EQ(grays_of({10.0F, 200.0F}), (std::vector<float>{10, 200}));
  for (const auto& [low, high] :
       {std::pair{-1.0F, 1.0F}, {0.0F, 1e-20F}, {1000.0F, 1001.0F}, {-3e38F, 3e38F}}) {
    EXPECT_EQ(grays_of({low, high}), (std::vector<float>{0, 255}));
  }
  EXPECT_EQ(grays_of({-5.0F}), std::vector<float>{0});
  EXPECT_EQ(grays_of({1e6F}), std::vector<float>{255});
  EXPECT_EQ(error_code_of([] { grays_of({0.0F, std::numeric_limits<float>::quiet_NaN()}); }),
            ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace topoprint::test
