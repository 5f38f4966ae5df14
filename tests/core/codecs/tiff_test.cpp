#include <limits>

#include "checks.hpp"

namespace topoprint::test {
namespace {

/// The file with one more page, all of one value.
Bytes with_page(const Bytes& file, int width, int height, std::uint8_t value, int kind = 0) {
  return tiff_file(
      width, height, Bytes(width * height, value),
      {.compression = COMPRESSION_LZW, .tags = {{TIFFTAG_SUBFILETYPE, kind}}, .earlier_pages = file});
}

template <class T>
void expect_exact(int format) {
  using Limits = std::numeric_limits<T>;
  const std::vector<T> values{Limits::lowest(), static_cast<T>(Limits::max() - 1), Limits::infinity(),
                              static_cast<T>(1 + Limits::epsilon())};
  for (const char* mode : {"wl", "wb"}) {
    const TiffOptions options{.bits = 8 * sizeof(T), .mode = mode, .tags = {{TIFFTAG_SAMPLEFORMAT, format}}};
    EXPECT_EQ(decode_array(tiff_file(2, 2, native_bytes(values), options)), (Array{{2, 2}, values}));
  }
  const Array volume{{2, 1, 2}, values};
  EXPECT_EQ(decode_array(encode_tiff(volume)), volume);
}

TEST(DecodeTiff, EveryWayOfStoringTheSamePixelsAgrees) {
  const Gray8 picture = random_picture();
  const Bytes inverse = map_pixels([](std::uint8_t v) -> std::uint8_t { return 255 - v; }, picture).values;
  Bytes rgb;
  for (const auto value : picture.values) rgb.insert(rgb.end(), 3, value);
  const Bytes planes = join({picture.values, picture.values, picture.values});
  const std::vector<std::pair<Bytes, TiffOptions>> kinds{
      {picture.values, {}},
      {inverse, {.photometric = PHOTOMETRIC_MINISWHITE}},
      {inverse, {.photometric = PHOTOMETRIC_PALETTE}},
      {rgb, {.channels = 3, .photometric = PHOTOMETRIC_RGB}},
      {planes, {.channels = 3, .photometric = PHOTOMETRIC_RGB, .planar = true}},
      {join({picture.values, Bytes(picture.size(), 255)}), {.channels = 2, .planar = true}}};
  for (auto [samples, options] : kinds) {
    for (const int compression :
         {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_PACKBITS, COMPRESSION_ADOBE_DEFLATE}) {
      for (const auto& [mode, tile] : {std::pair{"wl", 0}, {"wb", 16}, {"w8", 0}}) {
        options.compression = compression;
        options.mode = mode;
        options.tile = tile;
        EXPECT_EQ(decode_image(tiff_file(picture.width, picture.height, samples, options)), Image(picture))
            << options.photometric << " " << compression << " " << mode;
      }
    }
  }
}

TEST(DecodeTiff, KeepsItsDepth) {
  const auto deep = grid_of<std::uint16_t>({{8192, 8213}});
  const auto floats = grid_of<float>({{-1.5F, 1e9F}});
  for (const char* mode : {"wl", "wb"}) {
    EXPECT_EQ(decode_image(tiff_file(2, 1, native_bytes(deep.values), {.bits = 16, .mode = mode})),
              Image(deep));
    const TiffOptions options{
        .bits = 32, .mode = mode, .tags = {{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP}}};
    EXPECT_EQ(decode_image(tiff_file(2, 1, native_bytes(floats.values), options)), Image(floats));
    EXPECT_EQ(decode_image(tiff_file(2, 1, {0xab, 0xcd, 0xef}, {.bits = 12, .mode = mode})),
              Image(grid_of<std::uint16_t>({{0xabc, 0xdef}})));
  }
}

TEST(DecodeTiff, ReadsFaxJpegAndOrientation) {
  EXPECT_EQ(decode_image(tiff_file(
                3, 1, {0b101'00000},
                {.bits = 1, .photometric = PHOTOMETRIC_MINISWHITE, .compression = COMPRESSION_CCITTFAX4})),
            gray8({{0, 255, 0}}));
  EXPECT_EQ(decode_image(tiff_file(2, 1, {1, 2}, {.tags = {{TIFFTAG_ORIENTATION, ORIENTATION_LEFTBOT}}})),
            gray8({{2}, {1}}));
  const TiffOptions ycbcr{.channels = 3,
                          .photometric = PHOTOMETRIC_YCBCR,
                          .compression = COMPRESSION_JPEG,
                          .tile = 16,
                          .tags = {{TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB}}};
  EXPECT_EQ(decode_image(tiff_file(32, 16, Bytes(32 * 16 * 3, 200), ycbcr)), Image(Gray8(32, 16, 200)));
}

TEST(DecodeTiff, AFaxWithoutAPhotometricTagIsBlackOnWhite) {
  for (const int compression : {COMPRESSION_CCITTRLE, COMPRESSION_CCITTFAX3, COMPRESSION_CCITTFAX4}) {
    EXPECT_EQ(decode_image(
                  tiff_file(3, 1, {0b101'00000}, {.bits = 1, .photometric = -1, .compression = compression})),
              gray8({{0, 255, 0}}));
  }
  EXPECT_EQ(decode_image(tiff_file(2, 1, {1, 2}, {.photometric = -1})), gray8({{1, 2}}));
}

TEST(DecodeTiff, AnArrayKeepsEveryTypeExactlyAndIsWrittenAsItIs) {
  expect_exact<std::uint8_t>(SAMPLEFORMAT_UINT);
  expect_exact<std::uint16_t>(SAMPLEFORMAT_UINT);
  expect_exact<std::uint32_t>(SAMPLEFORMAT_UINT);
  expect_exact<std::uint64_t>(SAMPLEFORMAT_UINT);
  expect_exact<std::int8_t>(SAMPLEFORMAT_INT);
  expect_exact<std::int16_t>(SAMPLEFORMAT_INT);
  expect_exact<std::int32_t>(SAMPLEFORMAT_INT);
  expect_exact<std::int64_t>(SAMPLEFORMAT_INT);
  expect_exact<float>(SAMPLEFORMAT_IEEEFP);
  expect_exact<double>(SAMPLEFORMAT_IEEEFP);
  const TiffOptions int64{.bits = 64, .tags = {{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_INT}}};
  EXPECT_EQ(decode_image(tiff_file(2, 1, native_bytes<std::int64_t>({-3, 4}), int64)),
            Image(grid_of<float>({{-3, 4}})));
  EXPECT_EQ(decode_image(encode_tiff(random_picture())), Image(random_picture()));
}

TEST(DecodeTiff, PagesAreSlicesAndNoOneImage) {
  const Bytes stack = with_page(with_page(with_page({}, 2, 1, 5), 2, 1, 6), 2, 1, 7, FILETYPE_PAGE);
  EXPECT_EQ(decode_array(stack), (Array{{2, 1, 3}, Bytes{5, 5, 6, 6, 7, 7}}));
  expect_refusal(stack, ErrorCode::unsupported_format, "stack of 3");
}

TEST(DecodeTiff, AReducedPageOrAMaskIsNeverASlice) {
  const Bytes thumbnail = with_page({}, 1, 1, 9, FILETYPE_REDUCEDIMAGE);
  EXPECT_EQ(decode_image(thumbnail), gray8({{9}}));
  Bytes file = with_page(thumbnail, 2, 1, 5);
  file = with_page(with_page(file, 2, 1, 9, FILETYPE_REDUCEDIMAGE), 2, 1, 9, FILETYPE_MASK);
  EXPECT_EQ(decode_image(file), gray8({{5, 5}}));
  EXPECT_EQ(decode_array(file), (Array{{2, 1}, Bytes{5, 5}}));
  EXPECT_EQ(decode_array(with_page(file, 2, 1, 6)), (Array{{2, 1, 2}, Bytes{5, 5, 6, 6}}));
}

TEST(DecodeTiff, FindsThePictureInAChildOfItsThumbnail) {
  const Bytes thumbnail = tiff_file(
      1, 1, {9}, {.tags = {{TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE}, {TIFFTAG_PIXAR_IMAGEFULLWIDTH, 1}}});
  Bytes file = with_page(thumbnail, 2, 1, 5);
  // The first page ends with that last tag and the link to the next page, which becomes its child instead.
  const auto last_tag = file.begin() + std::ssize(thumbnail) - 16;
  const Bytes link(last_tag + 12, last_tag + 16);
  std::ranges::copy(join({little(TIFFTAG_SUBIFD, 2), little(TIFF_LONG, 2), little(1, 4), link, Bytes(4)}),
                    last_tag);
  EXPECT_EQ(decode_image(file), gray8({{5, 5}}));
}

TEST(DecodeTiff, RefusesPagesThatAreNoVolume) {
  const Bytes first = with_page({}, 2, 1, 5);
  expect_refusal(with_page(first, 1, 2, 5), ErrorCode::unsupported_format, "pages differ");
  expect_array_refusal(with_page(first, 1, 2, 5), ErrorCode::unsupported_format, "pages differ");
  expect_array_refusal(tiff_file(2, 1, Bytes(4), {.bits = 16, .earlier_pages = first}),
                       ErrorCode::unsupported_format, "pages differ");
  const auto imagej = [](const char* description) {
    return with_page(tiff_file(2, 1, {1, 2}, {.description = description}), 2, 1, 3);
  };
  expect_array_refusal(imagej("ImageJ=1.54\nchannels=2\nslices=10\n"), ErrorCode::unsupported_format,
                       "hyperstack");
  EXPECT_EQ(decode_array(imagej("ImageJ=1.54\nchannels=1\nslices=2\n")).shape.depth, 2);
}

TEST(DecodeTiff, AStackCutAfterItsFirstPageIsNoShorterStack) {
  const Bytes first = with_page({}, 2, 1, 5);
  const Bytes stack = with_page(with_page(first, 2, 1, 6), 2, 1, 7);
  for (std::size_t size = first.size(); size < stack.size(); ++size) {
    expect_array_refusal(cut(stack, size), ErrorCode::corrupt_file, "truncated");
  }
}

}  // namespace
}  // namespace topoprint::test
