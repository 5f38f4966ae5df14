#include "topoprint/image/decode.hpp"

#include <cstring>
#include <string>

#include "base/random.hpp"
#include "codecs/encode.hpp"
#include "files.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

using namespace std::string_view_literals;
using Gray8 = Grid<std::uint8_t>;

Image gray8(std::initializer_list<std::initializer_list<std::uint8_t>> rows) { return grid_of(rows); }

/// Its sides fit neither strips nor tiles.
Gray8 random_picture() {
  Gray8 picture(37, 21);
  Random random(1);
  for (auto& value : picture.values) value = random.below(256);
  return picture;
}

template <class T>
Bytes native_bytes(const Grid<T>& grid) {
  Bytes bytes(grid.size() * sizeof(T));
  std::memcpy(bytes.data(), grid.values.data(), bytes.size());
  return bytes;
}

void expect_refusal(const Bytes& file, ErrorCode code, std::string_view words) {
  const auto error = error_of([&] { decode_image(file); });
  ASSERT_TRUE(error) << words;
  EXPECT_EQ(error->code(), code) << error->what();
  EXPECT_NE(std::string_view(error->what()).find(words), std::string_view::npos) << error->what();
}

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

TEST(DecodeJpeg, TurnsUprightByExif) {
  Gray8 wide(16, 8);
  Gray8 tall(8, 16);
  for (int i = 0; i < 128; ++i) {
    wide.values[i] = i % 16 < 8 ? 192 : 65;
    tall.values[i] = i < 64 ? 192 : 65;
  }
  EXPECT_EQ(decode_image(jpeg_file()), Image(wide));
  EXPECT_EQ(decode_image(jpeg_file(exif_segment(exif_data(6, big)))), Image(tall));
  EXPECT_EQ(decode_image(jpeg_file(exif_segment(exif_data(6, little)))), Image(tall));
  EXPECT_EQ(decode_image(jpeg_file(exif_segment(exif_data(9)))), Image(wide));
  EXPECT_EQ(decode_image(jpeg_file(exif_segment(bytes_of("MM broken data")))), Image(wide));
}

TEST(DecodeJpeg, RefusesAHuffmanTableThatWouldOverflowStb) {
  const Bytes table = join({{1}, Bytes(16, 255), Bytes(16 * 255)});
  expect_refusal(jpeg_file(jpeg_segment(0xc4, table)), ErrorCode::corrupt_file, "Huffman");
}

TEST(DecodeBmp, ReadsPalettesColoursAndMasksEitherWayUp) {
  EXPECT_EQ(decode_image(bmp_file(1, 2, 24, {0, 0, 255, 0, 9, 9, 9, 0})), gray8({{9}, {76}}));
  EXPECT_EQ(decode_image(bmp_file(1, -2, 32, {0, 0, 255, 0, 9, 9, 9, 0})), gray8({{76}, {9}}));
  EXPECT_EQ(decode_image(bmp_file(3, 1, 4, {0x10, 0x10, 0, 0}, {5, 5, 5, 0, 255, 0, 0, 0})),
            gray8({{29, 5, 29}}));
  const Bytes masks = join({little(0xf800, 4), little(0x7e0, 4), little(0x1f, 4)});
  EXPECT_EQ(decode_image(bmp_file(2, 1, 16, {0xe0, 0x07, 0xff, 0xff}, masks, 3)), gray8({{150, 255}}));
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
    EXPECT_EQ(decode_image(tiff_file(2, 1, native_bytes(deep), {.bits = 16, .mode = mode})), Image(deep));
    const TiffOptions options{
        .bits = 32, .mode = mode, .tags = {{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP}}};
    EXPECT_EQ(decode_image(tiff_file(2, 1, native_bytes(floats), options)), Image(floats));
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

TEST(Decode, NamesWhatItCannotReadAndWhatToConvertItTo) {
  const std::vector<std::pair<Bytes, std::string_view>> files{
      {{0xff, 0xa0, 0xff, 0xa8}, "WSQ"},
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
      {bmp_file(1, 1, 8, {1, 0, 0, 1}, Bytes(4), 1), "RLE"},
      {jpeg_file({}, 0xc9), "arithmetic"},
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
        bytes_of("P2 2 1 255 10 200\n"), tiff({}), tiff({.compression = COMPRESSION_LZW, .tile = 16})}) {
    EXPECT_NO_THROW(decode_image(file));
    for (std::size_t size = 4; size < file.size(); ++size) {
      const Bytes start(file.begin(), file.begin() + static_cast<std::ptrdiff_t>(size));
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
    const bool refused = name.ends_with("rle.bmp") || name.starts_with("logluv");
    EXPECT_EQ(error_code_of([&] { decode_image(read_bytes(entry.path())); }),
              refused ? std::optional(ErrorCode::unsupported_format) : std::nullopt)
        << name;
  }
  for (const auto& [first, second] : {std::pair{"tiff/miniswhite-1c-1b.tiff", "tiff/miniswhite-1c-1b.pbm"},
                                      {"tiff/rgb-3c-16b.tiff", "tiff/rgb-3c-16b.ppm"},
                                      {"bmp/pal8.bmp", "bmp/pal8os2.bmp"},
                                      {"png/basn6a16.png", "png/basi6a16.png"}}) {
    EXPECT_EQ(decode_image(read_bytes(folder / first)), decode_image(read_bytes(folder / second))) << first;
  }
}

}  // namespace
}  // namespace topoprint::test
