#include "support/jpeg.hpp"

#include <cstdio>
#include <cstdlib>

// It needs FILE.
#include <jpeglib.h>

namespace topoprint::test {

std::vector<std::uint8_t> jpeg_of(int width, int height, std::span<const std::uint8_t> samples,
                                  const JpegOptions& options) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct info{.err = jpeg_std_error(&errors)};
  jpeg_create_compress(&info);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&info, &bytes, &size);
  info.image_width = width;
  info.image_height = height;
  info.input_components = options.channels;
  info.in_color_space = options.channels == 1 ? JCS_GRAYSCALE : (options.channels == 3 ? JCS_RGB : JCS_CMYK);
  jpeg_set_defaults(&info);
  jpeg_set_quality(&info, options.quality, TRUE);
  info.arith_code = options.arithmetic ? TRUE : FALSE;
  if (options.progressive) jpeg_simple_progression(&info);
  jpeg_start_compress(&info, TRUE);
  for (std::size_t y = 0; y < info.image_height; ++y) {
    auto* row = const_cast<std::uint8_t*>(&samples[y * width * options.channels]);
    jpeg_write_scanlines(&info, &row, 1);
  }
  jpeg_finish_compress(&info);
  jpeg_destroy_compress(&info);
  std::vector<std::uint8_t> file(bytes, bytes + size);
  std::free(bytes);
  return file;
}

}  // namespace topoprint::test
