#include "image/check_grid.hpp"

#include <string>

#include "base/limits.hpp"

namespace topoprint {

void check_image_size(std::int64_t width, std::int64_t height) {
  require(width > 0 && height > 0, "the image is empty; its width and height must be at least 1");
  if (width > static_cast<std::int64_t>(limits::kPixels) / height) {
    throw Error(ErrorCode::limit_exceeded, "the image is " + std::to_string(width) + "x" +
                                               std::to_string(height) + " pixels; the limit is " +
                                               std::to_string(limits::kPixels >> 20) +
                                               " megapixels, so crop or shrink it");
  }
}

}  // namespace topoprint
