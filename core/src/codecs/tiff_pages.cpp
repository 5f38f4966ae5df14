#include "codecs/tiff_pages.hpp"

#include <algorithm>
#include <string_view>

namespace topoprint::codecs {
namespace {

struct Page {
  std::uint64_t offset = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  bool auxiliary = false;
};

Page current_page(const TiffFile& file) {
  const auto kind = file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE);
  return {TIFFCurrentDirOffset(file.handle()), file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
          file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH),
          (kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0};
}

std::vector<std::uint64_t> child_offsets(const TiffFile& file) {
  std::uint16_t count = 0;
  std::uint64_t* offsets = nullptr;
  if (TIFFGetField(file.handle(), TIFFTAG_SUBIFD, &count, &offsets) == 0) return {};
  return {offsets, offsets + count};
}

/// ImageJ interleaves channels, slices and times as pages, and names the axes that are longer than one.
void check_imagej_axes(std::string_view description) {
  if (!description.starts_with("ImageJ=")) return;
  int axes = 0;
  for (const std::string axis : {"\nchannels=", "\nslices=", "\nframes="}) {
    const auto holds = [&](const std::string& text) {
      return description.find(text) != std::string_view::npos;
    };
    axes += holds(axis) && !holds(axis + "1\n") ? 1 : 0;
  }
  if (axes > 1) throw unsupported("an ImageJ hyperstack", "save one channel at one time as a stack");
}

}  // namespace

Error unlike_pages() {
  return unsupported("a TIFF whose pages differ in size or depth", "save the page that you want by itself");
}

std::vector<std::uint64_t> find_slices(TiffFile& file) {
  check_imagej_axes(file.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""));
  const auto children = child_offsets(file);
  std::vector<Page> pages{current_page(file)};
  while (file.turn_to_next()) pages.push_back(current_page(file));
  // Cameras and some scanners put a thumbnail first, and the picture in a child of it.
  if (std::ranges::all_of(pages, &Page::auxiliary)) {
    for (const std::uint64_t offset : children) {
      file.turn_to(offset);
      pages.push_back(current_page(file));
    }
  }
  const Page largest = *std::ranges::max_element(pages, {}, [](const Page& page) {
    return std::pair(!page.auxiliary, std::uint64_t{page.width} * page.height);
  });
  std::vector<std::uint64_t> slices;
  for (const Page& page : pages) {
    // A file of nothing but reduced pages was cut from a pyramid, and its largest are the picture.
    const bool same_size = page.width == largest.width && page.height == largest.height;
    if (!same_size && !page.auxiliary) throw unlike_pages();
    if (same_size && page.auxiliary == largest.auxiliary) slices.push_back(page.offset);
  }
  return slices;
}

}  // namespace topoprint::codecs
