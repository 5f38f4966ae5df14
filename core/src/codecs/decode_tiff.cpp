#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "base/huge_pages.hpp"
#include "base/limits.hpp"
#include "codecs/codecs.hpp"
#include "codecs/samples.hpp"
#include "codecs/tiff_pages.hpp"

namespace topoprint::codecs {
namespace {

using std::uint16_t;
using std::uint32_t;

void check_compression(uint16_t compression) {
  if (TIFFIsCODECConfigured(compression) != 0) return;
  const TIFFCodec* codec = TIFFFindCODEC(compression);
  throw unsupported("TIFF compression " + (codec != nullptr ? codec->name : std::to_string(compression)),
                    "save it uncompressed, with LZW or as PNG");
}

/// libtiff would first take the memory that a strip's header claims, and then find the strip missing.
void check_blocks_are_present(const TiffFile& file, std::size_t file_size) {
  TIFF* tiff = file.handle();
  const uint32_t count = TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  for (uint32_t block = 0; block < count; ++block) {
    const std::uint64_t offset = TIFFGetStrileOffset(tiff, block);
    if (offset > file_size || TIFFGetStrileByteCount(tiff, block) > file_size - offset)
      throw truncated("TIFF");
  }
}

SampleLayout read_geometry(const TiffFile& file) {
  const auto width = file.field<uint32_t>(TIFFTAG_IMAGEWIDTH);
  const auto height = file.field<uint32_t>(TIFFTAG_IMAGELENGTH);
  check_image_size(width, height);
  if (file.field<uint32_t>(TIFFTAG_IMAGEDEPTH) > 1) {
    throw unsupported("a TIFF with a whole volume on one page",
                      "save it with a page for each slice, or as .npy");
  }
  return {.width = static_cast<int>(width),
          .height = static_cast<int>(height),
          .big_endian = std::endian::native == std::endian::big,
          .orientation = file.field<uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT)};
}

SampleFormat read_format(const TiffFile& file) {
  switch (file.field<uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT)) {
    case SAMPLEFORMAT_UINT:
    case SAMPLEFORMAT_VOID:
      return SampleFormat::unsigned_integer;
    case SAMPLEFORMAT_INT:
      return SampleFormat::signed_integer;
    case SAMPLEFORMAT_IEEEFP:
      return SampleFormat::floating_point;
    default:
      throw unsupported("TIFF with complex samples", "convert it to grey");
  }
}

/// Without the tag, a fax is black ink on white, and anything else is light on black.
uint16_t read_photometric(const TiffFile& file, uint16_t compression, int channels) {
  const bool fax = compression == COMPRESSION_CCITTRLE || compression == COMPRESSION_CCITTRLEW ||
                   compression == COMPRESSION_CCITTFAX3 || compression == COMPRESSION_CCITTFAX4;
  const uint16_t gray = fax ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK;
  return file.field<uint16_t>(TIFFTAG_PHOTOMETRIC, channels >= 3 ? PHOTOMETRIC_RGB : gray);
}

SampleColor color_of(uint16_t photometric) {
  switch (photometric) {
    case PHOTOMETRIC_MINISBLACK:
      return SampleColor::gray;
    case PHOTOMETRIC_MINISWHITE:
      return SampleColor::inverted_gray;
    case PHOTOMETRIC_PALETTE:
      return SampleColor::palette;
    case PHOTOMETRIC_RGB:
      return SampleColor::rgb;
    case PHOTOMETRIC_SEPARATED:
      return SampleColor::cmyk;
    case PHOTOMETRIC_LOGL:
    case PHOTOMETRIC_LOGLUV:
      throw unsupported("LogLuv TIFF", "convert it to grey or RGB");
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
    case PHOTOMETRIC_ITULAB:
      throw unsupported("Lab colour TIFF", "convert it to grey or RGB");
    default:
      throw unsupported("TIFF colour space " + std::to_string(photometric), "convert it to grey or RGB");
  }
}

SampleAlpha read_alpha(const TiffFile& file) {
  uint16_t count = 0;
  uint16_t* kinds = nullptr;
  if (TIFFGetField(file.handle(), TIFFTAG_EXTRASAMPLES, &count, &kinds) == 0 || count == 0) {
    return SampleAlpha::none;
  }
  if (kinds[0] == EXTRASAMPLE_ASSOCALPHA) return SampleAlpha::premultiplied;
  return kinds[0] == EXTRASAMPLE_UNASSALPHA ? SampleAlpha::straight : SampleAlpha::none;
}

std::vector<uint16_t> read_palette(const TiffFile& file, int bits) {
  std::array<uint16_t*, 3> colors{};
  std::vector<uint16_t> palette;
  if (bits <= 16 && TIFFGetField(file.handle(), TIFFTAG_COLORMAP, &colors[0], &colors[1], &colors[2]) != 0) {
    for (const uint16_t* color : colors) palette.insert(palette.end(), color, color + (1 << bits));
  }
  return palette;
}

std::vector<std::uint8_t> read_strips(const TiffFile& file, const SampleLayout& layout) {
  std::vector<std::uint8_t> samples;
  resize_large(samples, layout.checked_bytes());
  const auto height = static_cast<uint32_t>(layout.height);
  const auto strip_rows = std::clamp(file.field<uint32_t>(TIFFTAG_ROWSPERSTRIP, height), 1U, height);
  std::uint8_t* target = samples.data();
  for (int plane = 0; plane < (layout.planar ? layout.channels : 1); ++plane) {
    for (uint32_t top = 0; top < height; top += strip_rows) {
      const auto size = static_cast<tmsize_t>(std::min(strip_rows, height - top) * layout.row_bytes());
      const uint32_t strip = TIFFComputeStrip(file.handle(), top, plane);
      if (TIFFReadEncodedStrip(file.handle(), strip, target, size) != size) throw file.failure();
      target += size;
    }
  }
  return samples;
}

