#include "support/jpeg.hpp"

#include <cmath>

#include "checks.hpp"

namespace topoprint::test {
namespace {

/// Where the first segment with this marker starts.
Bytes::iterator find_marker(Bytes& file, std::uint8_t marker) {
  return std::ranges::search(file, Bytes{0xff, marker}).begin();
}

TEST(DecodeJpeg, GivesTheLumaOfColourHoweverItIsCoded) {
  const Gray8 samples = random_picture(3 * 37, 21);
  Gray8 luma(37, 21);
  for (std::size_t i = 0; i < luma.size(); ++i) {
    const auto* rgb = &samples.values[3 * i];
    luma.values[i] = std::lround(0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2]);
  }
  const Gray8 baseline = decode_gray8(jpeg_of(37, 21, samples.values, {.quality = 100, .channels = 3}));
  EXPECT_LE(largest_difference(baseline, luma), 2);
  EXPECT_EQ(decode_gray8(jpeg_of(37, 21, samples.values, {100, 3, true, false})), baseline);
  EXPECT_EQ(decode_gray8(jpeg_of(37, 21, samples.values, {100, 3, false, true})), baseline);
}

TEST(DecodeJpeg, ReadsCmykAsPhotoshopWritesIt) {
  EXPECT_EQ(decode_image(jpeg_of(1, 1, Bytes{255, 255, 255, 100}, {.quality = 100, .channels = 4})),
            gray8({{100}}));
}

TEST(DecodeJpeg, TurnsUprightByItsFirstExifBlock) {
  Gray8 wide(16, 8);
  Gray8 tall(8, 16);
  for (int i = 0; i < 128; ++i) {
    wide.values[i] = i % 16 < 8 ? 192 : 65;
    tall.values[i] = i < 64 ? 192 : 65;
  }
  const Bytes turned = exif_segment(exif_data(6));
  const Bytes unturned = exif_segment(exif_data(1));
  const Bytes xmp = jpeg_segment(0xe1, bytes_of("http://ns.adobe.com/xap/1.0/"));
  for (const Bytes& segments : {turned, exif_segment(exif_data(6, little)), join({xmp, turned, unturned})}) {
    EXPECT_EQ(decode_gray8(jpeg_file(segments)), tall);
  }
  for (const Bytes& segments : {Bytes(), exif_segment(exif_data(9)), exif_segment(bytes_of("MM broken data")),
                                join({unturned, turned})}) {
    EXPECT_EQ(decode_gray8(jpeg_file(segments)), wide);
  }
}

TEST(DecodeJpeg, PaddingBetweenSegmentsAndDataAfterTheEndChangeNothing) {
  const Bytes clean = jpeg_of(random_picture());
  for (const std::uint8_t marker : {0xdb, 0xc0, 0xc4, 0xda, 0xd9}) {
    for (const Bytes& padding : {Bytes{0, 0}, Bytes{0xff, 0xff}}) {
      Bytes file = join({clean, bytes_of("a phone's video")});
      file.insert(find_marker(file, marker), padding.begin(), padding.end());
      EXPECT_EQ(decode_image(file), decode_image(clean)) << int{marker};
    }
  }
}

TEST(DecodeJpeg, AWebcamsFrameTakesTheStandardHuffmanTables) {
  const Bytes clean = jpeg_of(random_picture());
  Bytes frame = clean;
  frame.erase(find_marker(frame, 0xc4), find_marker(frame, 0xda));
  EXPECT_EQ(decode_image(frame), decode_image(clean));
}

TEST(DecodeJpeg, MakesUpNoPixels) {
  const Gray8 picture = random_picture();
  for (const bool progressive : {false, true}) {
    const Bytes file = jpeg_of(37, 21, picture.values, {.progressive = progressive});
    expect_refusal(cut(file, file.size() - 20), ErrorCode::corrupt_file, "truncated");
    expect_refusal(join({cut(file, file.size() - 20), {0xff, 0xd9}}), ErrorCode::corrupt_file, "premature");
  }
  const Bytes table = join({{1}, Bytes(16, 255), Bytes(16 * 255)});
  expect_refusal(jpeg_file(jpeg_segment(0xc4, table)), ErrorCode::corrupt_file, "huffman");
}

TEST(DecodeJpeg, RefusesEndlessScans) {
  Bytes file = jpeg_of(8, 8, Bytes(64, 128), {.progressive = true});
  // The first scan gives each block's mean. Here it gives all its bits, so that it may be repeated.
  auto scan = find_marker(file, 0xda);
  scan[9] = 0;
  const Bytes means(scan, scan + 11);
  file.erase(scan, file.end());
  for (int i = 0; i < 100; ++i) file = join({file, means});
  EXPECT_EQ(decode_gray8(join({file, {0xff, 0xd9}})), Gray8(8, 8, 128));
  expect_refusal(join({file, means, {0xff, 0xd9}}), ErrorCode::corrupt_file, "too many scans");
}

}  // namespace
}  // namespace topoprint::test
