#include <new>

#include "image/check_grid.hpp"
#include "topoprint/image/decode.hpp"

// Static, so that these symbols cannot clash with another copy of stb in the same program.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace topoprint {

std::vector<std::uint8_t> encode_png(const Grid<std::uint8_t>& grid) {
  check_finite_grid(grid);
  std::vector<std::uint8_t> file;
  const auto keep = [](void* target, void* data, int size) {
    const auto* bytes = static_cast<const std::uint8_t*>(data);
    static_cast<std::vector<std::uint8_t>*>(target)->assign(bytes, bytes + size);
  };
  if (stbi_write_png_to_func(keep, &file, grid.width, grid.height, 1, grid.values.data(), grid.width) == 0) {
    throw std::bad_alloc();
  }
  return file;
}

}  // namespace topoprint