/// The layout of one tile. Tiles overhang the picture, so a small picture could otherwise claim a vast area.
SampleLayout tile_layout(const TiffFile& file, SampleLayout layout) {
  const std::int64_t width = file.field<uint32_t>(TIFFTAG_TILEWIDTH);
  const std::int64_t height = file.field<uint32_t>(TIFFTAG_TILELENGTH);
  check_image_size(width, height);
  const auto covered = [](std::int64_t side, std::int64_t step) { return (side + step - 1) / step * step; };
  const auto area = covered(layout.width, width) * covered(layout.height, height);
  if (width * layout.bits % 8 != 0 || area > 2 * static_cast<std::int64_t>(limits::kPixels)) {
    throw corrupt("TIFF", "its tile size is invalid");
  }
  layout.width = static_cast<int>(width);
  layout.height = static_cast<int>(height);
  return layout;
}

std::vector<std::uint8_t> read_tiles(const TiffFile& file, const SampleLayout& layout) {
  const SampleLayout tile = tile_layout(file, layout);
  const int planes = layout.planar ? layout.channels : 1;
  std::vector<std::uint8_t> block(tile.checked_bytes() / planes);
  std::vector<std::uint8_t> samples;
  resize_large(samples, layout.checked_bytes());
  const auto size = static_cast<tmsize_t>(block.size());
  for (int plane = 0; plane < planes; ++plane) {
    for (int top = 0; top < layout.height; top += tile.height) {
      for (int left = 0; left < layout.width; left += tile.width) {
        const uint32_t index = TIFFComputeTile(file.handle(), left, top, 0, plane);
        if (TIFFReadEncodedTile(file.handle(), index, block.data(), size) != size) throw file.failure();
        const std::size_t indent = left / tile.width * tile.row_bytes();
        for (int y = 0; y < std::min(tile.height, layout.height - top); ++y) {
          std::copy_n(&block[y * tile.row_bytes()], std::min(tile.row_bytes(), layout.row_bytes() - indent),
                      &samples[(plane * layout.height + top + y) * layout.row_bytes() + indent]);
        }
      }
    }
  }
  return samples;
}

struct Page {
  SampleLayout layout;
  std::vector<std::uint8_t> samples;
};

/// YCbCr is subsampled in many ways, all of which libtiff's own conversion to RGBA undoes.
Page read_ycbcr(const TiffFile& file, SampleLayout layout) {
  layout.channels = 4;
  layout.color = SampleColor::rgb;
  if (TIFFIsTiled(file.handle()) != 0) tile_layout(file, layout);
  std::vector<std::uint8_t> samples(layout.checked_bytes());
  auto* pixels = reinterpret_cast<uint32_t*>(samples.data());
  // Asking for the file's own orientation leaves the rows as they are stored.
  if (TIFFReadRGBAImageOriented(file.handle(), layout.width, layout.height, pixels, layout.orientation, 1) ==
          0 ||
      file.is_damaged()) {
    throw file.failure();
  }
  if (layout.big_endian) TIFFSwabArrayOfLong(pixels, std::ssize(samples) / 4);
  return {std::move(layout), std::move(samples)};
}

Page read_page(TiffFile& file, std::uint64_t offset, std::size_t file_size) {
  file.turn_to(offset);
  SampleLayout layout = read_geometry(file);
  const auto compression = file.field<uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  layout.channels = file.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
  const uint16_t photometric = read_photometric(file, compression, layout.channels);
  if (photometric != PHOTOMETRIC_YCBCR) layout.color = color_of(photometric);
  check_compression(compression);
  check_blocks_are_present(file, file_size);
  if (photometric == PHOTOMETRIC_YCBCR) return read_ycbcr(file, layout);

  layout.bits = file.field<uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
  layout.format = read_format(file);
  layout.alpha = read_alpha(file);
  layout.planar = file.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  if (layout.color == SampleColor::palette) layout.palette = read_palette(file, layout.bits);
  auto samples = TIFFIsTiled(file.handle()) != 0 ? read_tiles(file, layout) : read_strips(file, layout);
  if (file.is_damaged()) throw file.failure();
  return {std::move(layout), std::move(samples)};
}

}  // namespace

Image decode_tiff(Bytes bytes) {
  TiffFile file(bytes);
  const auto slices = find_slices(file);
  if (slices.size() > 1) {
    throw unsupported("a stack of " + std::to_string(slices.size()) + " TIFF pages as one image",
                      "save the page that you want by itself");
  }
  const Page page = read_page(file, slices.front(), bytes.size());
  return image_from_samples(page.samples, page.layout);
}

Array decode_tiff_array(Bytes bytes) {
  TiffFile file(bytes);
  const auto slices = find_slices(file);
  const auto read_slice = [&](std::size_t z) {
    const Page page = read_page(file, slices[z], bytes.size());
    return array_from_samples(page.samples, page.layout);
  };
  Array slice = read_slice(0);
  if (slices.size() == 1) return slice;

  const ArrayShape slice_shape = slice.shape;
  const ArrayShape shape{slice_shape.width, slice_shape.height, static_cast<int>(slices.size())};
  shape.check();
  Array volume = slice;
  volume.shape = shape;
  std::visit([&](auto& values) { resize_large(values, shape.size()); }, volume.values);
  for (std::size_t z = 1; z < slices.size(); ++z) {
    slice = read_slice(z);
    if (slice.shape != slice_shape || slice.values.index() != volume.values.index()) throw unlike_pages();
    std::ranges::copy(bytes_of(slice), &bytes_of(volume)[z * bytes_of(slice).size()]);
  }
  return volume;
}

}  // namespace topoprint::codecs
