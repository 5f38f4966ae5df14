#include "checks.hpp"

namespace topoprint::test {
namespace {

using namespace std::string_view_literals;

TEST(DecodePng, ReadsWhatEncodeWrote) {
  EXPECT_EQ(decode_image(encode_png(random_picture())), Image(random_picture()));
}

TEST(DecodePng, KeepsSixteenBits) {
  EXPECT_EQ(decode_image(png_file(2, 1, 16, PngColor::gray, {join({big(8192, 2), big(8213, 2)})})),
            Image(grid_of<std::uint16_t>({{8192, 8213}})));
}

TEST(DecodePng, CompositesEveryKindOfTransparencyOnWhite) {
  const Image expected = gray8({{0, 255}});
  EXPECT_EQ(decode_image(png_file(2, 1, 8, PngColor::rgba, {{0, 0, 0, 255, 0, 0, 0, 0}})), expected);
  EXPECT_EQ(decode_image(png_file(2, 1, 8, PngColor::gray_alpha, {{0, 255, 0, 0}})), expected);
  EXPECT_EQ(decode_image(png_file(2, 1, 8, PngColor::gray, {{0, 9}}, png_chunk("tRNS", {0, 9}))), expected);
  const Bytes chunks = join({png_chunk("PLTE", Bytes(6)), png_chunk("tRNS", {255, 0})});
  EXPECT_EQ(decode_image(png_file(2, 1, 8, PngColor::palette, {{0, 1}}, chunks)), expected);
}

TEST(DecodePng, AnIndexBeyondThePaletteIsBlack) {
  EXPECT_EQ(decode_image(png_file(2, 1, 8, PngColor::palette, {{0, 200}}, png_chunk("PLTE", {7, 7, 7}))),
            gray8({{7, 0}}));
}

TEST(DecodePng, NoticesAChangedPixel) {
  Bytes file = png_file(2, 1, 8, PngColor::gray, {{1, 2}});
  file[file.size() - 21] ^= 1;
  expect_refusal(file, ErrorCode::corrupt_file, "checksum");
}

TEST(DecodePng, RefusesAFileTooShortForItsHeaderBeforeUnpackingIt) {
  expect_refusal(png_file(8192, 8192, 16, PngColor::rgba, {}), ErrorCode::corrupt_file, "truncated");
}

TEST(DecodeBmp, ReadsPalettesColoursAndMasksEitherWayUp) {
  EXPECT_EQ(decode_image(bmp_file(1, 2, 24, {0, 0, 255, 0, 9, 9, 9, 0})), gray8({{9}, {76}}));
  EXPECT_EQ(decode_image(bmp_file(1, -2, 32, {0, 0, 255, 0, 9, 9, 9, 0})), gray8({{76}, {9}}));
  EXPECT_EQ(decode_image(bmp_file(3, 1, 4, {0x10, 0x10, 0, 0}, {5, 5, 5, 0, 255, 0, 0, 0})),
            gray8({{29, 5, 29}}));
  const Bytes masks = join({little(0xf800, 4), little(0x7e0, 4), little(0x1f, 4)});
  EXPECT_EQ(decode_image(bmp_file(2, 1, 16, {0xe0, 0x07, 0xff, 0xff}, masks, 3)), gray8({{150, 255}}));
}

TEST(DecodeBmp, MixesLongPaddedRowsAndTakesAnAlphaOfZerosForNone) {
  Random random(1);
  Grid<std::uint8_t> expected(71, 3);
  Bytes three, four;
  for (int y = expected.height - 1; y >= 0; --y, three.resize((three.size() + 3) / 4 * 4)) {
    for (int x = 0; x < expected.width; ++x) {
      Bytes pixel(3);
      for (std::uint8_t& sample : pixel) sample = random.below(256);
      expected(x, y) = (7471 * pixel[0] + 38470 * pixel[1] + 19595 * pixel[2] + 32768) / 65536;
      three = join({three, pixel});
      four = join({four, pixel, {0}});
    }
  }
  const Bytes masks = join({little(0xff0000, 4), little(0xff00, 4), little(0xff, 4), little(0xff000000, 4)});
  EXPECT_EQ(decode_image(bmp_file(71, 3, 24, three)), Image(expected));
  EXPECT_EQ(decode_image(bmp_file(71, 3, 32, four, masks, 6)), Image(expected));
  EXPECT_EQ(decode_image(bmp_file(3, 1, 32, {0, 0, 255, 255, 0, 0, 255, 0, 0, 0, 255, 51}, masks, 6)),
            gray8({{76, 255, 219}}));
}

TEST(DecodeBmp, ReadsRunsOfEightAndFourBits) {
  Bytes palette;
  for (int i = 0; i < 4; ++i) palette = join({palette, Bytes(4, 10 + i)});
  // From the bottom: a run and a literal, a run that overhangs, and a jump.
  const Bytes runs8{2, 1, 0, 3, 2, 3, 1, 0, 0, 0, 6, 2, 0, 0, 0, 2, 2, 0, 1, 3, 0, 1};
  const Bytes runs4{2, 0x11, 0, 3, 0x23, 0x10, 0, 0, 6, 0x22, 0, 0, 0, 2, 2, 0, 1, 0x30, 0, 1};
  const Image expected = gray8({{10, 10, 13, 10, 10}, {12, 12, 12, 12, 12}, {11, 11, 12, 13, 11}});
  EXPECT_EQ(decode_image(bmp_file(5, 3, 8, runs8, palette, 1)), expected);
  EXPECT_EQ(decode_image(bmp_file(5, 3, 4, runs4, palette, 2)), expected);
  expect_refusal(bmp_file(5, 3, 8, cut(runs8, 14), palette, 1), ErrorCode::corrupt_file, "truncated");
}

TEST(DecodeNetpbm, FindsThePixelsHoweverTheHeaderEnds) {
  for (const std::string_view end :
       {"\n", " ", "\r\n", "#note\n\n", "#note\n", " # note\n", "\n# note\r\n"}) {
    for (const std::string_view pixels : {"ab", "\n ", "#\n"}) {
      EXPECT_EQ(decode_gray8(join({bytes_of("P5 2 1 255"), bytes_of(end), bytes_of(pixels)})).values,
                bytes_of(pixels))
          << end << pixels;
    }
  }
  EXPECT_EQ(decode_image(bytes_of("P5 2 1 255#note\n\nab\n")), gray8({{'a', 'b'}}));
  EXPECT_EQ(decode_image(bytes_of("P2 2 1 255 10 200")), gray8({{10, 200}}));
}

TEST(DecodeNetpbm, ReadsTextAndBinary) {
  for (const auto text :
       {"P1 2 1 10"sv, "P2\n# note\n2 1\n15\n0 15\n"sv, "P3 2 1 9 0 0 0 9 9 9\n"sv, "P4 2 1\n\x80"sv,
        "P5 2 1 255\n\0\xff"sv, "P5 2 1 3\r\n\0\3"sv, "P6 2 1 1\n\0\0\0\1\1\1"sv}) {
    EXPECT_EQ(decode_image(bytes_of(text)), gray8({{0, 255}})) << text;
  }
  EXPECT_EQ(decode_image(bytes_of("P5 1 1 4095\n\x0a\x0b")), Image(grid_of<std::uint16_t>({{0xa0b}})));
  expect_refusal(bytes_of("P2 1 1 15 16\n"), ErrorCode::corrupt_file, "maximum");
}

TEST(Decode, NamesWhatItCannotReadAndWhatToConvertItTo) {
  const std::vector<std::pair<Bytes, std::string_view>> files{
      {bytes_of("\0\0\0\x18"
                "ftypheic"sv),
       "HEIC"},
      {bytes_of("\0\0\0\x1c"
                "ftypavif"sv),
       "AVIF"},
      {bytes_of("\0\0\0\x0cjP  \r\n"sv), "JPEG 2000"},
      {bytes_of("RIFF1234WEBPVP8"), "WebP"},
      {bytes_of("%PDF-1.7"), "PDF"},
      {bytes_of("GIF89a"), "GIF"},
      {bytes_of("<?xml version='1.0'?>\n<svg>"), "SVG"},
      {jpeg_file({}, 0xf7), "JPEG-LS"},
      {jpeg_file({}, 0xc3), "lossless"},
      {bytes_of("BMP files, one for each eye"), "known format"},
      {bytes_of("plain words"), "known format"}};
  for (const auto& [file, name] : files) {
    expect_refusal(file, ErrorCode::unsupported_format, name);
    expect_refusal(file, ErrorCode::unsupported_format, "PNG");
  }
  expect_refusal(tiff_file(1, 1, Bytes(3), {.channels = 3, .photometric = PHOTOMETRIC_CIELAB}),
                 ErrorCode::unsupported_format, "Lab");
  expect_refusal({}, ErrorCode::corrupt_file, "empty");
}

TEST(Decode, AFileCutAnywhereIsRefusedInSilence) {
  const Gray8 picture = random_picture();
  // The last four bytes of these TIFF files only say that there is no second picture.
  const auto tiff = [&](const TiffOptions& options) {
    Bytes file = tiff_file(8, 8, Bytes(picture.values.begin(), picture.values.begin() + 64), options);
    file.resize(file.size() - 4);
    return file;
  };
  testing::internal::CaptureStderr();
  for (const Bytes& file :
       {encode_png(picture), jpeg_file(), bmp_file(4, 2, 24, Bytes(24)), bytes_of("P5 2 2 255\nabcd"),
        bytes_of("P2 2 1 255 10 2"), npy_file("<u2", "(1, 2)", Bytes(4)), tiff({}),
        tiff({.compression = COMPRESSION_LZW, .tile = 16})}) {
    EXPECT_NO_THROW(decode_image(file));
    for (std::size_t size = 6; size < file.size(); ++size) {
      const Bytes start = cut(file, size);
      EXPECT_EQ(error_code_of([&] { decode_image(start); }), ErrorCode::corrupt_file)
          << file[1] << " cut to " << size;
    }
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Decode, RefusesAHeaderBeyondThePixelLimit) {
  Bytes tiff = tiff_file(1, 1, {0});
  const std::size_t directory = tiff[4];
  tiff[directory + 11] = tiff[directory + 23] =
      0x40;  // The high bytes of the first two tags: width and height.
  const Bytes jpeg = join({{0xff, 0xd8}, jpeg_segment(0xc0, {8, 0x40, 0, 0x40, 0, 1, 1, 0x11, 0})});
  for (const Bytes& file :
       {png_file(8193, 8192, 8, PngColor::gray, {}), png_file(-1, -1, 8, PngColor::gray, {}), jpeg, tiff,
        bmp_file(70000, -70000, 24, {}), bytes_of("P5 4000000000 4000000000 255\n")}) {
    expect_refusal(file, ErrorCode::limit_exceeded, "64 megapixels");
  }
}

TEST(Decode, OpensTheTestSuitesOfPngBmpAndTiff) {
  SKIP_WITHOUT_REFERENCE_DATA();
  const auto folder = reference_path("data/formats");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (entry.is_directory() || name.starts_with("LICENSE") || name.starts_with("README")) continue;
    const bool refused = name.starts_with("logluv");
    EXPECT_EQ(error_code_of([&] { decode_array(read_bytes(entry.path())); }),
              refused ? std::optional(ErrorCode::unsupported_format) : std::nullopt)
        << name;
  }
  for (const auto& [first, second] : {std::pair{"tiff/miniswhite-1c-1b.tiff", "tiff/miniswhite-1c-1b.pbm"},
                                      {"tiff/rgb-3c-16b.tiff", "tiff/rgb-3c-16b.ppm"},
                                      {"bmp/pal8.bmp", "bmp/pal8os2.bmp"},
                                      {"bmp/pal8.bmp", "bmp/pal8rle.bmp"},
                                      {"bmp/pal4.bmp", "bmp/pal4rle.bmp"},
                                      {"png/basn6a16.png", "png/basi6a16.png"}}) {
    EXPECT_EQ(decode_image(read_bytes(folder / first)), decode_image(read_bytes(folder / second))) << first;
  }
}

}  // namespace
}  // namespace topoprint::test
