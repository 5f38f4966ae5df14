// Writes the valid inputs that each fuzzer starts from into FOLDER/<target>/.

#include <filesystem>
#include <fstream>
#include <numeric>
#include <string>

#include "codecs/files.hpp"
#include "codecs/wsq_file.hpp"
#include "matching/model_data.hpp"
#include "synthetic/iris_strip.hpp"
#include "topoprint/image/decode.hpp"
#include "topoprint/matching/matcher.hpp"
#include "topoprint/synthetic/print.hpp"

namespace topoprint::test {
namespace {

Bytes ramp(std::size_t count) {
  Bytes bytes(count);
  std::iota(bytes.begin(), bytes.end(), 0);
  return bytes;
}

std::vector<Bytes> image_files() {
  const Bytes palette =
      join({png_chunk("PLTE", ramp(6)), png_chunk("tRNS", {9}), png_chunk("eXIf", exif_data(3))});
  std::vector<Bytes> files{encode_png(Grid<std::uint8_t>(9, 5, 7)),
                           png_file(8, 1, 1, PngColor::palette, {{0x5a}}, palette),
                           png_file(1, 2, 16, PngColor::rgba, {ramp(8), ramp(8)}),
                           jpeg_file(exif_segment(exif_data(6))),
                           bmp_file(3, 2, 4, ramp(8), ramp(64)),
                           bmp_file(2, -2, 16, ramp(8), ramp(12), 3),
                           bmp_file(4, 1, 24, ramp(12)),
                           bmp_file(5, 2, 4, {2, 1, 0, 3, 2, 3, 0, 2, 0, 1, 0, 1}, ramp(64), 2),
                           encode_tiff(Array{{2, 1, 3}, std::vector<double>(6)}),
                           bytes_of("P1 2 1 1 0"),
                           bytes_of("P3 # note\n1 1 300 1 2 3\n"),
                           bytes_of("P5 2 2 255\nabcd")};
  for (const TiffOptions& options : std::vector<TiffOptions>{
           {},
           {.bits = 1, .compression = COMPRESSION_CCITTFAX4},
           {.bits = 4, .photometric = PHOTOMETRIC_PALETTE, .compression = COMPRESSION_PACKBITS},
           {.channels = 2,
            .bits = 16,
            .compression = COMPRESSION_LZW,
            .tile = 16,
            .planar = true,
            .mode = "wb"},
           {.bits = 32,
            .mode = "w8",
            .tags = {{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP}, {TIFFTAG_ORIENTATION, 6}}},
           {.channels = 4, .photometric = PHOTOMETRIC_SEPARATED, .compression = COMPRESSION_ADOBE_DEFLATE},
           {.channels = 3,
            .photometric = PHOTOMETRIC_YCBCR,
            .compression = COMPRESSION_JPEG,
            .tile = 16,
            .tags = {{TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB}}}}) {
    files.push_back(tiff_file(8, 9, ramp(9 * options.channels * options.bits), options));
  }
  return files;
}

std::vector<Bytes> wsq_files() {
  Grid<std::uint8_t> picture(33, 38);
  picture.values = ramp(picture.size());
  return {wsq_file(picture, {.bin_width = 60, .subbands = 60}),
          wsq_file(picture, {.even_filters = true, .bin_width = 2, .subbands = 9, .restarts = true})};
}

Bytes model_file() {
  const FittedMethod method{.parameters = {{"weights", {0.5F, -2}}},
                            .calibration = {{-1, 0.5, 3}, {1, 0.1, 1e-3}},
                            .histogram = {0, 1, {1, 2}, {3, 4}},
                            .held_out = {{"set", 0.1, 0.2, Acceptance{0.9, 1e-3}}}};
  return bytes_of(Model({.trained_on = {{"set", 2, {0xabc, 7}}},
                         .extractors = {{"iris", {1, {{"population_mean", {1}}}}}},
                         .methods = {{"vortex", method}}})
                      .to_json());
}

/// Without their checksums, which the target adds.
std::vector<Bytes> template_files() {
  std::vector<Bytes> files{
      Matcher().extract(synthesize_print({.width = 150, .height = 150})).to_bytes(),
      Matcher({.method = "lpot"}).extract(synthesize_print({.width = 150, .height = 150})).to_bytes(),
      Matcher().extract(synthesize_iris_strip(1, 1, 1)).to_bytes()};
  for (Bytes& file : files) file.resize(file.size() - sizeof(std::uint32_t));
  return files;
}

void write(const std::filesystem::path& folder, const std::vector<Bytes>& files) {
  std::filesystem::create_directories(folder);
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::ofstream(folder / ("seed" + std::to_string(i)), std::ios::binary)
        << std::string(files[i].begin(), files[i].end());
  }
}

}  // namespace
}  // namespace topoprint::test

int main(int count, char** arguments) {
  using namespace topoprint::test;
  const std::filesystem::path folder = count > 1 ? arguments[1] : ".";
  write(folder / "decode", image_files());
  write(folder / "npy", {npy_file("<f8", "(2, 3)", ramp(48)), npy_file(">f2", "(4,)", ramp(8)),
                         npy_file("<i4", "(2, 3, 2)", ramp(48), true), npy_file("|b1", "(1, 2)", ramp(2))});
  write(folder / "wsq", wsq_files());
  write(folder / "lists",
        {bytes_of("{folder}/{id}_{n}"), bytes_of("file,identity\na/1_1.png,1\n2_1,2\n"),
         bytes_of("a;b;genuine;score\na/1_1;1_2;1;0,5\n1_2;2_1;0;nan\n"), bytes_of("1 2.5\n-1 1\n")});
  write(folder / "folds", {bytes_of("identity,fold\n101,1\n007,2\n"),
                           bytes_of("\xef\xbb\xbfTitle\r\nFold;Identity\r\n3,00;\"a \"\"b\"\"\"\r\n;\r\n")});
  write(folder / "template", template_files());
  write(folder / "model", {model_file()});
  write(folder / "volume", {join({{0, 3, 3}, ramp(64)}), join({{3, 9, 7}, ramp(900)})});
  write(folder / "diagram",
        {bytes_of("0 1 inf\n0 2 5\n1 2.5 4\n1 0 inf\n"), bytes_of("dim,birth,death\r\n0,1,2\r\n1,0.1,3\r\n"),
         bytes_of(R"({"superlevel":true,"pairs":[{"dim":0,"birth":3,"death":null}]})")});
  write(folder / "persistence", {{0, 3, 5, 4, 0, 3, 6, 7, 1, 8, 2}, join({{2, 17}, ramp(2000)})});
}
