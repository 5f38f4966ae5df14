#include <algorithm>

#include "checks.hpp"
#include "codecs/files.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::test {
namespace {

/// Without this, nearly every mutation of a PNG file would stop at its checksum.
void mend_png_checksums(Bytes& file) {
  if (file.size() < 2 || file[1] != 'P') return;
  for (std::size_t at = 8; at + 12 <= file.size();) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < 4; ++i) length = length << 8 | file[at + i];
    if (length > file.size() - at - 12) return;
    std::uint8_t* start = &file[at];
    std::ranges::copy(png_chunk(std::string(start + 4, start + 8), Bytes(start + 8, start + 8 + length)),
                      start);
    at += 12 + length;
  }
}

void decode(Bytes file) {
  mend_png_checksums(file);
  const auto array = unless_refused([&] { return decode_array(file); });
  if (!array) return;
  ArrayView(*array).check();
  const auto gray = unless_refused([&] { return to_gray(decode_image(file)); });
  if (!gray) return;
  check(gray->width > 0 && gray->size() == static_cast<std::size_t>(gray->width) * gray->height,
        "a grid holds width x height values");
  check(std::ranges::all_of(gray->values, [](float value) { return value >= 0 && value <= 255; }),
        "grey values run from 0 to 255");
}

}  // namespace
}  // namespace topoprint::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  topoprint::test::decode({data, data + size});
  return 0;
}
