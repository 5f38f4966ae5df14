#include "checks.hpp"
#include "wsq_file.hpp"

namespace topoprint::test {
namespace {

TEST(DecodeWsq, GivesBackWhatWasFinelyQuantizedAtAnySizeWithOddOrEvenFilters) {
  for (const auto& [width, height] : {std::pair{32, 32}, {33, 47}, {62, 35}, {81, 70}, {45, 107}}) {
    const Gray8 picture = random_picture(width, height);
    for (const bool even : {false, true}) {
      EXPECT_EQ(largest_difference(decode_gray8(wsq_file(picture, {.even_filters = even})), picture), 0)
          << width << "x" << height << (even ? ", even" : ", odd");
    }
  }
}

TEST(DecodeWsq, ReadsRunsOfZerosRestartMarkersAndSubbandsThatAreLeftOut) {
  Gray8 spot(100, 90, 128);
  for (int y = 0; y < spot.height; ++y) {
    for (int x = 0; x < spot.width; ++x)
      spot(x, y) += std::lround(100 * std::exp(-((x - 70) * (x - 70) + y * y) / 40.0));
  }
  EXPECT_EQ(decode_gray8(wsq_file(spot, {.restarts = true})), spot);
  EXPECT_LE(largest_difference(decode_gray8(wsq_file(spot, {.bin_width = 1, .subbands = 60})), spot), 1);
  EXPECT_EQ(decode_gray8(wsq_file(spot, {.subbands = 0})), Gray8(100, 90, 128));
}

TEST(DecodeWsq, RefusesAFileCutAnywhereEvenIfItsEndMarkerIsPutBack) {
  const Bytes file = wsq_file(random_picture(32, 32), {.bin_width = 40});
  for (std::size_t size = 3; size < file.size(); ++size) {
    expect_refusal(cut(file, size), ErrorCode::corrupt_file, "truncated");
    if (size + 2 < file.size())
      expect_refusal(join({cut(file, size), {0xff, 0xa1}}), ErrorCode::corrupt_file, "WSQ");
  }
}

TEST(DecodeWsq, RefusesAHeaderBeyondThePixelLimit) {
  expect_refusal(join({{0xff, 0xa0}, jpeg_segment(0xa2, Bytes(15, 0xf0))}), ErrorCode::limit_exceeded,
                 "megapixels");
}

TEST(DecodeWsq, NistsReferenceFilesAreWithinOneGreyLevelOfTheirDecodedTwins) {
  SKIP_WITHOUT_REFERENCE_DATA();
  const auto folder = reference_path("data/nist_reference");
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "wsq")) {
    const Bytes file = read_bytes(entry.path());
    const Gray8 twin = decode_gray8(read_bytes(folder / "decoded" / entry.path().stem().concat(".png")));
    EXPECT_LE(largest_difference(decode_gray8(file), twin), 1) << entry.path();
    expect_refusal(cut(file, file.size() / 2), ErrorCode::corrupt_file, "truncated");
    ++files;
  }
  EXPECT_EQ(files, 15);
}

}  // namespace
}  // namespace topoprint::test
