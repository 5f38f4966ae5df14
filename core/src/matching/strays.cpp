#include "matching/strays.hpp"

#include <algorithm>
#include <array>

#include "text/path_parts.hpp"
#include "topoprint/image/decode.hpp"
#include "topoprint/matching/template.hpp"

namespace topoprint {
namespace {

/// Those that we cannot read are here too, so that they are reported instead of being passed over.
constexpr auto kImageExtensions =
    std::to_array<std::string_view>({"png", "jpg", "jpeg", "tif", "tiff", "bmp", "pbm", "pgm", "ppm", "pnm",
                                     "gif", "wsq", "jp2", "webp", "avif", "heic", "tpt"});

}  // namespace

bool has_image_extension(std::string_view path) {
  return std::ranges::count(kImageExtensions, split_path(path).extension) > 0;
}

bool is_stray(std::string_view path, std::span<const std::uint8_t> head) {
  if (path.starts_with('.') || path.find("/.") != std::string_view::npos) return true;
  return !has_image_extension(path) && !has_image_signature(head) && !Template::has_signature(head);
}

}  // namespace topoprint
